import getopt
import re
import shlex


def received(*names):
    """The program with its options, and its files, as a shell with no variables set would pass them."""
    command = re.sub(r"""(\\.|'[^']*'|"[^"$]*")|\$\w+""", r"\1", compress_command(list(names)))
    words = shlex.shlex(command, posix=True, punctuation_chars=True)
    words.whitespace_split = True
    program, *arguments = words
    options, files = getopt.gnu_getopt(arguments, "9dfr")
    return " ".join([program, *(option for option, _ in options)]), files


check("plain names", lambda: received("b.log", "a.log"), ("gzip -9", ["b.log", "a.log"]))
check("space", lambda: received("my notes.txt"), ("gzip -9", ["my notes.txt"]))
check("apostrophe", lambda: received("ada's.txt"), ("gzip -9", ["ada's.txt"]))
check("semicolon", lambda: received("a;date"), ("gzip -9", ["a;date"]))
check("dollar sign", lambda: received("Main$Inner.class"), ("gzip -9", ["Main$Inner.class"]))
check("name that looks like an option", lambda: received("-r", "a.log"), ("gzip -9", ["-r", "a.log"]))
check("name that is two hyphens", lambda: received("--", "a.log"), ("gzip -9", ["--", "a.log"]))
