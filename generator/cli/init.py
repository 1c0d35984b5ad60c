import argparse
import shlex
from pathlib import Path

from generator.cases.folders import find_folders
from generator.cases.scaffold import new_case
from generator.cli.console import Console, shown_path
from generator.config import Archive
from generator.starter import start_archive


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", type=Path, metavar="DIR", help="default: the current folder")
    parser.epilog = "In an existing archive, init adds what is missing and updates the workflow's generator."


def run(arguments: argparse.Namespace, console: Console) -> int:
    written = start_archive(arguments.folder.resolve())
    archive = Archive.open(arguments.folder)
    if archive.settings_path in written and not find_folders(archive)[0]:
        written.append(new_case(archive, "The last page goes missing", "Pagination")[1])
    for path in written:
        console.print(f"Wrote {shown_path(path)}")
    if archive.settings_path in written:
        elsewhere = "" if archive.root == Path.cwd() else f"cd {shlex.quote(str(arguments.folder))} && "
        console.print(f"\nNext: {elsewhere}failure-map serve")
    elif not written:
        console.print("This is an archive already, and it lacks nothing.")
    return 0
