from datetime import datetime
from zoneinfo import ZoneInfo


def at(text, zone="America/New_York", fold=0):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone), fold=fold)


check("22:00 to 06:30 on an ordinary night",
      lambda: hours_worked(at("2021-06-01 22:00"), at("2021-06-02 06:30")), 8.5)
check("22:00 to 06:00 as the clocks go forward",
      lambda: hours_worked(at("2021-03-13 22:00"), at("2021-03-14 06:00")), 7.0)
check("22:00 to 06:00 as the clocks go back",
      lambda: hours_worked(at("2021-11-06 22:00"), at("2021-11-07 06:00")), 9.0)
check("the first 01:30 to the second 01:30",
      lambda: hours_worked(at("2021-11-07 01:30"), at("2021-11-07 01:30", fold=1)), 1.0)
check("22:00 to 06:00 as Moscow's standard time moves back",
      lambda: hours_worked(at("2014-10-25 22:00", "Europe/Moscow"), at("2014-10-26 06:00", "Europe/Moscow")), 9.0)
check("09:00 in New York to 21:00 UTC, in summer",
      lambda: hours_worked(at("2021-06-01 09:00"), at("2021-06-01 21:00", "UTC")), 8.0)
