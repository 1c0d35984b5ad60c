import argparse
import hashlib
from pathlib import Path

from generator.cases.catalog import Catalog, in_folders, standing
from generator.cases.load import Loaded
from generator.cli import add_jobs_option
from generator.cli.console import Console
from generator.config import Archive
from generator.evidence.disclosure import disclosures, repair_signature
from generator.evidence.verdict import Verdict, describe, examine
from generator.execution.runner import Runner
from generator.problems import counted

_DETAILED_MECHANISMS = 10


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cases", nargs="*", metavar="ID or PATH", help="the cases to run (default: all)")
    parser.add_argument("--shard", type=_shard, metavar="I/N", help="run only the I-th of N stable shares")
    parser.add_argument("-v", "--verbose", action="store_true", help="show failing fixtures even for many cases")
    add_jobs_option(parser)


def run(arguments: argparse.Namespace, console: Console) -> int:
    archive = Archive.open(Path())
    with Runner(archive, console, jobs=arguments.jobs) as runner:
        catalog = Catalog(archive, runner.interpreter.newer_syntax)
        chosen = catalog.select(arguments.cases)
        if arguments.shard:
            index, count = arguments.shard
            chosen = [item for item in chosen if _share(item) % count == index - 1]
        problems, warnings = catalog.problems, in_folders(catalog.warnings, chosen)
        if any(mechanism.meta.held for mechanism in catalog.mechanisms):
            problems += disclosures({m.toml_path: (m.meta, repair_signature(m)) for m in catalog.mechanisms})
        if arguments.cases:
            problems = in_folders(problems, chosen)
        flawed = {Path(problem.path).parent for problem in problems}

        mechanisms = standing(chosen)
        detailed = arguments.verbose or len(mechanisms) <= _DETAILED_MECHANISMS
        verified = 0
        for batch in examine(mechanisms, runner, console):
            for verdict in batch:
                problems += verdict.problems
                sound = not verdict.problems and verdict.mechanism.folder not in flawed
                verified += sound * len(verdict.cases)
                _print_verdict(verdict, sound, detailed, console)
    for item in chosen:
        if item.meta and item.meta.withdrawn:
            console.print(f"{item.meta.id}  withdrawn  {item.meta.title}")
    console.warnings(warnings, limit=None)
    console.problems(problems)
    outcome = f"; {counted(len(set(problems)), 'problem')}" if problems else ""
    console.print(f"{counted(verified, 'case')} verified ({counted(runner.executed, 'program')} run){outcome}.")
    return 1 if problems else 0


def _print_verdict(verdict: Verdict, sound: bool, detailed: bool, console: Console) -> None:
    meta = verdict.mechanism.meta
    variants = f" (with {', '.join(meta.variants)})" if meta.variants else ""
    console.print(f"{meta.id}  {'verified' if sound else 'NOT VERIFIED'}  {meta.title}{variants}")
    if not (detailed and verdict.cases):
        return
    for name, run in verdict.cases[0].runs.items():
        if run.observations:
            passed = sum(observation.passed for observation in run.observations)
            console.print(f"  {name:<8}passes {passed} of {len(run.observations)}")
        for number, observation in enumerate(run.observations, 1):
            if not observation.passed and name != "repair":  # A repair's failures are among the problems.
                console.print("    ✗ " + describe(observation, run.messages.get(number, "")).replace("\n", "\\n"))


def _shard(text: str) -> tuple[int, int]:
    index, _, count = (part.strip() for part in text.partition("/"))
    if not (index.isdecimal() and count.isdecimal() and 1 <= int(index) <= int(count)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a share like 2/4, counted from 1")
    return int(index), int(count)


def _share(item: Loaded) -> int:
    """Follows from the ID alone, so a case stays in its shard whatever else changes."""
    return int.from_bytes(hashlib.sha256(item.meta.id.upper().encode()).digest()) if item.meta else 0
