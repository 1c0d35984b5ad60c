import re


def is_username(text):
    return bool(re.match(r"[a-z][a-z0-9_]{2,15}", text))
