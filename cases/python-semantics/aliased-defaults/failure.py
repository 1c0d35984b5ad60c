def with_overrides(defaults, overrides):
    settings = defaults
    for path, value in overrides.items():
        *sections, key = path.split(".")
        target = settings
        for section in sections:
            target = target.setdefault(section, {})
        target[key] = value
    return settings
