import posixpath
from pathlib import PurePosixPath


def locate(root, name):
    path = posixpath.normpath(posixpath.join(root, name))
    if not PurePosixPath(path).is_relative_to(root):
        raise ValueError(name)
    return path
