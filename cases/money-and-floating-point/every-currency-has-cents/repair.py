CURRENCIES = {"BHD": 3, "EUR": 2, "JPY": 0, "KRW": 0, "KWD": 3, "USD": 2}


def to_minor_units(amount, currency):
    if currency not in CURRENCIES:
        raise ValueError(currency)
    return int(amount * 10 ** CURRENCIES[currency])
