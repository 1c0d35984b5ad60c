def next_page(events, size, after=None):
    ordered = sorted(events, key=lambda event: (event.time, event.id))
    if after is not None:
        ordered = [event for event in ordered if event.time >= after.time and event.id > after.id]
    return ordered[:size]
