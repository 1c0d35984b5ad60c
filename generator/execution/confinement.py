"""What a program may touch on Linux: Landlock rules for files, and a system call filter for sockets.

The builder writes the rules here, and the fork server's child takes them on before it reads the program.
"""

import ctypes
import errno
import os
import platform
import struct
from collections.abc import Iterable
from pathlib import Path

from generator.execution.interpreter import Interpreter

_SYS_CREATE_RULESET, _SYS_ADD_RULE = 444, 445
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _MAKE_CHAR, _MAKE_BLOCK, _TRUNCATE = 1, 2, 4, 8, 1 << 6, 1 << 11, 1 << 14
_FILE_RIGHTS_BY_ABI = {1: 13, 2: 14, 3: 15, 4: 15}  # How many bits each version knows; later ones know 16 or more.
_TCP, _SIGNALS_AND_ABSTRACT_SOCKETS = 0b11, 0b11

_SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share/zoneinfo"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/mime.types", "/dev/urandom", "/dev/zero"),
)
# Audit architecture and the number of socket(2).
_MACHINES = {"x86_64": (0xC000003E, 41), "aarch64": (0xC00000B7, 198)}
_SYS_IO_URING_SETUP = 425


class UnavailableError(Exception):
    pass


class Confinement:
    def __init__(self, interpreter: Interpreter, private: Iterable[Path]) -> None:
        """Raises UnavailableError if the kernel cannot do it, or if a `private` folder would stay readable."""
        self._syscall = ctypes.CDLL(None, use_errno=True).syscall
        if (abi := self._syscall(_SYS_CREATE_RULESET, None, 0, 1)) < 1:
            raise UnavailableError("this kernel does not offer Landlock")
        self.syscall_filter = _socket_filter()
        if abi < 4 and not self.syscall_filter:
            raise UnavailableError("this kernel's Landlock cannot close the network")
        readable = {os.path.realpath(path) for path in (*_SYSTEM, *interpreter.libraries, interpreter.executable)}
        for folder in private:
            for path in readable:
                if folder.resolve().is_relative_to(path):
                    raise UnavailableError(f"{folder} lies within {path}, which programs must be able to read")

        self._all = (1 << _FILE_RIGHTS_BY_ABI.get(abi, 16)) - 1
        self._attributes = struct.pack("QQQ", self._all, _TCP * (abi >= 4), _SIGNALS_AND_ABSTRACT_SOCKETS * (abi >= 6))
        rights = {
            path: _EXECUTE | _READ_FILE | _READ_DIR * os.path.isdir(path)
            for path in readable
            if os.path.exists(path) and not any(path.startswith(other + "/") for other in readable)
        }
        rights["/dev/null"] = (_READ_FILE | _WRITE_FILE | _TRUNCATE) & self._all
        self._shared = {os.open(path, os.O_PATH): allowed for path, allowed in rights.items()}

    def ruleset(self, scratch: str) -> int:
        """A descriptor for the rules of one program. The caller closes it."""
        ruleset = self._call(_SYS_CREATE_RULESET, self._attributes, len(self._attributes), 0)
        folder = os.open(scratch, os.O_PATH)
        try:
            for descriptor, allowed in (*self._shared.items(), (folder, self._all & ~(_MAKE_CHAR | _MAKE_BLOCK))):
                self._call(_SYS_ADD_RULE, ruleset, 1, struct.pack("=Qi", allowed, descriptor), 0)
        finally:
            os.close(folder)
        return ruleset

    def close(self) -> None:
        while self._shared:
            os.close(self._shared.popitem()[0])

    def _call(self, *arguments: int | bytes) -> int:
        if (result := int(self._syscall(*arguments))) < 0:
            raise OSError(ctypes.get_errno(), f"Landlock: {os.strerror(ctypes.get_errno())}")
        return result


def _socket_filter() -> bytes:
    """A seccomp program that refuses socket(2), and io_uring, which could make one.

    Landlock alone stops plain TCP, but not UDP or the Unix sockets of services. socketpair(2), for asyncio, stays.
    """
    if platform.machine() not in _MACHINES or struct.calcsize("P") != 8:
        return b""
    architecture, sys_socket = _MACHINES[platform.machine()]
    load, jump_if_equal, jump_if_at_least, answer = 0x20, 0x15, 0x35, 0x06
    instructions = [
        (load, 0, 0, 4),  # The architecture: calls made in another one's numbering are refused.
        (jump_if_equal, 0, 5, architecture),
        (load, 0, 0, 0),  # The call's number.
        (jump_if_at_least, 3, 0, 0x40000000),  # x32
        (jump_if_equal, 2, 0, sys_socket),
        (jump_if_equal, 1, 0, _SYS_IO_URING_SETUP),
        (answer, 0, 0, 0x7FFF0000),  # Allow.
        (answer, 0, 0, 0x00050000 | errno.EACCES),
    ]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in instructions)
