def read_rows(text):
    return [line.split(",") for line in text.splitlines()]
