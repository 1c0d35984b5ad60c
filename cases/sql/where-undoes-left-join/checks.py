import sqlite3


def report(status, *customers):
    db = sqlite3.connect(":memory:")
    db.executescript("""
        CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT);
        CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER, status TEXT);
    """)
    for name, statuses in customers:
        customer = db.execute("INSERT INTO customers (name) VALUES (?)", (name,)).lastrowid
        db.executemany("INSERT INTO orders VALUES (NULL, ?, ?)", [(customer, each) for each in statuses])
    return order_counts(db, status)


check(
    "everyone has a match",
    lambda: report("paid", ("bob", ["paid"]), ("ada", ["paid", "paid"])),
    [("ada", 2), ("bob", 1)],
)
check("other statuses are not counted", lambda: report("open", ("ada", ["paid", "open", "paid"])), [("ada", 1)])
check("customer with no orders", lambda: report("paid", ("ada", ["paid"]), ("bob", [])), [("ada", 1), ("bob", 0)])
check(
    "customer with only other statuses",
    lambda: report("paid", ("ada", ["paid"]), ("bob", ["open"])),
    [("ada", 1), ("bob", 0)],
)
check("nobody has a match", lambda: report("paid", ("ada", ["open"]), ("bob", [])), [("ada", 0), ("bob", 0)])
check(
    "two customers share a name", lambda: report("paid", ("ada", ["paid"]), ("ada", ["paid"])), [("ada", 1), ("ada", 1)]
)
check("no customers", lambda: report("paid"), [])
