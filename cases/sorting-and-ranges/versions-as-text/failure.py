def sort_versions(versions):
    return sorted(versions)
