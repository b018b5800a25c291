"""The parent of a submission that has no namespaces. It does by hand what they would have done.

It answers the calls that the filter holds up, counts tasks and files, and ends every descendant.
"""

import errno
import os
import select
import signal
import socket
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NoReturn

import psutil

from grader.classroom.inside import syscalls
from grader.classroom.inside.confinement import MOST_FILES, end_descendants
from grader.classroom.inside.loopback import Loopback
from grader.classroom.inside.notifications import HeldCall
from grader.classroom.protocol import MIB, Limits
from grader.stopwatch import family

_TICK = 0.1
_NAMES = {syscalls.number(name): name for name in (*syscalls.NETWORK, *syscalls.SIGNALS)}


def supervise(submission: int, line: socket.socket, scratch: str, limits: Limits) -> NoReturn:
    """`line` leads to the submission, which hands its end over to the teacher's process."""
    try:
        _watch(submission, line, scratch, limits)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(submission, signal.SIGKILL)
        os.kill(submission, signal.SIGKILL)
        os.waitpid(submission, 0)
        end_descendants()
    # To hang up before being told to would say that the supervisor had died first.
    with line, suppress(OSError):
        line.recv(1)
    os._exit(0)


def _watch(submission: int, line: socket.socket, scratch: str, limits: Limits) -> None:
    """Until the submission ends or passes a limit, or the teacher's process hangs up."""
    listeners = socket.recv_fds(line, 1, 1)[1]
    if not listeners:  # It could not lock itself, and has said why.
        return
    poll, loopback = select.poll(), Loopback()
    for watched in (listeners[0], os.pidfd_open(submission), line.fileno()):
        poll.register(watched, select.POLLIN)
    due = time.monotonic() + _TICK
    while True:
        for event in poll.poll(_TICK * 1000):
            if event != (listeners[0], select.POLLIN):
                return
            with suppress(FileNotFoundError):  # The caller has died.
                _answer(HeldCall(listeners[0]), loopback, submission)
        if time.monotonic() >= due:
            if _over_a_limit(family(psutil.Process(submission)), scratch, limits):
                return
            due = time.monotonic() + _TICK


def _answer(call: HeldCall, loopback: Loopback, submission: int) -> None:
    try:
        match _NAMES[call.number]:
            case "bind":
                new = loopback.bind(*call.address())
            case "listen" if loopback.is_listening(call.inode()):
                return call.finish()
            case "listen":
                new = loopback.listen(call.inode())
            case "connect":
                new = loopback.connect(*call.address())
            case _ if _is_its_own(call.subject, submission):
                return call.let_through()
            case _:
                return call.finish(errno.ESRCH)
        with new:
            call.replace_socket(new)
    except OSError as error:
        return call.finish(error.errno or errno.ETIMEDOUT)
    return call.finish()


def _is_its_own(target: int, submission: int) -> bool:
    """As `kill` reads it. It has a session of its own, so its groups hold nobody else."""
    return abs(target) in (0, *(each.pid for each in family(psutil.Process(submission))))


def _over_a_limit(processes: list[psutil.Process], scratch: str, limits: Limits) -> bool:
    tasks = 0
    sizes: dict[int, int] = {}
    for process in processes:
        with suppress(OSError, psutil.Error):
            tasks += process.num_threads()
            sizes |= {file.st_ino: file.st_blocks for file in _deleted_but_open(process.pid)}
    try:
        for count, file in enumerate(_files_in(scratch), 1):
            sizes[file.st_ino] = file.st_blocks
            if count > MOST_FILES:
                return True
    except OSError:  # Nested too deep to be measured.
        return True
    return tasks > limits.tasks or sum(sizes.values()) * 512 > limits.disk_mib * MIB


def _files_in(scratch: str) -> Iterator[os.stat_result]:
    folders = [scratch]
    while folders:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                yield entry.stat(follow_symlinks=False)


def _deleted_but_open(pid: int) -> Iterator[os.stat_result]:
    with os.scandir(f"/proc/{pid}/fd") as descriptors:
        for descriptor in descriptors:
            file = descriptor.stat()
            if stat.S_ISREG(file.st_mode) and not file.st_nlink:
                yield file
