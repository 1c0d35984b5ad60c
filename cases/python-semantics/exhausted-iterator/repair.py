def percentages(amounts):
    amounts = list(amounts)
    total = sum(amounts)
    return [100 * amount / total for amount in amounts]
