def sellable(db):
    rows = db.execute("""
        SELECT name
        FROM products
        WHERE batch NOT IN (SELECT batch FROM recalls WHERE batch IS NOT NULL)
        ORDER BY name
    """)
    return [name for (name,) in rows]
