"""Choosing the strongest confinement that this machine allows, by trying it out.

No setting tells: Docker denies `unshare`, Ubuntu 24.04 allows it and denies `mount`, and Colab
denies only the mounting of /proc.
"""

import os
import socket
import tempfile
from collections.abc import Callable

import landlockpy

from grader.classroom.inside import linux
from grader.classroom.inside.briefing import Briefing
from grader.classroom.inside.confinement import Confinement, retire
from grader.classroom.inside.namespaces import Namespaces
from grader.errors import CourseError

Kind = Callable[[Briefing, socket.socket], Confinement]
_WORKED = b"\nworked"


def choose(briefing: Briefing) -> tuple[str, Kind]:
    """With its name in the docs. The error says why there is none."""
    if not briefing.confined:
        return "nenhum", Confinement
    try:
        landlockpy.abi_version()  # It also loads libc, while that is easy to find.
    except OSError:
        raise CourseError("o Landlock está desligado ou falta neste kernel") from None
    if not _trouble(Namespaces, briefing):
        return "namespaces", Namespaces
    try:
        from grader.classroom.inside.supervised import Supervised
    except RuntimeError:  # How pyseccomp says it.
        raise CourseError("não há namespaces, e falta instalar o pacote libseccomp2") from None
    if trouble := _trouble(Supervised, briefing):
        raise CourseError(f"não há namespaces, e o seccomp falhou: {trouble}")
    return "seccomp", Supervised


def _trouble(kind: Kind, briefing: Briefing) -> str:
    ours, theirs = socket.socketpair()
    with ours, tempfile.TemporaryDirectory() as folder:
        if not (child := os.fork()):
            try:
                _try_out(kind(briefing, theirs), theirs, folder)
            except Exception as error:
                theirs.sendall(str(error).encode(errors="replace"))
            finally:
                retire()
        theirs.close()
        # A supervisor goes on only while the line that comes with the greeting is open.
        said, lines, _, _ = socket.recv_fds(ours, 1, 1)
        said += b"".join(iter(lambda: ours.recv(4096), b""))
        for line in lines:
            os.close(line)
        os.waitpid(child, 0)
    return "" if said == _WORKED else said.decode().strip() or "o processo terminou"


def _try_out(confinement: Confinement, channel: socket.socket, folder: str) -> None:
    if confinement.fork():
        channel.close()
        return
    confinement.lock(channel, folder)
    # What failed later on would pass for the student's mistake.
    for module in (os, linux, landlockpy):
        if not os.access(str(module.__file__), os.R_OK):
            raise PermissionError(f"sem permissão para ler {module.__file__}")
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket() as client:
        client.connect(server.getsockname())
    channel.sendall(_WORKED.strip())
