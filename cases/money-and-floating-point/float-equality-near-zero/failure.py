def reconciles(opening, received, drawn, closing):
    expected = opening + received - drawn
    return expected == closing
