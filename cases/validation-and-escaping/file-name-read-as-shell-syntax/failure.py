def compress_command(names):
    return " ".join(["gzip", "-9", *names])
