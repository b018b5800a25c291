"""A private loopback with no network namespace: a submission reaches only the servers it started.

Landlock filters by port and not by address, so a port opened with it would be open on every host.
Here the submission never binds, listens or connects. Its supervisor does, on a new socket, which
then takes the place of the submission's.
"""

import errno
import ipaddress
import os
import socket

_HERE = "127.0.0.1"
_MOST_PORTS = 512
_SECONDS_TO_CONNECT = 1


class Loopback:
    """Each call returns a new socket, for the caller to close, or raises as the kernel would."""

    def __init__(self) -> None:
        # By inode. They stay bound to the end, so that no other program is given their ports.
        self._bound: dict[int, socket.socket] = {}
        self._listening: set[int] = set()
        # From the port that was asked for to the real one: two submissions may both want 8000.
        self._ports: dict[int, int] = {}

    def bind(self, host: str, port: int) -> socket.socket:
        if not _is_here(host):
            raise OSError(errno.EADDRNOTAVAIL, host)
        if len(self._bound) >= _MOST_PORTS:
            raise OSError(errno.EADDRINUSE, host)
        holder = socket.socket()
        holder.bind((_HERE, 0))
        # Only now, or the kernel could have picked a port that another submission holds.
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        self._bound[_inode(holder)] = holder
        real = holder.getsockname()[1]
        self._ports |= {port or real: real, real: real}
        return holder.dup()

    def listen(self, inode: int) -> socket.socket:
        """A second socket on the port, so that closing it stops the listening."""
        if inode not in self._bound:
            raise OSError(errno.EDESTADDRREQ, "")
        address = self._bound[inode].getsockname()
        listener = socket.create_server(address, backlog=socket.SOMAXCONN, reuse_port=True)
        self._listening.add(_inode(listener))
        return listener

    def is_listening(self, inode: int) -> bool:
        return inode in self._listening

    def connect(self, host: str, port: int) -> socket.socket:
        if not _is_here(host):
            raise OSError(errno.ENETUNREACH, host)
        if port not in self._ports:
            raise OSError(errno.ECONNREFUSED, host)
        return socket.create_connection((_HERE, self._ports[port]), _SECONDS_TO_CONNECT)


def _is_here(host: str) -> bool:
    address = ipaddress.IPv4Address(host)
    return address.is_loopback or address.is_unspecified


def _inode(handle: socket.socket) -> int:
    return os.fstat(handle.fileno()).st_ino
