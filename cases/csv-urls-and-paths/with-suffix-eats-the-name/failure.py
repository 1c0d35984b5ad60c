from pathlib import PurePosixPath


def export_path(folder, name):
    path = PurePosixPath(folder, name)
    path = path.with_suffix(".csv")
    return str(path)
