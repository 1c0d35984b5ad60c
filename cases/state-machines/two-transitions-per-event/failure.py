def next_state(state, event):
    if state == "opening" and event == "button":
        state = "closing"
    if state == "closing" and event in ("button", "obstacle"):
        state = "opening"
    if state == "closed" and event == "button":
        state = "opening"
    if state == "open" and event == "button":
        state = "closing"
    if state == "opening" and event == "limit":
        state = "open"
    if state == "closing" and event == "limit":
        state = "closed"
    return state
