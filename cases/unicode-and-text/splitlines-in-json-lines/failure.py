import json


def read_records(text):
    lines = text.splitlines()
    return [json.loads(line) for line in lines if line.strip()]
