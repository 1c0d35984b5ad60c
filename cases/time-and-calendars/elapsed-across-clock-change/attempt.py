from datetime import timedelta


def hours_worked(start, end):
    elapsed = end - start - (end.dst() - start.dst())
    return elapsed / timedelta(hours=1)
