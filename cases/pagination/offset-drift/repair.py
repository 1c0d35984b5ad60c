def job_ids(db, page_size):
    query = "SELECT id FROM jobs WHERE id > ? ORDER BY id LIMIT ?"
    last_id = 0
    while rows := db.execute(query, (last_id, page_size)).fetchall():
        for (job_id,) in rows:
            yield job_id
        last_id = job_id
