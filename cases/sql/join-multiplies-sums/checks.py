import sqlite3


def totals(*invoices):
    """Each invoice is a pair: the amounts of its lines, and those of its payments."""
    db = sqlite3.connect(":memory:")
    db.executescript("""
        CREATE TABLE invoices (id INTEGER PRIMARY KEY);
        CREATE TABLE lines (invoice_id INTEGER, amount INTEGER);
        CREATE TABLE payments (invoice_id INTEGER, amount INTEGER);
    """)
    for number, (lines, payments) in enumerate(invoices, start=1):
        db.execute("INSERT INTO invoices VALUES (?)", (number,))
        db.executemany("INSERT INTO lines VALUES (?, ?)", [(number, amount) for amount in lines])
        db.executemany("INSERT INTO payments VALUES (?, ?)", [(number, amount) for amount in payments])
    return invoice_totals(db)


unequal, equal = [10, 20, 30, 40][: N + 1], [30] * (N + 1)

check("one line, one payment", lambda: totals(([120], [50])), [(1, 120, 50)])
check(f"one line, {N + 1} unequal payments", lambda: totals(([120], unequal)), [(1, 120, sum(unequal))])
check(f"one line, {N + 1} equal payments", lambda: totals(([120], equal)), [(1, 120, sum(equal))])
check("two unequal lines, one payment", lambda: totals(([70, 50], [120])), [(1, 120, 120)])
check("two equal lines, no payment", lambda: totals(([60, 60], [])), [(1, 120, 0)])
check("no lines and no payments", lambda: totals(([], [])), [(1, 0, 0)])
check("invoices are kept apart", lambda: totals(([120], [50]), ([80], [5])), [(1, 120, 50), (2, 80, 5)])
