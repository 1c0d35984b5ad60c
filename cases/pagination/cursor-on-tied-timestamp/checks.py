from collections import namedtuple

Event = namedtuple("Event", "id time")


def pages(time_by_id):
    """The IDs on each page, two a page, giving up after ten pages."""
    events = [Event(*item) for item in time_by_id.items()]
    found = []
    page = next_page(events, 2)
    while page and len(found) < 10:
        found.append([event.id for event in page])
        page = next_page(events, 2, after=page[-1])
    return found


check("distinct times", lambda: pages({1: 10, 2: 20, 3: 30}), [[1, 2], [3]])
check("tie within a page, stored out of order", lambda: pages({2: 10, 1: 10, 3: 20}), [[1, 2], [3]])
check("tie across a page break", lambda: pages({1: 10, 2: 20, 3: 20, 4: 30}), [[1, 2], [3, 4]])
check("tie longer than a page", lambda: pages({1: 10, 2: 10, 3: 10, 4: 10, 5: 10}), [[1, 2], [3, 4], [5]])
check("later event with a lower ID", lambda: pages({2: 10, 3: 20, 1: 30}), [[2, 3], [1]])
check("no events", lambda: pages({}), [])
