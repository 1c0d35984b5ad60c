def upload(send, stream, attempts):
    for attempt in range(1, attempts + 1):
        try:
            return send(stream)
        except ConnectionError:
            if attempt == attempts:
                raise
