def sellable(db):
    rows = db.execute("""
        SELECT name
        FROM products
        WHERE NOT EXISTS (SELECT 1 FROM recalls WHERE recalls.batch = products.batch)
        ORDER BY name
    """)
    return [name for (name,) in rows]
