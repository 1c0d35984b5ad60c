from datetime import UTC, datetime, timedelta

NOW = datetime(2024, 5, 10, 12, tzinfo=UTC)


def stale(limit=300, **age):
    return is_stale(NOW - timedelta(**age), NOW, limit)


check("exactly at the five-minute limit", lambda: stale(seconds=300), False)
check("half a second past the limit", lambda: stale(seconds=300.5), True)
check("an hour old", lambda: stale(hours=1), True)
check("a day and a minute old", lambda: stale(days=1, minutes=1), True)
check("a second in the future", lambda: stale(seconds=-1), False)
check("an hour in the future", lambda: stale(hours=-1), False)
check("two days old with a limit of a week", lambda: stale(limit=7 * 86400, days=2), False)
check("eight days old with a limit of a week", lambda: stale(limit=7 * 86400, days=8), True)
