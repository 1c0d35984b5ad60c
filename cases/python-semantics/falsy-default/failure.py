def resolve(options, defaults):
    settings = {}
    for name, default in defaults.items():
        settings[name] = options.get(name) or default
    return settings
