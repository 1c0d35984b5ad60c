def search(names, query):
    return [name for name in names if query.upper() in name.upper()]
