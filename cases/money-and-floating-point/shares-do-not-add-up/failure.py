def installments(total_cents, count):
    share = round(total_cents / count)
    return [share] * count
