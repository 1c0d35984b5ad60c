def import_rows(rows, store):
    written = 0
    try:
        for row in rows:
            store.write(row)
            written += 1
    except Exception:
        store.close()
        raise
    store.close()
    return written
