import re


def set_option(config, name, value):
    line = re.compile(f"^{re.escape(name)}=.*", re.MULTILINE)
    return line.sub(f"{name}={re.escape(value)}", config)
