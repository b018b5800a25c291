"""Confinement, in each mode, against files, sockets and servers that the test itself sets up."""

import json
import signal
import subprocess
import sys
import uuid

import psutil
import pytest

from grader.classroom.running import launch
from grader.classroom.visible import visible_paths
from grader.course import COURSE
from grader.errors import CourseError
from grader.notebooks.files import folder
from tests.classroom import attempts
from tests.classroom.attempts import KILLED, WORKED, marked, wait_until
from tests.classroom.making import INTEREST, RIGHT, cells, corrigir, needs_linux, notebook
from tests.classroom.restricted import DOCKER, UBUNTU, restricted

PRELUDE = "import subprocess, time"
MARK = uuid.uuid4().hex
LINGER = f"subprocess.Popen(['sh', '-c', 'sleep 30; : {MARK}'], start_new_session=True)"
NEWEST = 99
# The mode expected, the calls denied, whether it stays root, and the Landlock ABI it is told of.
MACHINES = {
    "namespaces": ("namespaces", (), False, NEWEST),
    "namespaces, as root": ("namespaces", (), True, NEWEST),
    "Ubuntu 24.04": ("seccomp", UBUNTU, False, 4),
    "Docker, as root": ("seccomp", DOCKER, True, NEWEST),
    "Docker, on Linux 5.13": ("seccomp", DOCKER, False, 1),
}


def attempted(home, confined, deny=(), root=True, landlock_abi=NEWEST):
    arguments = json.dumps([str(home), confined, landlock_abi])
    command = restricted(
        [sys.executable, attempts.__file__, arguments], deny, [home] * (not root), root
    )
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


@pytest.fixture(scope="module", params=MACHINES)
def ended(request, tmp_path_factory):
    mode, *machine = MACHINES[request.param]
    ended = attempted(tmp_path_factory.mktemp("professor"), True, *machine)
    if (mode, ended["mode"]) == ("namespaces", "seccomp") and not has_namespaces():
        pytest.skip("this machine denies namespaces")
    assert ended["mode"] == mode
    return ended


def has_namespaces():
    command = ["unshare", "--map-root-user", "--pid", "--fork", "--mount-proc", "true"]
    return subprocess.run(command, capture_output=True).returncode == 0


@needs_linux
def test_the_teachers_things_are_out_of_reach(ended):
    tried = attempts.TRESPASSES | (
        attempts.WITHOUT_NAMESPACES if ended["mode"] == "seccomp" else {}
    )
    assert [name for name in tried if ended[name] in (WORKED, KILLED)] == []


@needs_linux
def test_the_same_code_gets_through_without_confinement(tmp_path):
    ended = attempted(tmp_path, confined=False)
    # The environment is clean in every mode, and some systems deny the others to everyone.
    anyway = {"variables", "ptrace", "io_uring", "tcp fast open", "capabilities"}
    tried = attempts.TRESPASSES | attempts.WITHOUT_NAMESPACES
    assert {name: ended[name] for name in tried.keys() - anyway if ended[name] != WORKED} == {}


@needs_linux
def test_what_a_notebook_needs_works(ended):
    assert {name: ended[name] for name in attempts.ALLOWED if ended[name] != WORKED} == {}
    assert set(ended["files left"]) <= {"resposta"}  # The classmate's, who is still running.


@needs_linux
def test_the_death_of_its_parent_is_told_apart_and_got_over(ended):
    assert (ended["orphaned"], ended["afterwards"]) == (True, WORKED)


@needs_linux
def test_limits(ended):
    refusals = ["No space left"] * 3 + ["BlockingIOError", "can't start new thread"]
    for name, refusal in zip(attempts.EXCESSES, refusals, strict=True):
        assert (refusal if ended["mode"] == "namespaces" else KILLED) in ended[name], name


@needs_linux
def test_every_solution_scores_ten_for_an_ordinary_user_without_namespaces(tmp_path):
    (source := tmp_path / "turma").mkdir()
    for number in COURSE.lesson_numbers():
        # `globals()` could reach any name, so no demonstration is skipped.
        (source / f"{number}.ipynb").write_bytes(notebook([*cells(number), "globals()"]))
    command = [sys.executable, "-m", "grader", "corrigir", source, "--saida", tmp_path / "saida"]
    subprocess.run(restricted(command, writable=[tmp_path]), check=True)
    entries = json.loads((tmp_path / "saida" / "notas.json").read_bytes())["entregas"]
    assert {each["aula"]: (each["nota"], each["celulas_com_erro"]) for each in entries} == {
        number: (10, []) for number in COURSE.lesson_numbers()
    }


@needs_linux
@pytest.mark.parametrize(
    ("deny", "reason"),
    [(["landlock_create_ruleset"], "o Landlock"), ([*DOCKER, "seccomp"], "o seccomp falhou")],
)
def test_what_cannot_confine_fully_refuses_and_says_why(tmp_path, deny, reason):
    (source := tmp_path / "ana.ipynb").write_bytes(
        notebook([f"open('{tmp_path}/rodou', 'w')", RIGHT])
    )
    command = [sys.executable, "-m", "grader", "corrigir", source, "--saida", tmp_path / "saida"]
    done = subprocess.run(restricted(command, deny, root=True), capture_output=True, text=True)
    assert done.returncode == 1
    assert reason in " ".join(done.stderr.split())
    assert not (tmp_path / "rodou").exists()


def test_nothing_beside_the_course_is_visible():
    checkout = folder("solutions").parent
    for path in (checkout / "entregas.zip", folder("solutions") / "notas.csv", folder("lessons")):
        assert not any(map(path.is_relative_to, visible_paths(COURSE)))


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
    wait_until(lambda: marked(MARK) and submissions_running() == 1)
    command.send_signal(how)
    if how == signal.SIGINT:
        assert command.wait(60) == 130
        table = (output / "notas.csv").read_text(encoding="utf-8-sig").splitlines()
        assert [row.split(";")[:5] for row in table[1:]] == [
            ["ana", "", "02", "corrigida", "10,00"]
        ]
        assert "bia.ipynb" in (output / "relatorio.html").read_text(encoding="utf-8")
    command.wait(60)
    wait_until(lambda: not marked(MARK))


def submissions_running():
    siblings = marked(MARK)[0].parent().parent().children()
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
