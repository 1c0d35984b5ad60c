"""All of an archive's cases: the rules that span folders, and finding a case by ID or path."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from generator.cases.folders import find_folders
from generator.cases.load import Loaded, load_folder
from generator.config import Archive
from generator.model import Mechanism, Metadata, id_order
from generator.problems import Problem, ProblemError
from generator.tomlfile import problem_with_key


class Catalog:
    """Every folder, loaded. `problems` has what is wrong in any of them, or between them."""

    def __init__(self, archive: Archive, newer_syntax: bool = False) -> None:
        folders, self.problems = find_folders(archive)
        self.loaded = [load_folder(folder, newer_syntax) for folder in folders]
        metas = {item.toml_path: item.meta for item in self.loaded if item.meta}
        self.problems += [problem for item in self.loaded for problem in item.problems]
        self.warnings = [warning for item in self.loaded for warning in item.warnings]
        self.problems += conflicts(metas)
        partial = len(metas) < len(self.loaded) or has_empty_root(archive, metas)
        (self.warnings if partial else self.problems).extend(dangling_links(metas))
        self._by_id = {
            case_id.upper(): item
            for item in self.loaded
            if item.meta
            for case_id in (*item.meta.ids, *item.meta.aliases)
        }

    @property
    def mechanisms(self) -> list[Mechanism]:
        """Those that loaded and are not withdrawn, in ID order."""
        return standing(self.loaded)

    def find(self, case_id: str) -> Loaded | None:
        """The folder that has this ID or alias, in any letter case."""
        return self._by_id.get(case_id.strip().upper())

    def select(self, names: Sequence[str]) -> list[Loaded]:
        """The folders that these IDs or paths name; all of them for no names."""
        chosen: dict[str, Loaded] = {}
        unknown = []
        for name in names:
            matches = [item] if (item := self.find(name)) else self._at(Path(name))
            chosen |= {item.toml_path: item for item in matches}
            if not matches:
                unknown.append(Problem(name, "no case has this ID or path"))
        if unknown:
            raise ProblemError([*unknown, *(p for item in self.loaded if not item.meta for p in item.problems)])
        return list(chosen.values()) if names else self.loaded

    def _at(self, path: Path) -> list[Loaded]:
        folder = (path.parent if path.is_file() else path).resolve()
        return [item for item in self.loaded if Path(item.toml_path).parent.resolve().is_relative_to(folder)]


def standing(loaded: Iterable[Loaded]) -> list[Mechanism]:
    mechanisms = [item.mechanism for item in loaded if item.mechanism and not item.mechanism.meta.withdrawn]
    return sorted(mechanisms, key=lambda mechanism: id_order(mechanism.meta.id))


def in_folders(problems: Iterable[Problem], loaded: Iterable[Loaded]) -> list[Problem]:
    folders = {os.path.dirname(item.toml_path) for item in loaded}
    return [problem for problem in problems if os.path.dirname(problem.path) in folders]


def conflicts(metas: Mapping[str, Metadata]) -> Iterator[Problem]:
    """IDs that are taken twice, and families that span evaluation groups. `metas` is keyed by case.toml's path."""
    owners: dict[str, tuple[str, str]] = {}
    families: dict[str, str] = {}
    for path, meta in metas.items():
        for key, case_ids in (("id", (meta.id,)), ("variants", meta.variants), ("aliases", meta.aliases)):
            for case_id in case_ids:
                if (owner := owners.get(case_id.upper())) is None:
                    owners[case_id.upper()] = path, key
                elif owner[0] == path:
                    yield problem_with_key(Path(path), key, f"the ID {case_id} is listed twice")
                else:
                    for (here, its_key), there in (((path, key), owner[0]), (owner, path)):
                        cause = f"the ID {case_id} is also taken by {folder_name(there)}; letter case does not count"
                        yield problem_with_key(Path(here), its_key, cause)
        if not meta.withdrawn:
            first = families.setdefault(meta.family.casefold(), path)
            if (group := metas[first].evaluation_group).casefold() != meta.evaluation_group.casefold():
                cause = f"the family {meta.family!r} spans two evaluation groups: {meta.evaluation_group!r} here"
                yield problem_with_key(Path(path), "family", f"{cause}, and {group!r} in {folder_name(first)}")


def dangling_links(metas: Mapping[str, Metadata]) -> Iterator[Problem]:
    linking = {path: meta for path, meta in metas.items() if meta.related or meta.superseded_by}
    known = {name.upper() for meta in metas.values() for name in (*meta.ids, *meta.aliases)} if linking else set()
    for path, meta in linking.items():
        for key, targets in (("related", meta.related), ("superseded_by", (meta.superseded_by,))):
            for target in filter(None, targets):
                if target.upper() not in known:
                    yield problem_with_key(Path(path), key, f"{key}: no case has the ID {target}")


def has_empty_root(archive: Archive, paths: Iterable[str]) -> bool:
    """An empty `cases` folder stands in for a private checkout, whose IDs are then unknown."""
    roots = [f"{root}{os.sep}" for root in archive.case_roots]
    return not all(any(path.startswith(root) for path in paths) for root in roots)


def folder_name(toml_path: str) -> str:
    folder = Path(toml_path).parent
    return (folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder).as_posix()
