"""Builds the site again whenever one of its sources is saved."""

import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from watchfiles import DefaultFilter, watch

from generator.building.build import Files, Options, Outcome, build
from generator.config import Archive
from generator.members.roster import roster_path
from generator.problems import Problem, ProblemError, Reporter
from generator.site import search


def rebuilds(
    archive: Archive, base_url: str | None, jobs: int | None, reporter: Reporter
) -> Iterator[tuple[str, Outcome, float]]:
    """The base URL, outcome and duration of a first build, and then of one for each save. It never ends."""
    later = _LaterSearch()
    options = Options(base_url, jobs=jobs, keep_going=True, keep_broken=True)
    settled = False  # Whether the last build took in every change before it.
    for changed in _changes(archive.root):
        if changed == set() and not (settled and later.has_news()):
            continue
        started = time.monotonic()
        try:
            archive = Archive.open(archive.root)
            outcome = build(archive, replace(options, changed=changed if settled else None), reporter)
        except ProblemError as error:
            outcome = Outcome(error.problems, [])
        except OSError as error:
            outcome = Outcome([Problem(str(error.filename or archive.root), error.strerror or str(error))], [])
        if settled := outcome.published:
            options = replace(options, index_search=later.index)
        if changed != set():
            yield archive.settings.base_url if base_url is None else base_url, outcome, time.monotonic() - started


def _changes(root: Path) -> Iterator[set[str] | None]:
    """The paths saved since last time, several times a second. None means that anything may have changed."""
    while True:
        layout = _layout(root)
        # Watching the archive's own folder would take in output/, so its few files are polled instead.
        watcher = watch(
            *layout[0] or [Path(__file__)],
            watch_filter=DefaultFilter(ignore_paths=[root / "output", root / ".cache"]),
            step=25,
            rust_timeout=200,
            yield_on_timeout=True,
        )
        next(watcher)  # Only now is it listening, so nothing is missed during the build that follows.
        yield None
        for changes in watcher:
            if _layout(root) != layout:
                break
            yield {path for _, path in changes}


def _layout(root: Path) -> tuple[list[Path], list[bytes]]:
    """The folders to watch, and the content of the files that are polled."""
    folders = [root / "templates", root / "static"]
    with suppress(ProblemError):
        folders += Archive.open(root).case_roots
    contents = []
    for path in (root / "archive.toml", roster_path(root)):
        with suppress(OSError):
            contents.append(path.read_bytes())
    return [folder for folder in folders if folder.is_dir()], contents


class _LaterSearch:
    """Indexing a large archive takes seconds, so the page reloads first and a later build takes the index."""

    def __init__(self) -> None:
        self._thread: threading.Thread | None = None
        self._ready: dict[int, tuple[Mapping[str, str], Files]] = {}

    def index(self, volume: int, documents: Mapping[str, str]) -> Files | None:
        if (ready := self._ready.pop(volume, None)) and ready[0] == documents:
            return ready[1]
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._work, args=[volume, documents], daemon=True)
            self._thread.start()
        return None

    def has_news(self) -> bool:
        if not self._thread or self._thread.is_alive():
            return False
        self._thread = None
        return bool(self._ready)

    def _work(self, volume: int, documents: Mapping[str, str]) -> None:
        time.sleep(1)  # Let the build end and the page reload first.
        with suppress(ProblemError, OSError):  # The next save tries again, and `build` would say what is wrong.
            self._ready[volume] = documents, search.index_files(volume, documents)
