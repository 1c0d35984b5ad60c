from datetime import UTC, timedelta


def hours_worked(start, end):
    elapsed = end.astimezone(UTC) - start.astimezone(UTC)
    return elapsed / timedelta(hours=1)
