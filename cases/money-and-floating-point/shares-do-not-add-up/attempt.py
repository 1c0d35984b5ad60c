def installments(total_cents, count):
    share = round(total_cents / count)
    rest = [share] * (count - 1)
    return [total_cents - sum(rest)] + rest
