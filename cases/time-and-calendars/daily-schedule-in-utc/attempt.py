from datetime import timedelta


def daily_runs(first, zone, count):
    local = first.astimezone(zone)
    runs = []
    for day in range(count):
        run = (first + timedelta(days=day)).astimezone(zone)
        runs.append(run.replace(hour=local.hour, minute=local.minute))
    return runs
