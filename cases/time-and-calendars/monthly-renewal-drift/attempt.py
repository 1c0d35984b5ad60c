from calendar import monthrange
from datetime import date


def renewals(start, count):
    dates = []
    due = start
    for _ in range(count):
        year, month = due.year + due.month // 12, due.month % 12 + 1
        _, last_day = monthrange(year, month)
        at_month_end = due.day == monthrange(due.year, due.month)[1]
        due = date(year, month, last_day if at_month_end else min(due.day, last_day))
        dates.append(due)
    return dates
