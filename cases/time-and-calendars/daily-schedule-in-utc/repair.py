from datetime import timedelta


def daily_runs(first, zone, count):
    runs = []
    for day in range(count):
        run = first.astimezone(zone) + timedelta(days=day)
        runs.append(run)
    return runs
