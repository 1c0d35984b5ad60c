def import_rows(rows, store):
    written = 0
    try:
        for row in rows:
            store.write(row)
            written += 1
    finally:
        store.close()
        return written
