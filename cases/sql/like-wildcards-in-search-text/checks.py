import sqlite3


def found(text, *names):
    db = sqlite3.connect(":memory:")
    db.execute("CREATE TABLE files (name TEXT)")
    db.executemany("INSERT INTO files VALUES (?)", [(name,) for name in names])
    return search(db, text)


check("plain text, anywhere in the name", lambda: found("port", "reports", "notes", "port"), ["port", "reports"])
check("either letter case", lambda: found("readme", "README", "notes"), ["README"])
check("underscore", lambda: found("a_b", "a_b", "a-b"), ["a_b"])
check("percent sign", lambda: found("50%", "50% off", "500 items"), ["50% off"])
check("only a percent sign", lambda: found("%", "50% off", "notes"), ["50% off"])
check("backslash", lambda: found(r"a\b", r"a\b", "ab"), [r"a\b"])
check("backslash before an underscore", lambda: found(r"a\_b", r"a\_b", r"a\xb", "a_b"), [r"a\_b"])
check("empty text", lambda: found("", "b", "a"), ["a", "b"])
