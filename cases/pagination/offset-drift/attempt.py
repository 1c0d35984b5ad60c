def job_ids(db, page_size):
    query = "SELECT id FROM jobs ORDER BY id LIMIT ? OFFSET ?"
    offset = 0
    seen = set()
    while rows := db.execute(query, (page_size, offset)).fetchall():
        for (job_id,) in rows:
            if job_id not in seen:
                seen.add(job_id)
                yield job_id
        offset += page_size
