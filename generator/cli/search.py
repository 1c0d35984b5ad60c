import argparse
from pathlib import Path

from generator.cases.lookup import by_id, by_words, read_metadata
from generator.cli import positive
from generator.cli.console import Console
from generator.config import Archive
from generator.problems import ProblemError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORDS", help="words of a title, prose, tag or code; or an ID")
    parser.add_argument("--limit", type=positive, default=20, metavar="N", help="default: %(default)s")


def run(arguments: argparse.Namespace, console: Console) -> int:
    described, problems = read_metadata(Archive.open(Path()))
    if problems and not described:
        raise ProblemError(problems)
    console.problems(problems)
    query = " ".join(arguments.words)
    found = {case_id: meta for case_id, (_, meta) in by_id(described, query)}
    found |= {meta.id: meta for meta in by_words(described, query)}
    width = max(map(len, found), default=0)
    for case_id, meta in list(found.items())[: arguments.limit]:
        remark = "withdrawn" if meta.withdrawn else f"{meta.category}, repair held" if meta.held else meta.category
        console.print(f"{case_id:<{width}}  {meta.title}  ({remark})")
    if len(found) > arguments.limit:
        console.note(f"... and {len(found) - arguments.limit:,} more; add a word, or raise --limit.")
    elif not found:
        console.note(f"No case matches {query!r}.")
    return 1 if problems else 0
