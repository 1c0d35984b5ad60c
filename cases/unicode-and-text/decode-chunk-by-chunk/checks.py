CHAR = "é€🙂"[N - 1]
DATA = CHAR.encode("utf-8")


def read(*chunks):
    return "".join(decode_stream(chunks))


def left_unread_after_first_text(*chunks):
    source = iter(chunks)
    next(text for text in decode_stream(source) if text)
    return list(source)


check("cuts between characters", lambda: read(b"a", DATA, b"z"), f"a{CHAR}z")
for cut in range(1, len(DATA)):
    check(f"a cut after byte {cut} of {len(DATA)}", lambda: read(b"a" + DATA[:cut], DATA[cut:] + b"z"), f"a{CHAR}z")
check("an empty chunk inside a character", lambda: read(DATA[:1], b"", DATA[1:]), CHAR)
check("the stream ends inside a character", lambda: read(b"a", DATA[:-1]), raises(UnicodeDecodeError))
check("a byte that UTF-8 never uses", lambda: read(b"a\xffz"), raises(UnicodeDecodeError))
check("text is yielded before the next chunk is read", lambda: left_unread_after_first_text(DATA, b"z"), [b"z"])
check("no chunks", lambda: read(), "")
