def endpoint(base_url, path):
    return base_url.rstrip("/") + "/" + path.lstrip("/")
