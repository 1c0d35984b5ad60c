from contextlib import suppress


def read_twice(value):
    loads = []
    cache = Cache(lambda key: loads.append(key) or value)
    cache.get("ada")
    return {"value": cache.get("ada"), "loads": len(loads)}


def read_after_error():
    rows = {}
    cache = Cache(lambda key: rows[key])
    with suppress(KeyError):
        cache.get("ada")
    rows["ada"] = 7
    return cache.get("ada")


check("ordinary value is loaded once", lambda: read_twice(7), {"value": 7, "loads": 1})
check("zero is loaded once", lambda: read_twice(0), {"value": 0, "loads": 1})
check("empty list is loaded once", lambda: read_twice([]), {"value": [], "loads": 1})
check("None is loaded once", lambda: read_twice(None), {"value": None, "loads": 1})
check("each key has its own value", lambda: list(map(Cache(str.upper).get, "aba")), ["A", "B", "A"])
check("loader's error propagates", lambda: Cache(int).get("ada"), raises(ValueError))
check("failed load is not stored", read_after_error, 7)
