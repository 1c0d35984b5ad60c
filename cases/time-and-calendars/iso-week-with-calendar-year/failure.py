def week_key(day):
    year = day.year
    week = day.isocalendar().week
    return f"{year}-W{week:02d}"
