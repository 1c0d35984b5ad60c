from pathlib import PurePosixPath


def export_path(folder, name):
    path = PurePosixPath(folder, name)
    if not path.suffix:
        path = path.with_suffix(".csv")
    return str(path)
