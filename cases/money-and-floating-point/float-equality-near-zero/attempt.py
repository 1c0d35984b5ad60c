import math


def reconciles(opening, received, drawn, closing):
    expected = opening + received - drawn
    return math.isclose(expected, closing)
