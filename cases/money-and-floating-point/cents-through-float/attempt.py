def to_cents(amount):
    return int(float(amount) * 100 + 0.5)
