"""Runs one program inside Pyodide as CPython would, and reads its result. Each interpreter is used once."""

import asyncio
import json
import math
import os
import random
import re
import signal
import symtable
import sys
import time
import traceback
import types
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

VERSION = sys.version.split()[0]
PROGRAM = Path("program.py").absolute()


def sleep(seconds: float) -> None:
    """Waits in Python, where the alarm can interrupt it."""
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        pass


class Loop(asyncio.BaseEventLoop):
    """CPython's own scheduling, without sockets. Pyodide's loop leaves the order of callbacks to the browser."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self
        self._now = 0.0

    def time(self) -> float:
        # Browsers coarsen the clock, and timers that tie would fire in any order.
        self._now = max(time.monotonic(), self._now + 1e-7)
        return self._now

    def select(self, timeout: float | None) -> None:
        sleep(math.inf if timeout is None else timeout)

    def _process_events(self, events: None) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


def imitate_cpython() -> None:
    with warnings.catch_warnings(action="ignore"):  # Policies are deprecated, but Pyodide has set one.
        policy = asyncio.DefaultEventLoopPolicy()
        policy._loop_factory = Loop  # type: ignore[attr-defined]
        asyncio.set_event_loop_policy(policy)
    asyncio._set_running_loop(None)
    asyncio.run = asyncio.runners.run
    time.sleep = sleep  # type: ignore[assignment]
    os._exit = sys.exit  # type: ignore[assignment]
    random.seed()  # Every interpreter starts from the same saved memory.
    sys.argv = [PROGRAM.name]


def install_timer(arm: Callable[[float, float], None], own: range) -> dict[int, int | None]:
    """Gives the harness its timer. The result fills with the reader's line at which each check raised, by index."""
    lines: dict[int, int | None] = {}

    def setitimer(which: int, seconds: float, interval: float = 0) -> tuple[float, float]:
        arm(seconds, interval)
        # The harness prints no tracebacks, but it still holds the exception when it stops the timer.
        harness = sys._getframe(1).f_back
        if not seconds and harness and harness.f_code.co_qualname == "check.<locals>.check":
            state = harness.f_locals
            if isinstance(error := state.get("error"), BaseException):
                lines[len(state["observations"])] = own_line(error, own)
        return 0.0, 0.0

    vars(signal).update(setitimer=setitimer, ITIMER_REAL=0)
    return lines


def own_line(error: BaseException, own: range) -> int | None:
    """The innermost of the reader's lines that led to an exception."""
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 0))
    return next((line for file, line in reversed(places) if file == str(PROGRAM) and line in own), None)


def execute(source: str, own: range, reserved: list[str]) -> None:
    # The reader's code is parsed alone first, so that an unfinished statement is not blamed on what follows it.
    code = "\n" * (own.start - 1) + "\n".join(source.split("\n")[own.start - 1 : own.stop - 1])
    for symbol in symtable.symtable(code, str(PROGRAM), "exec").get_symbols():
        if symbol.get_name() in reserved and symbol.is_local():
            raise NameError(f"the checks use the name {symbol.get_name()!r}, so choose another")
    PROGRAM.write_text(source, encoding="utf-8")
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = str(PROGRAM)
    exec(compile(source, PROGRAM, "exec"), vars(main))


def read_result(stdout: str, lines: dict[int, int | None]) -> dict[str, Any]:
    """The last result that was printed, with its values spelled as the record spells them."""
    for line in reversed([line for line in stdout.split("\n") if '"observations"' in line]):
        for start in re.finditer(r'\{\s*"', line):
            with suppress(ValueError, KeyError, TypeError):
                result, end = json.JSONDecoder().raw_decode(line, start.start())
                spell = str if result.get("values") == "text" else repr
                rows = [
                    {
                        "check": storable(row["check"]),
                        "actual": storable(spell(row["actual"])),
                        "expected": storable(spell(row["expected"])),
                        "passed": row["passed"],
                        "message": row.get("message"),
                        "line": lines.get(index),
                    }
                    for index, row in enumerate(result["observations"])
                ]
                return {"observations": rows, "printed_as": line[start.start() : end]}
    return {"fault": "The program ended without printing a result."}


def storable(text: str) -> str:
    return str(text).encode(errors="backslashreplace").decode()


def run(
    source: str, first: int, last: int, reserved: str, arm: Callable[[float, float], None], stdout: Callable[[], str]
) -> str:
    """The outcome as JSON. Lines `first` to `last` are the reader's, and may not bind the `reserved` names."""
    own = range(first, last + 1)
    imitate_cpython()
    lines = install_timer(arm, own)
    streams, crash = (sys.stdout, sys.stderr), None
    try:
        execute(source, own, reserved.split())
    except SystemExit:
        pass
    except BaseException as error:
        cause = error.msg if isinstance(error, SyntaxError) else str(error).partition("\n")[0]
        crash = {"fault": f"{type(error).__name__}: {cause}".removesuffix(": "), "line": own_line(error, own)}
    arm(0, 0)
    for stream in streams:
        with suppress(ValueError):  # The program may have closed it.
            stream.flush()
    sys.set_int_max_str_digits(0)
    return json.dumps(crash or read_result(stdout(), lines))
