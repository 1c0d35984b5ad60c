def truncate(text, max_bytes):
    return text[:max_bytes]
