from urllib.parse import parse_qs, urlencode, urlsplit


def with_param(url, name, value):
    parts = urlsplit(url)
    params = parse_qs(parts.query).items()
    others = [(key, old) for key, old in params if key != name]
    query = urlencode([*others, (name, value)], doseq=True)
    return parts._replace(query=query).geturl()
