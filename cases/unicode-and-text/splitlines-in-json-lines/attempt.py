import json


def read_records(text):
    text = text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
    lines = text.splitlines()
    return [json.loads(line) for line in lines if line.strip()]
