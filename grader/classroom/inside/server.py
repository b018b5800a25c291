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
from functools import partial
from typing import NoReturn

from grader.classroom.inside import choice, linux, warmup, worker
from grader.classroom.inside.briefing import MODEL_SERVER, Briefing
from grader.classroom.inside.confinement import end_descendants, reap, retire
from grader.errors import CourseError

Become = Callable[[socket.socket, str], NoReturn]


def main() -> NoReturn:
    gc.disable()
    briefing = Briefing.load()
    channel = socket.socket(fileno=os.dup(0))
    try:
        mode, kind = choice.choose(briefing)
    except CourseError as error:
        channel.send(json.dumps({"refusal": str(error)}).encode())
        retire()
    channel.send(json.dumps({"mode": mode}).encode())
    warmup.common(briefing.collection)
    _serve(channel, os.fork, partial(_branch, briefing, kind))
    retire()


def _serve(channel: socket.socket, fork: Callable[[], int], child: Become) -> None:
    """Until the teacher's process finishes, or dies."""
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    # The collector would write to every shared page, and the child would have to copy them all.
    gc.freeze()
    while True:
        message, sockets, _, _ = socket.recv_fds(channel, 4096, 1)
        reap(os.WNOHANG)
        if not message:
            return
        if not fork():
            channel.close()
            _become(child, socket.socket(fileno=sockets[0]), json.loads(message))
        os.close(sockets[0])


def _become(child: Become, channel: socket.socket, request: str) -> NoReturn:
    try:
        child(channel, request)
    except BaseException:
        sys.excepthook(*sys.exc_info())
    os._exit(1)


def _branch(briefing: Briefing, kind: choice.Kind, channel: socket.socket, name: str) -> NoReturn:
    if name == MODEL_SERVER:
        warmup.model()
        warmup.first_paper(briefing.collection)
        _serve(channel, os.fork, partial(_branch, briefing, kind))
        retire()
    stage = warmup.lesson(briefing.collection, name)
    confinement = kind(briefing, channel)
    linux.adopt_orphans()

    def submission(channel: socket.socket, folder: str) -> NoReturn:
        scratch = confinement.lock(channel, folder)
        worker.run(stage, channel.fileno(), channel.fileno(), scratch)

    _serve(channel, confinement.fork, submission)
    end_descendants()
    retire()
