STREAM = "a\r\nbc\r\n\r\nd\r\n"


def read(*chunks):
    reader = LineReader()
    return [line for chunk in chunks for line in reader.feed(chunk)]


def cut(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


check(f"CRLF stream in chunks of {N}", lambda: read(*cut(STREAM, N)), ["a", "bc", "", "d"])
check(f"mixed endings in chunks of {N}", lambda: read(*cut("a\rbc\r\nd\n", N)), ["a", "bc", "d"])
check("whole stream in one chunk", lambda: read(STREAM), ["a", "bc", "", "d"])
check("cut between CR and LF", lambda: read("a\r", "\nb\n"), ["a", "b"])
check("empty chunk between CR and LF", lambda: read("a\r", "", "\nb\n"), ["a", "b"])
check("real blank line after a split CRLF", lambda: read("a\r", "\n", "\n"), ["a", ""])
check("stream starts with a blank line", lambda: read("\na\n"), ["", "a"])
check("final CR ends its line at once", lambda: read("a\r"), ["a"])
check("unfinished line is kept back", lambda: read("a\nb"), ["a"])
