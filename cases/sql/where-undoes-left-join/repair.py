def order_counts(db, status):
    query = """
        SELECT customers.name, COUNT(orders.id)
        FROM customers
        LEFT JOIN orders ON orders.customer_id = customers.id AND orders.status = ?
        GROUP BY customers.id
        ORDER BY customers.name
    """
    return db.execute(query, (status,)).fetchall()
