# One level is worth 255/31 = 8.23, 255/63 = 4.05 or 255/15 = 17.
BITS, WHITE, FIRST_STEP, MIDDLE, LAST_STEP = [
    (5, 31, 8, 132, 247),
    (6, 63, 4, 130, 251),
    (4, 15, 17, 136, 238),
][N - 1]

check(f"{BITS}-bit black", lambda: widen(0, BITS), 0)
check(f"{BITS}-bit level just above black", lambda: widen(1, BITS), FIRST_STEP)
check(f"{BITS}-bit level just above half", lambda: widen(WHITE // 2 + 1, BITS), MIDDLE)
check(f"{BITS}-bit level just below white", lambda: widen(WHITE - 1, BITS), LAST_STEP)
check(f"{BITS}-bit white", lambda: widen(WHITE, BITS), 255)
check("8-bit level is unchanged", lambda: widen(200, 8), 200)
