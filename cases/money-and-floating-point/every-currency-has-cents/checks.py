from decimal import Decimal

check("19.99 USD has two places", lambda: to_minor_units(Decimal("19.99"), "USD"), 1999)
check("5 EUR written without its places", lambda: to_minor_units(Decimal("5"), "EUR"), 500)
check("500 JPY has no places", lambda: to_minor_units(Decimal("500"), "JPY"), 500)
check("a refund of 1000 KRW", lambda: to_minor_units(Decimal("-1000"), "KRW"), -1000)
check("1.250 KWD has three places", lambda: to_minor_units(Decimal("1.250"), "KWD"), 1250)
check("the smallest amount of BHD", lambda: to_minor_units(Decimal("0.001"), "BHD"), 1)
check("an unsupported currency", lambda: to_minor_units(Decimal("1"), "GBP"), raises(ValueError))
