def search(names, query):
    return [name for name in names if query.casefold() in name.casefold()]
