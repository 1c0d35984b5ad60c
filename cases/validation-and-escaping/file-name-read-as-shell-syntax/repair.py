import shlex


def compress_command(names):
    return shlex.join(["gzip", "-9", "--", *names])
