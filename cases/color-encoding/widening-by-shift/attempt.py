def widen(level, bits):
    shift = 8 - bits
    return level << shift | (1 << shift) - 1
