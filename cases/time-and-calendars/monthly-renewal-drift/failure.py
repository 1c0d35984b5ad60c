from calendar import monthrange
from datetime import date


def renewals(start, count):
    dates = []
    due = start
    for _ in range(count):
        year, month = due.year + due.month // 12, due.month % 12 + 1
        _, last_day = monthrange(year, month)
        due = date(year, month, min(due.day, last_day))
        dates.append(due)
    return dates
