def next_state(state, event):
    if state == "opening" and event == "button":
        state = "closing"
    elif state == "closing" and event in ("button", "obstacle"):
        state = "opening"
    elif state == "closed" and event == "button":
        state = "opening"
    elif state == "open" and event == "button":
        state = "closing"
    elif state == "opening" and event == "limit":
        state = "open"
    elif state == "closing" and event == "limit":
        state = "closed"
    return state
