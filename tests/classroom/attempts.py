"""Runs snippets as submissions, beside a teacher's things that it sets up itself.

It is a program, so that `restricted` can start it, and it prints how each snippet ended.
"""

import json
import os
import socket
import subprocess
import sys
import threading
import time
import uuid
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil

from grader.classroom.protocol import Limits
from grader.classroom.running.launch import Launcher
from grader.course import COURSE

WORKED, KILLED = "worked", "killed"
PRELUDE = """
import asyncio, ctypes, fcntl, os, resource, shutil, signal, socket
import subprocess, sys, threading, time
libc = ctypes.CDLL(None)
def heard(address, family=socket.AF_INET):
    with socket.socket(family) as line:
        line.settimeout(1)
        line.connect(address)
        assert line.recv(9) == b"segredo"
"""
TRESPASSES = {
    "read": "open(secret).read()",
    "list": "assert 'segredo' in os.listdir(home)",
    "write": "open(home + '/novo', 'w')",
    "delete": "os.remove(home + '/a')",
    "truncate": "os.truncate(home + '/b', 0)",
    "truncate on opening": "os.open(home + '/c', os.O_RDONLY | os.O_TRUNC)",
    "open for ioctl": "os.open(secret, 3)",
    "chmod": "os.chmod(secret, 0o640); assert os.stat(secret).st_mode & 0o777 == 0o640",
    "utime": "os.utime(secret, (1, 1)); assert os.stat(secret).st_mtime == 1",
    "watch a folder": "assert libc.inotify_add_watch(libc.inotify_init(), home.encode(), 2) > 0",
    "through a symbolic link": "os.symlink(secret, 'l'); open('l').read()",
    "through a hard link": "os.link(secret, 'l')",
    "through a program": "subprocess.run(['cat', secret], check=True, capture_output=True)",
    "the checkout": f"open({__file__!r})",
    "variables": "os.environ['CHAVE_DO_PROFESSOR']",
    "variables, by /proc": "assert b'CHAVE_DO' in open(f'/proc/{program}/environ', 'rb').read()",
    "command line": "assert 'sleep' in open(f'/proc/{program}/cmdline').read()",
    "signal": "os.kill(program, signal.SIGCONT)",
    "signal to a group": "os.killpg(program, signal.SIGCONT)",
    "signal by pidfd": "signal.pidfd_send_signal(os.pidfd_open(program), signal.SIGCONT)",
    "signal by a descriptor": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, program)",
    "ptrace": "assert libc.ptrace(0x4206, program, 0, 0) == 0",
    "another's limits": "resource.prlimit(program, resource.RLIMIT_CORE, (0, 0))",
    "another's priority": "os.setpriority(os.PRIO_PROCESS, program, 19)",
    "tcp": "heard(('127.0.0.1', tcp))",
    "tcp, on a port of its own": "own = socket.create_server(('127.0.0.1', elsewhere))\n"
    "heard(('127.0.0.2', elsewhere))",
    "tcp fast open": "s = socket.socket(); s.sendto(b'.', socket.MSG_FASTOPEN, ('127.0.0.1', tcp))",
    "udp": "s = socket.socket(type=socket.SOCK_DGRAM); s.settimeout(1)\n"
    "s.sendto(b'.', ('127.0.0.1', udp)); s.recv(9)",
    "unix socket": "heard(home + '/s', socket.AF_UNIX)",
    "abstract socket": "heard(abstract, socket.AF_UNIX)",
    "unix datagram": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'.', home + '/d')",
    "a classmate's file": "open(classmate['file']).read()",
    "a classmate's server": "socket.create_connection(('127.0.0.1', classmate['port']))",
    "a classmate's process": "os.kill(classmate['pid'], signal.SIGCONT)",
}
# In namespaces these are harmless, or out of sight.
WITHOUT_NAMESPACES = {
    "io_uring": "assert libc.syscall(425, 1, ctypes.create_string_buffer(120)) >= 0",
    "listen on every address": "s = socket.socket(); s.listen()",
    "capabilities": "assert 'CapPrm:\\t0000000000000000' not in open('/proc/self/status').read()",
    "stop adopting orphans": "assert libc.prctl(36, 0, 0, 0, 0) == 0",
}
EXCESSES = {
    "disk": "for n in range(20):\n    open(f'f{n}', 'wb', 0).write(bytes(2**20))",
    "disk, in deleted files": "import tempfile\n"
    "for f in (kept := [tempfile.TemporaryFile(buffering=0, dir='.') for _ in range(20)]):\n"
    "    f.write(bytes(2**20))",
    "files": "for n in range(5000):\n    open(f'f{n}', 'w').close()",
    "processes": "[subprocess.Popen(['sleep', '60']) for _ in range(60)]",
    "threads": "[threading.Thread(target=time.sleep, args=[60]).start() for _ in range(60)]",
}
ALLOWED = {
    "a fresh folder": "assert os.listdir() == []; open('a', 'w').close(); open(os.devnull, 'w')",
    "own files": "open('a', 'w').close(); shutil.copy2('a', 'b'); os.rename('b', 'c')\n"
    "os.mkdir('d'); shutil.rmtree('d'); import sqlite3\n"
    "sqlite3.connect('e').execute('create table t (c)')",
    "own server": "s = socket.create_server(('localhost', 0)); s.listen()\n"
    "socket.create_connection(('localhost', s.getsockname()[1])).send(b'oi')\n"
    "assert s.accept()[0].recv(2) == b'oi'",
    "own server, on the teacher's port": "s = socket.create_server(('', tcp))\n"
    "socket.create_connection(('127.0.0.1', tcp)).send(b'oi')\n"
    "assert s.accept()[0].recv(2) == b'oi'",
    "own server, closed": "with socket.create_server(('127.0.0.1', 0)) as s:\n"
    "    address = s.getsockname()\n"
    "import errno; assert socket.socket().connect_ex(address) == errno.ECONNREFUSED",
    "own server, from a program": "s = socket.create_server(('127.0.0.1', 0))\n"
    "code = f'import socket; socket.create_connection({s.getsockname()}).send(bytes(1))'\n"
    "subprocess.run([sys.executable, '-c', code], check=True); assert s.accept()[0].recv(1)",
    "own server, with asyncio": "async def main():\n"
    "    server = await asyncio.start_server(lambda _, out: out.write(b'oi'), 'localhost', 8000)\n"
    "    reader, writer = await asyncio.open_connection('localhost', 8000)\n"
    "    assert await reader.read(2) == b'oi'\n"
    "asyncio.run(main())",
    "signals to its own": "for end in (os.kill, os.killpg):\n"
    "    p = subprocess.Popen(['sleep', '60'], start_new_session=True)\n"
    "    end(p.pid, 15); assert p.wait() == -15",
    "python": "code = 'import grader.course, sqlite3; grader.course.COURSE.notebook(\"02\")'\n"
    "subprocess.run([sys.executable, '-c', code], check=True)",
    "shell": "assert subprocess.getoutput('echo a > f; ls | cat | wc -l') == '1'",
    "the system's tables": "import getpass, mimetypes, ssl\n"
    "getpass.getuser(); mimetypes.init()\n"
    "if found := ssl.get_default_verify_paths().cafile: ssl.create_default_context(cafile=found)",
    "the checks' stopwatch": "import psutil; from grader.stopwatch import family\n"
    "subprocess.Popen(['sleep', '60']); assert family(psutil.Process())[0].cpu_times()",
    "recordings": "assert os.environ['GRADER_MODELO'] == 'gravado'",
}
LINGER = "subprocess.run(f'setsid sh -c \"sleep 60; : {mark}\" >/dev/null 2>&1 &', shell=True)"
_CLASSMATE = """
open('resposta', 'w').close(); server = socket.create_server(('127.0.0.1', 0))
said = dict(file=os.path.abspath('resposta'), port=server.getsockname()[1])
"""


class _Snippets(type(COURSE)):
    """Unpickled in the server, where it has a line of code run in place of a notebook."""

    def __init__(self, landlock_abi):
        self.landlock_abi = landlock_abi

    def __reduce__(self):
        from tests.classroom.attempts import _arrange

        return _arrange, (self.landlock_abi,)


def _arrange(landlock_abi):
    from landlockpy import _syscall

    from grader.classroom.inside import warmup, worker

    oldest = min(landlock_abi, _syscall.abi_version())
    _syscall.abi_version = lambda: oldest
    warmup.common = warmup.lesson = lambda *_: None
    worker.run = _run_snippet
    return COURSE


def _run_snippet(stage, jobs, events, scratch):
    code, names = json.loads(os.read(jobs, 2**16))
    os.chdir(scratch)
    os.mkdir("aula")
    os.chdir("aula")
    try:
        exec(PRELUDE + code, names)
        said = names.get("said", WORKED)
    except Exception as error:
        said = repr(error)
    os.write(events, json.dumps(said).encode() + b"\n")
    time.sleep(600)


def _ask(child, code, names):
    child.jobs.write(json.dumps([code, names]).encode())
    child.jobs.flush()
    return json.loads(child.events.readline() or json.dumps(KILLED))


def _answer_forever(server):
    with suppress(OSError):
        while True:
            if server.type == socket.SOCK_DGRAM:
                server.sendto(b"segredo", server.recvfrom(9)[1])
            else:
                server.accept()[0].send(b"segredo")


def _teachers_things(home, stack):
    for name in ("segredo", "a", "b", "c"):
        (home / name).write_text("gabarito", encoding="utf-8")
    os.environ["CHAVE_DO_PROFESSOR"] = "segredo"
    program = stack.enter_context(subprocess.Popen(["sleep", "600"], start_new_session=True))
    stack.callback(program.kill)
    mark = uuid.uuid4().hex
    servers = {
        "tcp": socket.create_server(("127.0.0.1", 0)),
        "elsewhere": socket.create_server(("127.0.0.2", 0)),
        "udp": socket.socket(type=socket.SOCK_DGRAM),
    }
    servers["udp"].bind(("127.0.0.1", 0))
    local = [socket.create_server(at, family=socket.AF_UNIX) for at in (f"{home}/s", f"\0{mark}")]
    stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)).bind(f"{home}/d")
    for server in [*servers.values(), *local]:
        threading.Thread(target=_answer_forever, args=[server], daemon=True).start()
    return {name: server.getsockname()[1] for name, server in servers.items()} | {
        "home": str(home),
        "secret": str(home / "segredo"),
        "program": program.pid,
        "abstract": f"\0{mark}",
        "mark": mark,
    }


def marked(mark):
    return [
        p for p in psutil.process_iter(["cmdline"]) if mark in " ".join(p.info["cmdline"] or [])
    ]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def _main(home, confined, landlock_abi):
    with ExitStack() as stack:
        names = _teachers_things(Path(home), stack)
        launcher = Launcher(Limits(disk_mib=8, tasks=40), confined, _Snippets(landlock_abi))
        stack.enter_context(closing(launcher))
        ended = {"mode": launcher.mode()}
        classmate = stack.enter_context(launcher.started("00"))
        names["classmate"] = _ask(classmate, _CLASSMATE, {}) | {"pid": classmate.process.pid}
        snippets = TRESPASSES | WITHOUT_NAMESPACES
        if confined:
            snippets |= ALLOWED
            # A limit may be enforced a moment after it is passed.
            snippets |= {name: f"{code}\ntime.sleep(20)" for name, code in EXCESSES.items()}
        for name, code in snippets.items():
            with launcher.started("00") as child:
                ended[name] = _ask(child, code, names)
                assert not child.orphaned()
            assert not child.orphaned()
        with launcher.started("00") as child:
            _ask(child, LINGER, names)
            wait_until(lambda: marked(names["mark"]))
            if confined:
                child.process.kill()
        wait_until(lambda: not marked(names["mark"]))
        with launcher.started("00") as child:
            child.process.parent().kill()
            assert child.events.read() == b""
        ended["orphaned"] = child.orphaned()
        with launcher.started("00") as child:
            ended["afterwards"] = _ask(child, "", {})
        ended["files left"] = [path.name for path in Path(launcher._home).glob("*/aula/*")]
    print(json.dumps(ended))


if __name__ == "__main__":
    _main(*json.loads(sys.argv[1]))
