import sqlite3

GOOD, BAD = [("pen", 2)], [("mug", 1), ("bag", 0)]


def after(part, *orders):
    db = sqlite3.connect(":memory:")
    db.executescript("""
        CREATE TABLE orders (id INTEGER PRIMARY KEY);
        CREATE TABLE lines (order_id INTEGER, sku TEXT, quantity INTEGER CHECK (quantity > 0));
    """)
    seen = {"returned": [save_order(db, *order) for order in orders], "in transaction": db.in_transaction}
    db.rollback()  # Leaves only what was committed.
    seen["orders"] = [number for (number,) in db.execute("SELECT id FROM orders ORDER BY id")]
    seen["lines"] = db.execute("SELECT * FROM lines ORDER BY rowid").fetchall()
    return seen[part]


check("valid order is committed", lambda: after("lines", (7, [("pen", 2), ("mug", 1)])), [(7, "pen", 2), (7, "mug", 1)])
check("valid, invalid, duplicate ID", lambda: after("returned", (7, GOOD), (8, BAD), (7, GOOD)), [True, False, False])
check("rejected order commits nothing", lambda: after("orders", (7, BAD)), [])
check("rejected order leaves no open transaction", lambda: after("in transaction", (7, BAD)), False)
check("next order commits only its own lines", lambda: after("lines", (7, BAD), (8, GOOD)), [(8, "pen", 2)])
check("corrected order can be sent again", lambda: after("returned", (7, BAD), (7, GOOD)), [False, True])
check("earlier order survives a rejection", lambda: after("orders", (7, GOOD), (8, BAD)), [7])
check(
    "missing table propagates",
    lambda: save_order(sqlite3.connect(":memory:"), 7, GOOD),
    raises(sqlite3.OperationalError),
)
