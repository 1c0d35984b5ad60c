def resolve(options, defaults):
    settings = {}
    for name, default in defaults.items():
        value = options.get(name)
        settings[name] = default if value is None else value
    return settings
