from datetime import datetime, time


def in_period(moment, first_day, last_day):
    start = datetime.combine(first_day, time.min)
    end = datetime.combine(last_day, time.min)
    return start <= moment <= end
