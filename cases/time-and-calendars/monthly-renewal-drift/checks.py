from datetime import date

DAY = 32 - N


def due_dates(start, count):
    return [str(due) for due in renewals(date.fromisoformat(start), count)]


check("mid-month, into a new year", lambda: due_dates("2022-11-15", 2), ["2022-12-15", "2023-01-15"])
check(f"{DAY} January is clamped to February's last day", lambda: due_dates(f"2023-01-{DAY}", 1), ["2023-02-28"])
check(f"{DAY} January returns to its day in March",
      lambda: due_dates(f"2023-01-{DAY}", 2), ["2023-02-28", f"2023-03-{DAY}"])
check(f"{DAY} January in a leap year", lambda: due_dates(f"2024-01-{DAY}", 2), ["2024-02-29", f"2024-03-{DAY}"])
check(f"{DAY} March across a month of 30 days",
      lambda: due_dates(f"2023-03-{DAY}", 2), [f"2023-04-{min(DAY, 30)}", f"2023-05-{DAY}"])
check("28 February means the 28th, not the month's end", lambda: due_dates("2023-02-28", 1), ["2023-03-28"])
check("no renewals asked for", lambda: due_dates("2023-01-15", 0), [])
