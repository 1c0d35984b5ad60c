"""The Python that runs the programs, which need not be the one that runs the generator."""

import os
import shutil
import subprocess
import sys
from functools import cached_property
from pathlib import Path

import msgspec

from generator.problems import ProblemError

_DESCRIBE = """
import json, os, site, sys, sysconfig
try:
    import resource
    forks = sys.platform == "linux" and hasattr(os, "fork")
except ImportError:
    forks = False
libraries = [sysconfig.get_path("stdlib"), *site.getsitepackages(), os.path.join(sys.prefix, "pyvenv.cfg")]
libraries += [os.path.join(top, name) for top in (sys.prefix, sys.base_prefix) for name in ("bin", "lib", "lib64")]
print(json.dumps({
    "executable": sys.executable,
    "version": sys.version.split()[0],
    "version_info": sys.version_info[:2],
    "build": " ".join([sys.version, sys.implementation.name, sysconfig.get_platform()]),
    "forks": forks,
    "libraries": [*libraries, os.path.join(sys.base_prefix, "share", "zoneinfo")],
    "standard_modules": sorted(getattr(sys, "stdlib_module_names", ())),
}))
"""
_LIST_PACKAGES = """
import json
from importlib import metadata
found = {d.name: {"name": d.name, "version": d.version, "modules": []} for d in metadata.distributions() if d.name}
for module, names in metadata.packages_distributions().items():
    for name in found.keys() & names:
        found[name]["modules"].append(module)
print(json.dumps(list(found.values())))
"""
OLDEST = (3, 11)


class Package(msgspec.Struct, frozen=True):
    name: str
    version: str
    modules: tuple[str, ...]


class Interpreter(msgspec.Struct, frozen=True, dict=True):
    executable: str
    version: str
    version_info: tuple[int, int]
    build: str
    forks: bool
    libraries: tuple[str, ...]
    standard_modules: frozenset[str]

    @classmethod
    def find(cls, command: str, root: Path) -> "Interpreter":
        """`command` is a name on PATH, a path from `root`, or empty for the running Python."""
        path = str(root / os.path.expanduser(command)) if os.path.dirname(command) else command
        if not (executable := shutil.which(path) if command else sys.executable):
            raise ProblemError.at(command, "no such Python interpreter")
        try:
            interpreter = msgspec.json.decode(_ask(executable, _DESCRIBE), type=cls)
        except msgspec.DecodeError:
            raise ProblemError.at(executable, "does not answer like a Python interpreter") from None
        if interpreter.version_info < OLDEST:
            raise ProblemError.at(executable, f"is Python {interpreter.version}; programs need 3.11 or newer")
        return interpreter

    @property
    def newer_syntax(self) -> bool:
        return self.version_info > sys.version_info[:2]

    def package(self, name: str) -> Package | None:
        """The installed package that goes by this name, or else the one that is imported by it."""
        named = (package for package in self._packages if _canonical(package.name) == _canonical(name))
        return next(named, None) or next((package for package in self._packages if name in package.modules), None)

    def versions(self, requires: tuple[str, ...]) -> dict[str, str]:
        return {package.name: package.version for name in requires if (package := self.package(name))}

    @cached_property
    def _packages(self) -> list[Package]:
        return msgspec.json.decode(_ask(self.executable, _LIST_PACKAGES), type=list[Package])


def _canonical(name: str) -> str:
    return name.lower().replace("_", "-").replace(".", "-")


def _ask(executable: str, script: str) -> bytes:
    environment = {name: value for name, value in os.environ.items() if name != "FAILURE_MAP_SECRET"}
    try:
        answer = subprocess.run(
            [executable, "-I", "-c", script], stdin=subprocess.DEVNULL, capture_output=True, env=environment, timeout=60
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ProblemError.at(executable, f"could not be started: {getattr(error, 'strerror', 'no answer')}") from None
    if answer.returncode:
        said = answer.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise ProblemError.at(executable, f"does not work as a Python 3 interpreter: exit {answer.returncode}. {said}")
    return answer.stdout.strip().rpartition(b"\n")[2]
