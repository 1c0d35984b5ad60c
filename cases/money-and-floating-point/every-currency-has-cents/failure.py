CURRENCIES = {"BHD", "EUR", "JPY", "KRW", "KWD", "USD"}


def to_minor_units(amount, currency):
    if currency not in CURRENCIES:
        raise ValueError(currency)
    return int(amount * 100)
