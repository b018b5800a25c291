"""Answering, from outside, the system calls that a seccomp filter holds up: seccomp_unotify(2)."""

import errno
import fcntl
import os
import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path

_RECEIVE, _SEND, _ADD_DESCRIPTOR = 0xC0502100, 0xC0182101, 0x40182103
_CALL = struct.Struct("QI4xi12x6Q")
_CONTINUE = _AT_THIS_NUMBER = 1


class HeldCall:
    """A thread is waiting in this call. If it dies or is interrupted, methods raise OSError."""

    def __init__(self, listener: int) -> None:
        self._listener = listener
        received = fcntl.ioctl(listener, _RECEIVE, bytes(_CALL.size))
        self._id, self._thread, self.number, *self._arguments = _CALL.unpack(received)
        # A descriptor or a process id. The kernel too reads only the lower half.
        self.subject: int = struct.unpack("<i4x", struct.pack("<Q", self._arguments[0]))[0]

    def address(self) -> tuple[str, int]:
        """That of a `bind` or a `connect`."""
        with open(f"/proc/{self._thread}/mem", "rb", buffering=0) as memory:
            raw = os.pread(memory.fileno(), 8, min(self._arguments[1], sys.maxsize))
        if len(raw) < 8 or int.from_bytes(raw[:2], sys.byteorder) != socket.AF_INET:
            raise OSError(errno.EAFNOSUPPORT, "")
        return socket.inet_ntoa(raw[4:]), int.from_bytes(raw[2:4])

    def inode(self) -> int:
        return os.stat(f"/proc/{self._thread}/fd/{self.subject}").st_ino

    def replace_socket(self, new: socket.socket) -> None:
        details = Path(f"/proc/{self._thread}/fdinfo/{self.subject}").read_bytes().split()
        flags = int(details[details.index(b"flags:") + 1], 8)
        new.setblocking(not flags & os.O_NONBLOCK)
        order = self._id, _AT_THIS_NUMBER, new.fileno(), self.subject, flags & os.O_CLOEXEC
        fcntl.ioctl(self._listener, _ADD_DESCRIPTOR, struct.pack("Q4I", *order))

    def finish(self, error: int = 0) -> None:
        self._send(-error, 0)

    def let_through(self) -> None:
        """Safe only on the strength of a register: memory could change before the kernel reads."""
        self._send(0, _CONTINUE)

    def _send(self, error: int, flags: int) -> None:
        with suppress(FileNotFoundError):
            fcntl.ioctl(self._listener, _SEND, struct.pack("QqiI", self._id, 0, error, flags))
