from urllib.parse import parse_qsl, urlencode, urlsplit


def with_param(url, name, value):
    parts = urlsplit(url)
    params = dict(parse_qsl(parts.query)).items()
    others = [(key, old) for key, old in params if key != name]
    query = urlencode([*others, (name, value)])
    return parts._replace(query=query).geturl()
