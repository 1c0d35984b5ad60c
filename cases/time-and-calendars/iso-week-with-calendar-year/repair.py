def week_key(day):
    year = day.isocalendar().year
    week = day.isocalendar().week
    return f"{year}-W{week:02d}"
