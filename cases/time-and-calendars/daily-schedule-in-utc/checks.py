from datetime import datetime
from zoneinfo import ZoneInfo


def berlin(first, count):
    runs = daily_runs(datetime.fromisoformat(first), ZoneInfo("Europe/Berlin"), count)
    return [run.strftime("%m-%d %H:%M") for run in runs]


check("09:00 with no clock change", lambda: berlin("2021-01-10T08:00Z", 2), ["01-10 09:00", "01-11 09:00"])
check("09:00 as the clocks go forward", lambda: berlin("2021-03-27T08:00Z", 2), ["03-27 09:00", "03-28 09:00"])
check("09:00 as the clocks go back", lambda: berlin("2021-10-30T07:00Z", 2), ["10-30 09:00", "10-31 09:00"])
check("23:30 skips no date in spring", lambda: berlin("2021-03-27T22:30Z", 2), ["03-27 23:30", "03-28 23:30"])
check("00:30 repeats no date in autumn", lambda: berlin("2021-10-30T22:30Z", 2), ["10-31 00:30", "11-01 00:30"])
check("no runs asked for", lambda: berlin("2021-01-10T08:00Z", 0), [])
