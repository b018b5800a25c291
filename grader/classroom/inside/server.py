"""The processes that import once and fork many times. They never see a submission or a grade.

They form a tree: the libraries that every lesson uses, then the model's, then one lesson's, then a
submission. So the state that a submission starts from depends on its lesson and on nothing else.
A request is a string in JSON with a socket attached, on which the new process goes on.
"""

import gc
import json
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NoReturn

import psutil

from grader.classroom.inside import jail, linux, warmup, worker
from grader.classroom.inside.briefing import Briefing
from grader.classroom.visible import visible_paths
from grader.stopwatch import family

Become = Callable[[socket.socket, str], NoReturn]


def main() -> NoReturn:
    gc.disable()
    briefing = Briefing.load()
    warmup.common()
    _serve(socket.socket(fileno=os.dup(0)), os.fork, partial(_branch, briefing))
    _retire()


def _serve(channel: socket.socket, fork: Callable[[], int], child: Become) -> None:
    """Until the teacher's process finishes, or dies."""
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    # The collector would write to every shared page, and the child would have to copy them all.
    gc.freeze()
    while True:
        message, sockets, _, _ = socket.recv_fds(channel, 4096, 1)
        _reap(os.WNOHANG)
        if not message:
            return
        if not fork():
            channel.close()
            _become(child, socket.socket(fileno=sockets[0]), json.loads(message))
        os.close(sockets[0])


def _retire() -> NoReturn:
    _reap(0)
    os._exit(0)


def _become(child: Become, channel: socket.socket, request: str) -> NoReturn:
    try:
        child(channel, request)
    except BaseException:
        sys.excepthook(*sys.exc_info())
    os._exit(1)


def _reap(options: int) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass


def _go_on_in_a_child(channel: socket.socket) -> None:
    if os.fork():
        channel.close()
        _retire()


def _branch(briefing: Briefing, channel: socket.socket, name: str) -> NoReturn:
    if name == "model":
        warmup.model()
        _serve(channel, os.fork, partial(_branch, briefing))
        _retire()
    stage = warmup.lesson(name)
    limits = briefing.limits
    cage = None
    if briefing.confined:
        _go_on_in_a_child(channel)  # Warming up may have left threads, which a fork sheds.
        jail.enter_namespaces()
        _go_on_in_a_child(channel)
        cage = jail.Jail(visible_paths(briefing.collection))

    def submission(channel: socket.socket, folder: str) -> NoReturn:
        jail.limit_memory(limits)
        if cage:
            cage.lock(limits)
        else:
            os.setsid()
            linux.adopt_orphans()
            linux.die_with_parent()
        channel.send(b"\n")  # The kernel tells the other end which process sent this.
        channel.set_inheritable(False)
        scratch = jail.SCRATCH if cage else folder
        worker.run(stage, channel.fileno(), channel.fileno(), scratch)

    _serve(channel, cage.fork if cage else os.fork, submission)
    for process in family(psutil.Process())[1:]:
        with suppress(psutil.Error):
            process.kill()
    _retire()
