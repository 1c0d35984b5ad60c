def invoice_totals(db):
    return db.execute("""
        SELECT invoices.id,
               COALESCE(SUM(DISTINCT lines.amount), 0),
               COALESCE(SUM(DISTINCT payments.amount), 0)
        FROM invoices
        LEFT JOIN lines ON lines.invoice_id = invoices.id
        LEFT JOIN payments ON payments.invoice_id = invoices.id
        GROUP BY invoices.id
        ORDER BY invoices.id
    """).fetchall()
