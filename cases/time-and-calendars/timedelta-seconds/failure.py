def is_stale(last_seen, now, max_age_seconds):
    age = now - last_seen
    return age.seconds > max_age_seconds
