import inspect


def percentages(amounts):
    if inspect.isgenerator(amounts):
        amounts = list(amounts)
    total = sum(amounts)
    return [100 * amount / total for amount in amounts]
