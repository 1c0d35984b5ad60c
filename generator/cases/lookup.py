"""Finding cases by ID or by words, without parsing or running any program."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from generator.cases.folders import Folder, find_folders
from generator.cases.metadata import load_metadata
from generator.config import Archive
from generator.files import read_text
from generator.model import Metadata, id_order
from generator.problems import Problem, ProblemError

Described = tuple[Folder, Metadata]


def read_metadata(archive: Archive) -> tuple[list[Described], list[Problem]]:
    """Every case.toml that can be read, in ID order, and what is wrong with the others."""
    folders, problems = find_folders(archive)
    described = []
    for folder in folders:
        for path in folder.find("case.toml"):
            try:
                described.append((folder, load_metadata(Path(path))))
            except ProblemError as error:
                problems += error.problems
    return sorted(described, key=lambda pair: id_order(pair[1].id)), problems


def by_id(described: Sequence[Described], spelling: str) -> list[tuple[str, Described]]:
    """The cases that `FA-12`, `fa 12`, `#12` and the like could mean, each with its ID. An alias means variant 1."""
    if not (match := re.fullmatch(r"#?([A-Z][A-Z0-9]*?)??[\s#_\u2010-\u2015-]*0*(\d{1,40})", spelling.strip().upper())):
        return []
    prefix, number = match[1], int(match[2])
    return [
        (case_id if case_id in meta.ids else meta.id, (folder, meta))
        for folder, meta in described
        for case_id in meta.ids_and_aliases
        if (its := id_order(case_id))[1] == number and prefix in (None, its[0])
    ]


def by_words(described: Sequence[Described], query: str) -> list[Metadata]:
    """The standing mechanisms that have every word in their public text or code, best first."""
    standing = [(folder, meta) for folder, meta in described if not meta.withdrawn]
    if not (words := re.findall(r"\w+", query)):
        return []
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE VIRTUAL TABLE cases USING fts5(title, topics, prose, code, tokenize = 'porter')")
        rows = ((number, *_public_text(folder, meta)) for number, (folder, meta) in enumerate(standing))
        database.executemany("INSERT INTO cases (rowid, title, topics, prose, code) VALUES (?, ?, ?, ?, ?)", rows)
        found = database.execute(
            "SELECT rowid FROM cases WHERE cases MATCH ? ORDER BY bm25(cases, 8, 4, 2, 1), rowid",
            [" ".join(f'"{word}"*' for word in words)],
        )
        return [standing[number][1] for (number,) in found]


def _public_text(folder: Folder, meta: Metadata) -> tuple[str, str, str, str]:
    prose = [meta.summary, meta.root_cause, meta.contract, meta.why, meta.attempt_note, meta.scope]
    paths = folder.find("failure.py") + folder.find("attempt.py")
    if not meta.held:
        prose.append(meta.repair_note)
        paths += folder.find("repair.py")
    code = []
    for path in paths:
        with suppress(ProblemError):  # `check` reports it; the case can still be found by its words.
            code.append(read_text(Path(path)))
    return meta.title, " ".join([meta.category, *meta.tags]), "\n".join(prose), "\n".join(code)
