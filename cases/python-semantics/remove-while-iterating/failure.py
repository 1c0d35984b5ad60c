def drop_expired(sessions, now):
    before = len(sessions)
    for session in sessions:
        if session["expires"] <= now:
            sessions.remove(session)
    return before - len(sessions)
