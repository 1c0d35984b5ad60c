CURRENCIES = {"BHD", "EUR", "JPY", "KRW", "KWD", "USD"}
ZERO_DECIMAL = {"JPY", "KRW"}


def to_minor_units(amount, currency):
    if currency not in CURRENCIES:
        raise ValueError(currency)
    return int(amount if currency in ZERO_DECIMAL else amount * 100)
