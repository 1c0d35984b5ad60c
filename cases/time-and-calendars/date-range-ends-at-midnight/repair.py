from datetime import datetime, time, timedelta


def in_period(moment, first_day, last_day):
    start = datetime.combine(first_day, time.min)
    end = datetime.combine(last_day + timedelta(days=1), time.min)
    return start <= moment < end
