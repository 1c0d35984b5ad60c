import sqlite3


def save_order(db, order_id, lines):
    try:
        with db:
            db.execute("INSERT INTO orders VALUES (?)", (order_id,))
            for sku, quantity in lines:
                db.execute("INSERT INTO lines VALUES (?, ?, ?)", (order_id, sku, quantity))
    except sqlite3.IntegrityError:
        return False
    return True
