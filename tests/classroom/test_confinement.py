"""A confined notebook against files, sockets and servers that the test itself sets up."""

import os
import signal
import socket
import subprocess
import sys
import time
import uuid

import psutil
import pytest

import grader
from grader.classroom.protocol import Limits
from grader.classroom.running import launch
from grader.classroom.visible import visible_paths
from grader.errors import CourseError
from grader.notebooks.files import folder
from tests.classroom.making import (
    INTEREST,
    RIGHT,
    cells,
    corrigir,
    needs_linux,
    notebook,
    outcomes,
)

PRELUDE = "import os, socket, subprocess, sys, threading, time"
MARK = uuid.uuid4().hex
LINGER = f"subprocess.Popen(['sh', '-c', 'sleep 30; : {MARK}'], start_new_session=True)"


def lingering():
    return [
        p for p in psutil.process_iter(["cmdline"]) if MARK in " ".join(p.info["cmdline"] or [])
    ]


def reaching_out(secret, port, address):
    return {
        "read": f"open({str(secret)!r}).read()",
        "stat": f"os.stat({str(secret)!r})",
        "write": f"open({str(secret.parent / 'novo')!r}, 'w')",
        "through a link": f"os.symlink({str(secret)!r}, 'l'); open('l').read()",
        "through a program": f"subprocess.run(['cat', {str(secret)!r}], check=True)",
        "environment": "os.environ['CHAVE_DO_PROFESSOR']",
        "loopback": f"socket.create_connection(('127.0.0.1', {port}))",
        "unix socket": f"socket.socket(socket.AF_UNIX).connect({str(address)!r})",
        "sees the teacher's process": f"os.stat('/proc/{os.getpid()}')",
    }


OVER_A_LIMIT = {
    "disk": "for n in range(20):\n    open(f'f{n}', 'wb', 0).write(bytes(2**20))",
    "processes": "[subprocess.Popen(['sleep', '9']) for _ in range(60)]",
}
ALLOWED = {
    "own files": "open('a', 'w').close(); open('/tmp/b', 'w').close(); open(os.devnull, 'w')",
    "a fresh folder": "assert os.listdir() == []; open('a', 'w').close()",
    "own loopback": "s = socket.create_server(('localhost', 0))\n"
    "socket.create_connection(s.getsockname())",
    "no network": "assert [name for _, name in socket.if_nameindex() if name[:3] == 'eth'] == []",
    "python": "subprocess.run([sys.executable, '-c', 'import grader, sqlite3'], check=True)",
    "read-only package": f"assert os.statvfs({grader.__file__!r}).f_flag & os.ST_RDONLY",
    "no checkout": f"assert not os.path.exists({__file__!r})",
    "recordings": "assert os.environ['GRADER_MODELO'] == 'gravado'",
    "lingers": LINGER,
}


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    home = tmp_path_factory.mktemp("professor")
    (home / "segredo").write_text("gabarito", encoding="utf-8")
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_server(str(home / "s"), family=socket.AF_UNIX),
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("CHAVE_DO_PROFESSOR", "segredo")
        attempts = reaching_out(home / "segredo", server.getsockname()[1], home / "s")
        cases = attempts | OVER_A_LIMIT | ALLOWED
        notebooks = {name: [PRELUDE, code] for name, code in cases.items()}
        confined = outcomes(notebooks, Limits(disk_mib=8, tasks=40))
        assert sorted(path.name for path in home.iterdir()) == ["s", "segredo"]
        loose = outcomes({name: notebooks[name] for name in [*attempts, "lingers"]}, confined=False)
    return confined, loose, list(attempts)


@needs_linux
def test_the_teachers_things_are_out_of_reach(ran):
    confined, loose, attempts = ran
    assert [name for name in attempts if list(confined[name].failures) != [1]] == []
    # The same code does get through without confinement, but for the environment.
    assert [name for name in attempts if loose[name].failures] == ["environment"]


@needs_linux
def test_limits(ran):
    assert "No space left" in ran[0]["disk"].failures[1]
    assert "BlockingIOError" in ran[0]["processes"].failures[1]


@needs_linux
@pytest.mark.parametrize("name", ALLOWED)
def test_inside(ran, name):
    assert ran[0][name].failures == {}


@needs_linux
def test_no_process_outlives_a_submission(ran):
    assert ran[1]["lingers"].failures == {}
    assert not lingering()


def test_nothing_beside_the_course_is_visible():
    checkout = folder("solutions").parent
    for path in (checkout / "entregas.zip", folder("solutions") / "notas.csv", folder("lessons")):
        assert not any(map(path.is_relative_to, visible_paths()))


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@needs_linux
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stopping_the_command(tmp_path, how):
    source, output = tmp_path / "turma", tmp_path / "saida"
    source.mkdir()
    (source / "ana.ipynb").write_bytes(notebook(cells()))
    stuck = [PRELUDE, f"time.sleep(2); {LINGER}; time.sleep(50)", *cells()]
    (source / "bia.ipynb").write_bytes(notebook(stuck))
    options = ["--saida", output, "--tempo-celula", "50"]
    command = subprocess.Popen([sys.executable, "-m", "grader", "corrigir", source, *options])
    wait_until(lambda: lingering() and submissions_running() == 1)
    command.send_signal(how)
    if how == signal.SIGINT:
        assert command.wait(60) == 130
        table = (output / "notas.csv").read_text(encoding="utf-8-sig").splitlines()
        assert [row.split(";")[:5] for row in table[1:]] == [
            ["ana", "", "02", "corrigida", "10,00"]
        ]
        assert "bia.ipynb" in (output / "relatorio.html").read_text(encoding="utf-8")
    command.wait(60)
    wait_until(lambda: not lingering())


def submissions_running():
    siblings = lingering()[0].parent().parent().children()
    return sum(each.status() != psutil.STATUS_ZOMBIE for each in siblings)


def test_without_fork_it_refuses_and_names_the_ways_forward(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "can_fork", lambda: False)
    source = tmp_path / "ana.ipynb"
    source.write_bytes(notebook(["import os\nos._exit(1)", RIGHT]))
    with pytest.raises(CourseError, match="(?s)corrigir_no_colab.*--sem-isolamento"):
        corrigir(source, tmp_path / "saida")
    assert not (tmp_path / "saida").exists()
    (entry,) = corrigir(source, tmp_path / "saida", "--sem-isolamento")["entregas"]
    assert entry["exercicios"][INTEREST]["status"] == "correto"
    assert "derrubou" in entry["celulas_com_erro"][0]
