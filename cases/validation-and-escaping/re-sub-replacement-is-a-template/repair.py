import re


def set_option(config, name, value):
    line = re.compile(f"^{re.escape(name)}=.*", re.MULTILINE)
    return line.sub(lambda _: f"{name}={value}", config)
