KEYS = list("abcd"[: N + 1])


def full_cache():
    cache = LRUCache(len(KEYS))
    for key in KEYS:
        cache.put(key, key.upper())
    return cache


def evicted(reads="", writes=""):
    """The original keys that a full cache has lost after these reads and then these writes."""
    cache = full_cache()
    for key in reads:
        cache.get(key)
    for key in writes:
        cache.put(key, "new")
    return [key for key in KEYS if cache.get(key) is None]


def overwritten():
    cache = full_cache()
    cache.put("a", "new")
    return cache.get("a")


check("exactly at capacity, all values are kept", lambda: list(map(full_cache().get, KEYS)), list("ABCD"[: N + 1]))
check("one over capacity evicts the oldest", lambda: evicted(writes="x"), ["a"])
check("reading the oldest key protects it", lambda: evicted(reads="a", writes="x"), ["b"])
check("overwriting the oldest key protects it", lambda: evicted(writes="ax"), ["b"])
check("keys read newest first", lambda: evicted(reads=KEYS[::-1], writes="x"), KEYS[-1:])
check(
    f"a key just read outlasts all others at capacity {N + 1}", lambda: evicted(reads="a", writes="xyz"[:N]), KEYS[1:]
)
check("a miss evicts nothing", lambda: evicted(reads="x"), [])
check("an overwrite evicts nothing", lambda: evicted(writes="b"), [])
check("an overwrite replaces the value", overwritten, "new")
