def invoice_totals(db):
    return db.execute("""
        SELECT invoices.id,
               (SELECT COALESCE(SUM(amount), 0) FROM lines WHERE invoice_id = invoices.id),
               (SELECT COALESCE(SUM(amount), 0) FROM payments WHERE invoice_id = invoices.id)
        FROM invoices
        ORDER BY invoices.id
    """).fetchall()
