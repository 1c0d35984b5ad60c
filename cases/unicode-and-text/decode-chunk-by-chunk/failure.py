def decode_stream(chunks):
    for chunk in chunks:
        yield chunk.decode("utf-8")
