def search(db, text):
    query = "SELECT name FROM files WHERE name LIKE ? ORDER BY name"
    return [name for (name,) in db.execute(query, (f"%{text}%",))]
