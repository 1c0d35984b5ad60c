def truncate(text, max_bytes):
    return text.encode("utf-8")[:max_bytes].decode("utf-8", errors="replace")
