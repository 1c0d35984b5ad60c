def clean_up(expiry_times, now):
    sessions = [{"expires": time} for time in expiry_times]
    removed = drop_expired(sessions, now)
    return {"removed": removed, "left": [session["expires"] for session in sessions]}


check("nothing has expired", lambda: clean_up([30, 20], now=10), {"removed": 0, "left": [30, 20]})
check("expired sessions with a live one between", lambda: clean_up([1, 20, 2], now=10), {"removed": 2, "left": [20]})
check("two expired sessions side by side", lambda: clean_up([1, 2, 20], now=10), {"removed": 2, "left": [20]})
check("every session has expired", lambda: clean_up([1, 2, 3, 4], now=10), {"removed": 4, "left": []})
check("expires exactly now", lambda: clean_up([10, 11], now=10), {"removed": 1, "left": [11]})
check("empty list", lambda: clean_up([], now=10), {"removed": 0, "left": []})
