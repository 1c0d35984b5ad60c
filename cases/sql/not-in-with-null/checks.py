import sqlite3


def on_sale(recalls, **batches):
    db = sqlite3.connect(":memory:")
    db.executescript("CREATE TABLE products (name TEXT, batch INTEGER); CREATE TABLE recalls (batch INTEGER)")
    db.executemany("INSERT INTO products VALUES (?, ?)", batches.items())
    db.executemany("INSERT INTO recalls VALUES (?)", [(batch,) for batch in recalls])
    return sellable(db)


check("no recalls", lambda: on_sale([], tea=1, jam=2, oil=None), ["jam", "oil", "tea"])
check("one batch recalled", lambda: on_sale([1], tea=1, jam=2), ["jam"])
check("every batch recalled", lambda: on_sale([1, 2], tea=1, jam=2), [])
check("NULL among the recalls", lambda: on_sale([1, None], tea=1, jam=2), ["jam"])
check("product with a NULL batch", lambda: on_sale([1], tea=1, oil=None), ["oil"])
check("NULL in both tables", lambda: on_sale([None], jam=2, oil=None), ["jam", "oil"])
