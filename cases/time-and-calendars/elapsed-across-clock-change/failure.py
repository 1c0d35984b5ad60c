from datetime import timedelta


def hours_worked(start, end):
    elapsed = end - start
    return elapsed / timedelta(hours=1)
