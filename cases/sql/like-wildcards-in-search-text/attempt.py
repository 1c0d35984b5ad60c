def search(db, text):
    text = text.replace("%", r"\%").replace("_", r"\_")
    query = r"SELECT name FROM files WHERE name LIKE ? ESCAPE '\' ORDER BY name"
    return [name for (name,) in db.execute(query, (f"%{text}%",))]
