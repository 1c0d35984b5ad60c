def drop_expired(sessions, now):
    before = len(sessions)
    sessions = [session for session in sessions if session["expires"] > now]
    return before - len(sessions)
