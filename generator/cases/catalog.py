"""An archive's cases, loaded, for the verbs that work on their programs."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from generator.cases.folders import find_folders
from generator.cases.load import Loaded, describe_folder, load_folder
from generator.cases.rules import problems_between
from generator.config import Archive
from generator.model import Mechanism, id_order
from generator.problems import Problem, ProblemError


class Catalog:
    """The archive's folders, or those that some IDs and paths name. `problems` has all that is wrong with these."""

    def __init__(self, archive: Archive, newer_syntax: bool = False, names: Sequence[str] = ()) -> None:
        folders, self.problems = find_folders(archive)
        # Of the folders that are not asked for, only the IDs matter.
        everything = [describe_folder(folder) if names else load_folder(folder, newer_syntax) for folder in folders]
        self.loaded = everything
        if names:
            self.loaded = [load_folder(folders[index], newer_syntax) for index in _select(everything, names)]
        self._by_id = {case_id: self.loaded[index] for case_id, index in _index(self.loaded).items()}
        self.problems += [problem for item in self.loaded for problem in item.problems]
        self.warnings = [warning for item in self.loaded for warning in item.warnings]

        metas = {item.toml_path: item.meta for item in everything if item.meta}
        problems, warnings = problems_between(archive, metas, len(folders))
        self.problems += in_folders(problems, self.loaded)
        self.warnings += in_folders(warnings, self.loaded)

    @property
    def mechanisms(self) -> list[Mechanism]:
        """Those that loaded and are not withdrawn, in ID order."""
        return standing(self.loaded)

    def find(self, case_id: str) -> Loaded | None:
        """The folder that has this ID or alias, in any letter case."""
        return self._by_id.get(case_id.strip().upper())

    def select(self, names: Sequence[str]) -> list[Loaded]:
        """The folders that these IDs or paths name; all of them for no names."""
        return [self.loaded[index] for index in _select(self.loaded, names)] if names else self.loaded


def _index(loaded: Sequence[Loaded]) -> dict[str, int]:
    metas = ((index, item.meta) for index, item in enumerate(loaded) if item.meta)
    return {case_id.upper(): index for index, meta in metas for case_id in meta.ids_and_aliases}


def _select(loaded: Sequence[Loaded], names: Sequence[str]) -> list[int]:
    by_id = _index(loaded)
    chosen, unknown = [], []
    for name in names:
        if (index := by_id.get(name.strip().upper())) is not None:
            chosen.append(index)
            continue
        folder = (path.parent if (path := Path(name)).is_file() else path).resolve()
        below = [n for n, item in enumerate(loaded) if Path(item.toml_path).parent.resolve().is_relative_to(folder)]
        chosen += below
        if not below:
            unknown.append(Problem(name, "no case has this ID or path"))
    if unknown:
        raise ProblemError([*unknown, *(problem for item in loaded for problem in item.problems)])
    return list(dict.fromkeys(chosen))


def standing(loaded: Iterable[Loaded]) -> list[Mechanism]:
    mechanisms = [item.mechanism for item in loaded if item.mechanism and not item.mechanism.meta.withdrawn]
    return sorted(mechanisms, key=lambda mechanism: id_order(mechanism.meta.id))


def in_folders(problems: Iterable[Problem], loaded: Iterable[Loaded]) -> list[Problem]:
    folders = {os.path.dirname(item.toml_path) for item in loaded}
    return [problem for problem in problems if os.path.dirname(problem.path) in folders]
