"""Starting the process that runs a submission: forked and confined on Linux, or spawned."""

import json
import os
import shutil
import signal
import site
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import psutil

import grader
from grader.classroom.course_cells import uses_a_model
from grader.classroom.protocol import FOLDER_VARIABLES, Limits
from grader.errors import CourseError
from grader.settings import RECORDED
from grader.stopwatch import family

_NEEDED_BY_THE_SYSTEM = ("SYSTEMROOT", "COMSPEC", "PATHEXT", "LD_LIBRARY_PATH")
_WAYS_FORWARD = """\
Os notebooks são programas escritos por outras pessoas, e sem isolamento não os executo. Você pode:
  1. corrigir em uma máquina descartável do Colab, com o notebook docs/corrigir_no_colab.ipynb;
  2. usar um Linux 5.13 ou mais novo, com Landlock e namespaces de usuário liberados;
  3. repetir com --sem-isolamento, se confia nas entregas: elas terão acesso aos seus arquivos."""


def can_fork() -> bool:
    return sys.platform == "linux" and hasattr(os, "fork")


def unavailable(reason: str) -> CourseError:
    return CourseError(f"Não consigo isolar as entregas nesta máquina ({reason}).\n{_WAYS_FORWARD}")


@dataclass(frozen=True)
class Child:
    process: psutil.Process
    jobs: IO[bytes]
    events: IO[bytes]
    confined: bool

    def kill(self) -> None:
        if not self.confined:
            _kill_all(self.process)
        # Confined, it is the first process of its namespace, and the kernel kills the others.
        with suppress(psutil.Error):
            self.process.kill()


def _kill_all(leader: psutil.Process) -> None:
    for process in family(leader):
        with suppress(psutil.Error):
            process.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(leader.pid, signal.SIGKILL)


class Launcher:
    """Safe to use from several threads."""

    def __init__(self, limits: Limits, confined: bool) -> None:
        if confined and not can_fork():
            raise unavailable("o isolamento só existe no Linux")
        self._limits = limits
        self._confined = confined
        self._home = tempfile.mkdtemp(prefix="grader-")
        self._log = Path(self._home, "erros.txt")
        self._servers: dict[str, socket.socket] = {}
        self._lock = threading.Lock()
        self._root: subprocess.Popen[bytes] | None = None
        if can_fork():
            self._servers["root"], theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                self._root = self._python("server", [], theirs.fileno(), subprocess.DEVNULL)

    def close(self) -> None:
        for server in self._servers.values():
            server.close()
        if self._root:
            if len(self._servers) == 1:  # Nothing was asked of it, and it may be still importing.
                self._root.kill()
            self._root.wait()
        shutil.rmtree(self._home, ignore_errors=True)

    @contextmanager
    def started(self, lesson: str) -> Iterator[Child]:
        """A process that is waiting for its job. Nothing of it is left afterwards."""
        with ExitStack() as stack:
            scratch = ""
            if not self._confined:
                folder = tempfile.TemporaryDirectory(dir=self._home, ignore_cleanup_errors=True)
                scratch = stack.enter_context(folder)
            try:
                child = (self._forked if self._root else self._spawned)(lesson, scratch, stack)
            except (OSError, psutil.Error):
                raise self._failure() from None
            stack.callback(child.kill)
            yield child

    def _forked(self, lesson: str, scratch: str, stack: ExitStack) -> Child:
        channel = _ask(self._server_of(lesson), {"scratch": scratch}, socket.SOCK_STREAM)
        stack.enter_context(channel)
        greeting, credentials, _, _ = channel.recvmsg(1, socket.CMSG_SPACE(12))
        if not greeting:
            raise ConnectionError
        process = psutil.Process(struct.unpack("3i", credentials[0][2])[0])
        stack.enter_context(
            suppress(BrokenPipeError)
        )  # Closing it flushes, to one who may be dead.
        jobs = stack.enter_context(channel.makefile("wb"))
        return Child(process, jobs, stack.enter_context(channel.makefile("rb")), self._confined)

    def _server_of(self, lesson: str) -> socket.socket:
        parent = "model" if uses_a_model(lesson) else "root"
        request = {"lesson": lesson, "limits": vars(self._limits), "confined": self._confined}
        with self._lock:
            for name, above, message in ((parent, "root", {}), (lesson, parent, request)):
                if name not in self._servers:
                    self._servers[name] = _ask(self._servers[above], message, socket.SOCK_SEQPACKET)
            return self._servers[lesson]

    def _spawned(self, lesson: str, scratch: str, stack: ExitStack) -> Child:
        popen = self._python("spawned", [lesson, scratch], subprocess.PIPE, subprocess.PIPE)
        stack.enter_context(popen)
        assert popen.stdin and popen.stdout
        if not popen.stdout.readline():
            raise ConnectionError
        return Child(psutil.Process(popen.pid), popen.stdin, popen.stdout, confined=False)

    def _python(
        self, module: str, arguments: list[str], stdin: int, stdout: int
    ) -> subprocess.Popen[bytes]:
        # -P and the late place on the path keep a stray `json.py` from being imported unconfined.
        start = (
            f"import sys; sys.path.append({str(Path(grader.__file__).parents[1])!a}); "
            f"from grader.classroom.inside.{module} import main; main()"
        )
        with self._log.open("ab") as log:
            return subprocess.Popen(
                [sys.executable, "-P", "-c", start, *arguments],
                stdin=stdin,
                stdout=stdout,
                stderr=log,
                cwd=self._home,
                env=_environment(self._home),
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )

    def _failure(self) -> CourseError:
        lines = self._log.read_text(encoding="utf-8", errors="replace").splitlines()
        reason = lines[-1] if lines else "o processo terminou sem explicação"
        if self._confined:
            return unavailable(reason)
        return CourseError(f"Não consegui preparar a correção ({reason}). Reinstale o curso.")


def _ask(server: socket.socket, request: object, kind: int) -> socket.socket:
    """Have the server fork, and return the line to the new process."""
    ours, theirs = socket.socketpair(type=kind)
    with theirs:
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
        socket.send_fds(server, [json.dumps(request).encode()], [theirs.fileno()])
    return ours


def _environment(home: str) -> dict[str, str]:
    """Built from nothing, because a fork inherits it, and the teacher's may hold keys."""
    # Windows finds its libraries, as well as its programs, through the path.
    programs = os.get_exec_path() if sys.platform == "win32" else [os.defpath]
    user_site = {"PYTHONUSERBASE": site.getuserbase()} if site.ENABLE_USER_SITE else {}
    return {
        **{name: os.environ[name] for name in _NEEDED_BY_THE_SYSTEM if name in os.environ},
        **dict.fromkeys(FOLDER_VARIABLES, home),
        **user_site,
        "PATH": os.pathsep.join([os.path.dirname(sys.executable), *programs]),
        "GRADER_MODELO": RECORDED,
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "agg",
        "PIP_NO_INDEX": "1",
        "UV_OFFLINE": "1",
        # Each arena and each BLAS thread reserves address space, which is what the limit counts.
        "MALLOC_ARENA_MAX": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }
