import math


def reconciles(opening, received, drawn, closing):
    expected = opening + received - drawn
    return math.isclose(expected, closing, abs_tol=1e-6)
