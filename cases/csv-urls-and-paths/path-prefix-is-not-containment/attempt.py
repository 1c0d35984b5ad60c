import posixpath


def locate(root, name):
    path = posixpath.normpath(posixpath.join(root, name))
    if not path.startswith(root + "/"):
        raise ValueError(name)
    return path
