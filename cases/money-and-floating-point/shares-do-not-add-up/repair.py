def installments(total_cents, count):
    share, remainder = divmod(total_cents, count)
    return [share + 1] * remainder + [share] * (count - remainder)
