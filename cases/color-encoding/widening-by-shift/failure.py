def widen(level, bits):
    return level << (8 - bits)
