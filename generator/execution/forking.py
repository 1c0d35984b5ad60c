"""The Linux launcher: the builder's side of the fork server."""

import os
import select
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from generator.config import Limits
from generator.execution.confinement import Confinement
from generator.execution.interpreter import Interpreter
from generator.execution.process import MEGABYTE, Breach, Exit, environment, time_allowed

_SERVER = Path(__file__).with_name("forkserver.py")


class ForkingLauncher:
    def __init__(
        self, interpreter: Interpreter, limits: Limits, hash_seed: int, confinement: Confinement | None
    ) -> None:
        self._limits = limits
        self._confinement = confinement
        self._control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            syscall_filter = confinement.syscall_filter.hex() if confinement else ""
            self._server = subprocess.Popen(
                [interpreter.executable, _SERVER, str(theirs.fileno()), str(limits.memory_mb), syscall_filter],
                env=environment(interpreter, hash_seed),
                cwd="/",
                stdin=subprocess.DEVNULL,
                # Pipes, like a program's own, because the children keep the server's stream objects.
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C is for the builder; the server then sees its socket close.
            )

    def launch(self, scratch: str) -> Exit:
        stdout, stdout_end = os.pipe()
        stderr, stderr_end = os.pipe()
        theirs = [stdout_end, stderr_end]
        try:
            try:
                if self._confinement:
                    theirs.append(self._confinement.ruleset(scratch))
                socket.send_fds(self._control, [os.fsencode(scratch)], theirs)
            finally:
                for descriptor in theirs:
                    os.close(descriptor)
            return self._collect(stdout, stderr)
        finally:
            os.close(stdout)
            os.close(stderr)

    def interrupt(self) -> None:
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._control.close()
        self._server.communicate()

    def _collect(self, stdout: int, stderr: int) -> Exit:
        """Read until the server reports the exit, which it does once every process of the program is gone."""
        streams = {stdout: bytearray(), stderr: bytearray()}
        poller = select.poll()
        waiting = {stdout, stderr, self._control.fileno()}
        for descriptor in waiting:
            poller.register(descriptor, select.POLLIN)
        started, allowed = time.monotonic(), self._limits.seconds
        room = self._limits.output_mb * MEGABYTE
        breach: Breach | None = None
        code = 0
        while waiting:
            timeout = None if breach else max(0, started + allowed - time.monotonic()) * 1000
            for descriptor, _ in poller.poll(timeout):
                data = os.read(descriptor, 65536)
                if descriptor not in streams:
                    if not data:
                        raise OSError(0, "the process that starts programs has ended")
                    code, data = int(data), b""
                elif room >= 0:
                    streams[descriptor] += data
                    room -= len(data)
                if not data:
                    poller.unregister(descriptor)
                    waiting.remove(descriptor)
            if not breach:
                if (elapsed := time.monotonic() - started) >= allowed:
                    allowed = time_allowed(self._limits, bytes(streams[stderr]))
                if breach := "output" if room < 0 else "time" if waiting and elapsed >= allowed else None:
                    self._control.send(b"stop")
        return Exit(code, bytes(streams[stdout]), bytes(streams[stderr]), breach)
