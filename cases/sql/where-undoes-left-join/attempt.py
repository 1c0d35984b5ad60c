def order_counts(db, status):
    query = """
        SELECT customers.name, COUNT(orders.id)
        FROM customers
        LEFT JOIN orders ON orders.customer_id = customers.id
        WHERE orders.status = ? OR orders.id IS NULL
        GROUP BY customers.id
        ORDER BY customers.name
    """
    return db.execute(query, (status,)).fetchall()
