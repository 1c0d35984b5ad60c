def sort_versions(versions):
    return sorted(versions, key=lambda version: [int(part) for part in version.split(".")])
