import io


def stored(drops=(), offset=0, error=ConnectionError):
    """Upload b"abcdef" in up to three tries. The connection drops after each number of bytes in `drops`."""
    drops, stream = list(drops), io.BytesIO(b"abcdef")
    stream.seek(offset)

    def send(body):
        if drops:
            body.read(drops.pop(0))
            raise error
        return body.read()

    return upload(send, stream, 3)


check("no failure", lambda: stored(), b"abcdef")
check("dropped before the first byte", lambda: stored(drops=[0]), b"abcdef")
check("dropped midway", lambda: stored(drops=[4]), b"abcdef")
check("dropped after the last byte", lambda: stored(drops=[6]), b"abcdef")
check("dropped twice", lambda: stored(drops=[1, 2]), b"abcdef")
check("from offset 2, no failure", lambda: stored(offset=2), b"cdef")
check("from offset 2, dropped midway", lambda: stored(drops=[1], offset=2), b"cdef")
check("dropped on all three tries", lambda: stored(drops=[1, 1, 1]), raises(ConnectionError))
check("other errors are not retried", lambda: stored(drops=[1], error=PermissionError), raises(PermissionError))
