from urllib.parse import parse_qsl, urlencode, urlsplit


def with_param(url, name, value):
    parts = urlsplit(url)
    params = parse_qsl(parts.query, keep_blank_values=True)
    others = [(key, old) for key, old in params if key != name]
    query = urlencode([*others, (name, value)])
    return parts._replace(query=query).geturl()
