from urllib.parse import urljoin


def endpoint(base_url, path):
    return urljoin(base_url, path)
