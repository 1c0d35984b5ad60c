"""Finding case folders, and telling whether one has changed."""

import hashlib
import os
from collections.abc import Iterator

from msgspec import Struct

from generator.config import Archive
from generator.files import MAX_FILE_BYTES
from generator.model import IMPLEMENTATIONS
from generator.problems import Problem

PROGRAM_FILES = (*(f"{name}.py" for name in IMPLEMENTATIONS), "checks.py")
CASE_FILES = ("case.toml", *PROGRAM_FILES)


class Folder(Struct, frozen=True):
    path: str
    root: str  # The one of the archive's `cases` folders that holds it.
    names: tuple[str, ...]  # Of its files, as spelled on disk.
    has_links: bool = False  # Then it can change without any change inside it.

    def find(self, name: str) -> list[str]:
        """The paths of the files with this name in any letter case, as Windows and macOS would match it."""
        return [f"{self.path}{os.sep}{found}" for found in self.names if found.lower() == name]

    def fingerprint(self) -> bytes:
        """Changes with the content, never with a timestamp, so it survives a fresh checkout."""
        digest = hashlib.sha256(repr((self.names, self.has_links)).encode())
        for name in self.names:
            if name.lower() in CASE_FILES:
                digest.update(hashlib.sha256(_head(f"{self.path}{os.sep}{name}")).digest())
        return digest.digest()


def find_folders(archive: Archive) -> tuple[list[Folder], list[Problem]]:
    archive.require_started()
    folders: dict[str, Folder] = {}
    problems = []
    for root in archive.case_roots:
        if root.is_dir():
            folders |= {folder.path: folder for folder in walk(str(root), str(root))}
        else:
            problems.append(Problem(str(root), "no such folder; create it, or change `cases` in archive.toml"))
    return list(folders.values()), problems


def walk(path: str, root: str) -> Iterator[Folder]:
    """The folders at or below `path` that hold any of a case's files. A link to a folder comes as one with no files."""
    with os.scandir(path) as scan:
        entries = sorted((entry for entry in scan if not entry.name.startswith(".")), key=lambda entry: entry.name)
    inner = [entry for entry in entries if entry.is_dir(follow_symlinks=False)]
    names = tuple(entry.name for entry in entries if not entry.is_dir(follow_symlinks=False))
    if any(name.lower() in CASE_FILES[:-1] for name in names):
        yield Folder(path, root, names, any(entry.is_symlink() for entry in entries))
    else:
        yield from (Folder(e.path, root, (), True) for e in entries if e.is_symlink() and os.path.isdir(e.path))
    for entry in inner:
        yield from walk(entry.path, root)


def _head(path: str) -> bytes:
    try:
        # Without O_NONBLOCK, opening a named pipe would wait for a writer.
        descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0))
        try:
            return os.read(descriptor, min(os.fstat(descriptor).st_size, MAX_FILE_BYTES + 1))
        finally:
            os.close(descriptor)
    except OSError:
        return b"unreadable"  # Loading the folder says why.
