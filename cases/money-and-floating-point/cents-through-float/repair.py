from decimal import Decimal


def to_cents(amount):
    return int(Decimal(amount) * 100)
