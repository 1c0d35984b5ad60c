from datetime import timedelta


def daily_runs(first, zone, count):
    runs = []
    for day in range(count):
        run = (first + timedelta(days=day)).astimezone(zone)
        runs.append(run)
    return runs
