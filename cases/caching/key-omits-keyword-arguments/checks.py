def query(table, low=0, high=99):
    return f"{table} {low}..{high}"


def second_result(first, second):
    cached = memoize(query)
    cached("books", **first)
    return cached("books", **second)


def runs(*calls):
    log = []
    cached = memoize(lambda table, **limits: log.append(table))
    for limits in calls:
        cached("books", **limits)
    return len(log)


check(
    "different positional arguments",
    lambda: list(map(memoize(query), ["books", "toys"])),
    ["books 0..99", "toys 0..99"],
)
check("low=5 after no keywords", lambda: second_result({}, {"low": 5}), "books 5..99")
check("low=9 after low=5", lambda: second_result({"low": 5}, {"low": 9}), "books 9..99")
check("high=5 after low=5", lambda: second_result({"low": 5}, {"high": 5}), "books 0..5")
check(
    "same values under swapped names", lambda: second_result({"low": 1, "high": 2}, {"high": 1, "low": 2}), "books 2..1"
)
check("repeated call runs once", lambda: runs({"low": 5}, {"low": 5}), 1)
check("reordered keywords run once", lambda: runs({"low": 1, "high": 2}, {"high": 2, "low": 1}), 1)
