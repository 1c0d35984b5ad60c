import sqlite3


def save_order(db, order_id, lines):
    try:
        db.execute("INSERT INTO orders VALUES (?)", (order_id,))
        for sku, quantity in lines:
            db.execute("INSERT INTO lines VALUES (?, ?, ?)", (order_id, sku, quantity))
        db.commit()
    except sqlite3.IntegrityError:
        return False
    return True
