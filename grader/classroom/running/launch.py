"""Starting the process that runs a submission: forked and confined on Linux, or spawned."""

import json
import os
import select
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
from grader.classroom.inside.briefing import MODEL_SERVER, Briefing
from grader.classroom.protocol import FOLDER_VARIABLES, Limits
from grader.engine.collection import Collection
from grader.errors import CourseError
from grader.settings import RECORDED
from grader.stopwatch import family

_NEEDED_BY_THE_SYSTEM = ("SYSTEMROOT", "COMSPEC", "PATHEXT", "LD_LIBRARY_PATH")
_MOST_ATTEMPTS = 4
_SECONDS_TO_CLEAN_UP = 10
_WAYS_FORWARD = """\
Os notebooks são programas escritos por outras pessoas, e sem isolamento não os executo. Você pode:
  1. corrigir em uma máquina descartável do Colab, com o notebook docs/corrigir_no_colab.ipynb;
  2. usar um Linux 5.13 ou mais novo, com Landlock (no Windows, o WSL: veja docs/isolamento.md);
  3. repetir com --sem-isolamento, se confia nas entregas: elas terão acesso aos seus arquivos."""


class CannotConfine(CourseError):
    def __init__(self, reason: str) -> None:
        super().__init__(
            f"Não consigo isolar as entregas nesta máquina ({reason}).\n{_WAYS_FORWARD}"
        )
        self.reason = reason


def can_fork() -> bool:
    return sys.platform == "linux" and hasattr(os, "fork")


@dataclass
class Child:
    process: psutil.Process
    jobs: IO[bytes]
    events: IO[bytes]
    confined: bool
    # The line to the process that forked it, which hangs up before its death reaches the child.
    parent: socket.socket | None = None
    _orphaned: bool = False

    def orphaned(self) -> bool:
        """Whether its server died under it. Then its own death is no fault of the notebook."""
        parent = self.parent
        return self._orphaned if parent is None else _hung_up(parent)

    def release(self) -> None:
        """Kills it, and keeps the answer of `orphaned` for after the lines are closed."""
        self._orphaned, self.parent = self.orphaned(), None
        self.kill()

    def kill(self) -> None:
        if not self.confined:
            _kill_all(self.process)
        # Confined, the others are killed by its supervisor or, in a namespace, by the kernel.
        with suppress(psutil.Error):
            self.process.kill()


def _hung_up(line: socket.socket) -> bool:
    poll = select.poll()
    poll.register(line, select.POLLHUP)
    return bool(poll.poll(0))


def _kill_all(leader: psutil.Process) -> None:
    for process in family(leader):
        with suppress(psutil.Error):
            process.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(leader.pid, signal.SIGKILL)


class Launcher:
    """Safe to use from several threads. A server that has died is started again when needed."""

    def __init__(self, limits: Limits, confined: bool, collection: Collection) -> None:
        if confined and not can_fork():
            raise CannotConfine("o isolamento só existe no Linux")
        self._collection = collection
        self._confined = confined
        self._home = tempfile.mkdtemp(prefix="grader-")
        self._log = Path(self._home, "erros.txt")
        Briefing(collection, limits, confined).save(self._home)
        self._servers: dict[tuple[str, ...], socket.socket] = {}
        # Those of dead servers too, about which a running child may ask.
        self._lines: list[socket.socket] = []
        self._roots: list[subprocess.Popen[bytes]] = []
        self._verdicts: dict[socket.socket, dict[str, str]] = {}
        self._lock = threading.Lock()
        if can_fork():
            self._server(())

    def close(self) -> None:
        for line in self._lines:
            line.close()
        for root in self._roots:
            if len(self._lines) == 1:  # Nothing was asked of it, and it may be still importing.
                root.kill()
            root.wait()
        _remove(self._home)

    def retire(self, lesson: str) -> None:
        """Ends the server of a lesson that has no submission left."""
        with self._lock:
            for branch in ((lesson,), (MODEL_SERVER, lesson)):
                if line := self._servers.pop(branch, None):
                    line.close()

    def mode(self) -> str:
        """How it confines, by the name in docs/isolamento.md. It waits until that is known."""
        try:
            with self._lock:
                return self._mode_of(self._server(()))
        except OSError:
            raise self._failure() from None

    def _mode_of(self, root: socket.socket) -> str:
        if root not in self._verdicts:
            if not (message := root.recv(4096)):
                raise ConnectionError
            self._verdicts[root] = json.loads(message)
        if reason := self._verdicts[root].get("refusal"):
            raise CannotConfine(reason)
        return self._verdicts[root]["mode"]

    @contextmanager
    def started(self, lesson: str) -> Iterator[Child]:
        """A process that is waiting for its job. Nothing of it is left afterwards."""
        for _ in range(_MOST_ATTEMPTS):
            with ExitStack() as stack:
                scratch = tempfile.mkdtemp(dir=self._home)
                stack.callback(_remove, scratch)
                try:
                    child = (self._forked if self._roots else self._spawned)(lesson, scratch, stack)
                except (OSError, psutil.Error):
                    continue
                stack.callback(child.release)
                yield child
                return
        raise self._failure()

    def _forked(self, lesson: str, scratch: str, stack: ExitStack) -> Child:
        with self._lock:
            with_model = uses_a_model(self._collection.part(lesson), lesson)
            server = self._server((MODEL_SERVER, lesson) if with_model else (lesson,))
        channel = stack.enter_context(_ask(server, scratch, socket.SOCK_STREAM))
        greeting, attached, _, _ = channel.recvmsg(1, socket.CMSG_SPACE(12) + socket.CMSG_SPACE(4))
        if not greeting:
            raise ConnectionError
        facts = {kind: struct.unpack_from("i", data)[0] for _, kind, data in attached}
        if socket.SCM_RIGHTS in facts:  # A supervisor stands between the server and the child.
            server = socket.socket(fileno=facts[socket.SCM_RIGHTS])
            stack.callback(_dismiss, server)
        process = psutil.Process(facts[socket.SCM_CREDENTIALS])
        # Closing it flushes, to one who may be dead.
        stack.enter_context(suppress(BrokenPipeError))
        jobs = stack.enter_context(channel.makefile("wb"))
        events = stack.enter_context(channel.makefile("rb"))
        return Child(process, jobs, events, self._confined, server)

    def _server(self, branch: tuple[str, ...]) -> socket.socket:
        """The line to a live server, named by the forks that lead to it from the root."""
        line = self._servers.get(branch)
        if line is None or _hung_up(line):
            if branch:
                above = self._server(branch[:-1])
                if len(branch) == 1:
                    self._mode_of(above)
                line = _ask(above, branch[-1], socket.SOCK_SEQPACKET)
            else:
                line, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
                with theirs:
                    root = self._python("server", [], theirs.fileno(), subprocess.DEVNULL)
                self._roots.append(root)
            self._servers[branch] = line
            self._lines.append(line)
        return line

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
        return CourseError(f"Não consegui preparar a correção ({reason}). Reinstale o curso.")


def _dismiss(supervisor: socket.socket) -> None:
    """It hangs up once all that the submission started is dead."""
    with supervisor, suppress(OSError):
        supervisor.settimeout(_SECONDS_TO_CLEAN_UP)
        supervisor.shutdown(socket.SHUT_WR)
        supervisor.recv(1)


def _remove(folder: str) -> None:
    # Not `TemporaryDirectory`, which before Python 3.11.8 follows links to change permissions.
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)


def _ask(server: socket.socket, request: str, kind: int) -> socket.socket:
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
        "USER": "aluno",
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
