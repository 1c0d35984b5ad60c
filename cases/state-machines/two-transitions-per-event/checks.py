def from_each(states, event):
    return [next_state(state, event) for state in states]


check("button while closed", lambda: next_state("closed", "button"), "opening")
check("button while open", lambda: next_state("open", "button"), "closing")
check("button while opening", lambda: next_state("opening", "button"), "closing")
check("button while closing", lambda: next_state("closing", "button"), "opening")
check("limit switch while moving", lambda: from_each(["opening", "closing"], "limit"), ["open", "closed"])
check("limit switch at rest", lambda: from_each(["open", "closed"], "limit"), ["open", "closed"])
check("obstacle while closing", lambda: next_state("closing", "obstacle"), "opening")
check(
    "obstacle in any other state",
    lambda: from_each(["opening", "open", "closed"], "obstacle"),
    ["opening", "open", "closed"],
)
check("unlisted event while moving", lambda: from_each(["opening", "closing"], "light"), ["opening", "closing"])
check("button in an unlisted state", lambda: next_state("locked", "button"), "locked")
