from contextlib import suppress


class Store:
    """Raises `error`, if there is one, when asked to write the row "b"."""

    def __init__(self, error=None):
        self.error = error
        self.calls = []

    def write(self, row):
        if self.error and row == "b":
            raise self.error
        self.calls.append(row)

    def close(self):
        self.calls.append("close")


def calls_to(store):
    with suppress(OSError, KeyboardInterrupt):
        import_rows(["a", "b", "c"], store)
    return store.calls


check("every row is counted", lambda: import_rows(["a", "b", "c"], Store()), 3)
check("no rows", lambda: import_rows([], Store()), 0)
check("closed once after success", lambda: calls_to(Store()), ["a", "b", "c", "close"])
check("write error reaches the caller", lambda: import_rows(["a", "b"], Store(OSError)), raises(OSError))
check("closed once after a write error", lambda: calls_to(Store(OSError)), ["a", "close"])
check("Ctrl-C reaches the caller", lambda: import_rows(["a", "b"], Store(KeyboardInterrupt)), raises(KeyboardInterrupt))
check("closed once after Ctrl-C", lambda: calls_to(Store(KeyboardInterrupt)), ["a", "close"])
