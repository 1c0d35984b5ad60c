from pathlib import PurePosixPath


def export_path(folder, name):
    path = PurePosixPath(folder, name)
    if path.suffix != ".csv":
        path = path.with_name(path.name + ".csv")
    return str(path)
