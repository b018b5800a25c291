"""What every way of holding a submission has in common. By itself, it confines nothing."""

import os
import resource
import signal
import socket
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import psutil

from grader.classroom.inside import linux
from grader.classroom.inside.briefing import Briefing
from grader.classroom.protocol import MIB
from grader.stopwatch import family

MOST_FILES = 4096


class Confinement:
    """Made once a lesson, in its server. `channel` must end up open in one process alone."""

    def __init__(self, briefing: Briefing, channel: socket.socket) -> None:
        self.limits = briefing.limits

    def fork(self) -> int:
        return os.fork()

    def lock(self, channel: socket.socket, folder: str) -> str:
        """Called by the child, before it is told anything. Returns its scratch folder."""
        self.limit_memory()
        self.lead_a_family()
        greet(channel)
        return folder

    def lead_a_family(self) -> None:
        """Whatever it starts stays among its descendants, where the watchdog looks."""
        os.setsid()
        linux.adopt_orphans()
        linux.die_with_parent()

    def limit_memory(self) -> None:
        """On top of the preloaded libraries. It stops an allocation before the watchdog could."""
        pages = int(Path("/proc/self/statm").read_bytes().split()[0])
        lower(resource.RLIMIT_AS, pages * resource.getpagesize() + self.limits.memory_mib * MIB)
        lower(resource.RLIMIT_CORE, 0)

    def limit_files(self) -> None:
        lower(resource.RLIMIT_FSIZE, self.limits.disk_mib * MIB)
        lower(resource.RLIMIT_NOFILE, 256)


def greet(channel: socket.socket, *lines: socket.socket) -> None:
    """The kernel tells the other end which process sent this."""
    socket.send_fds(channel, [b"\n"], [line.fileno() for line in lines])
    channel.set_inheritable(False)


def lower(kind: int, most: int) -> None:
    ceiling = resource.getrlimit(kind)[1]
    most = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
    resource.setrlimit(kind, (most, most))


def reap(options: int) -> bool:
    """Returns whether any child is left."""
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass
        return True
    return False


def retire() -> NoReturn:
    reap(0)
    os._exit(0)


def end_descendants() -> None:
    """The caller adopts orphans, so once it has no child it has no descendant."""
    while reap(os.WNOHANG):
        for process in family(psutil.Process())[1:]:
            with suppress(OSError, psutil.Error):
                # A group dies at a stroke, however fast its members fork.
                if (group := os.getpgid(process.pid)) not in (0, os.getpgrp()):
                    os.killpg(group, signal.SIGKILL)
                process.kill()
