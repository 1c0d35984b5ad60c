def search(names, query):
    return [name for name in names if query.lower() in name.lower()]
