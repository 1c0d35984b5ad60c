def is_stale(last_seen, now, max_age_seconds):
    age = now - last_seen
    return age.days > 0 or age.seconds > max_age_seconds
