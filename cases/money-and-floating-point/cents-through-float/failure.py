def to_cents(amount):
    return int(float(amount) * 100)
