def upload(send, stream, attempts):
    start = stream.tell()
    for attempt in range(1, attempts + 1):
        stream.seek(start)
        try:
            return send(stream)
        except ConnectionError:
            if attempt == attempts:
                raise
