"""Answers that raise, hang, flood or quit get a short card, and the process lives on."""

import dataclasses
import signal
import subprocess
import sys
import textwrap
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest

from grader.authoring.execute import execute
from grader.checking.contracts import is_function
from grader.checking.outputs import Case, returns
from grader.engine.exercise import Check, Exercise, advisory
from grader.engine.runner import grade
from grader.notebooks.cells import run_source

DOUBLE = Exercise(
    "dobro",
    "Dobro",
    "def dobro(x): ...",
    [
        is_function("x"),
        dataclasses.replace(returns("Zero", Case({"x": 0}, 0)), seconds=0.5),
        returns("Dois", Case({"x": 2}, 4)),
    ],
    hints=[],
    why="",
)


def run(on_zero, exercise=DOUBLE):
    body = textwrap.indent(on_zero, "        ")
    names = run_source(
        f"voltas = [0]\ndef dobro(x):\n    if x == 0:\n{body}\n    return 2 * x", "t"
    )
    return grade(exercise, names["dobro"], lambda: lambda x: 2 * x), names


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.parametrize(
    "loop",
    [
        "while True: voltas[0] += 1",
        "while True: print('x' * 10_000); voltas[0] += 1",
        "while True:\n  try: voltas[0] += 1\n  except Exception: pass",
        "while True:\n  try:\n    while True: voltas[0] += 1\n  except: pass",
        "import threading\ndef gira():\n  while True: voltas[0] += 1\n"
        "t = threading.Thread(target=gira, daemon=True); t.start(); t.join()",
        "import asyncio\nasync def gira():\n  while True: voltas[0] += 1; await asyncio.sleep(0)\n"
        "return gira()",
        "import time; time.sleep(600)",
        "import threading; threading.Event().wait()",
        "import time\nwhile True:\n try:\n  while True:\n   try:\n    while True: time.sleep(9)\n"
        "   except BaseException as e: voltas.append(e)\n except: pass",
    ],
)
def test_a_loop_is_stopped_and_costs_only_its_criterion(loop, capsys):
    result, names = run(loop)
    assert (result.status, result.nota) == ("incorreto", 0.5)
    assert "não terminou" in result.mensagens[0]
    turns = names["voltas"][0]
    time.sleep(0.05)
    assert names["voltas"][0] == turns
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("return 1 / x", "`ZeroDivisionError: division by zero`.\nLinha 4: `return 1 / x`"),
        ("import json; json.loads('{')", "Linha 4: `import json"),
        ("raise SystemExit", "`exit()`"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("input('Quanto?')", "`input()`"),
        ("return dobro(x)", "chama a si mesma"),
        ("raise ValueError('x' * 10**6)", "ValueError"),
        ("return 'x' * 10**6", "esperava `0`"),
        ("return 10**9999", "gigantesco"),
        ("return float('nan')", "recebi `nan`"),
        ("return False", "recebi `False`"),
        ("raise ValueError('\\ud800')", "ValueError"),
        ("class A:\n  def __repr__(self): raise OSError\nreturn A()", "esperava `0`"),
        ("class A:\n  def __getattr__(self, name): raise OSError\nreturn A()", "OSError"),
    ],
)
def test_the_card_is_short_and_names_the_cause(code, words):
    result, _ = run(code)
    assert (result.status, result.nota) == ("incorreto", 0.5)
    assert words in result.mensagens[0]
    assert len(result.mensagens[0].encode()) < 600


def test_a_slow_import_is_not_taken_for_a_loop(tmp_path, monkeypatch):
    (tmp_path / "modulo_lento.py").write_text("import time; time.sleep(0.8)", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    assert run("import modulo_lento")[0].status == "correto"


def test_printing_a_lot_costs_nothing(capsys):
    assert run("print('x' * 10**7)")[0].status == "correto"
    assert capsys.readouterr().out == ""


def test_a_check_that_fails_on_the_reference_too_is_the_graders_fault():
    broken = dataclasses.replace(DOUBLE, checks=[Check("Quebrado", lambda _: {}["chave"])])
    assert run("pass", broken)[0].status == "erro_do_corretor"


def test_broken_advice_costs_nothing():
    checks = [*DOUBLE.checks, advisory(lambda _: {}["chave"]), advisory(lambda _: "Veja isto.")]
    result, _ = run("pass", dataclasses.replace(DOUBLE, checks=checks))
    assert (result.status, result.mensagens) == ("correto", ["Veja isto."])


def test_no_thread_is_left_by_an_ordinary_check():
    before = set(threading.enumerate())
    run("pass")
    assert set(threading.enumerate()) <= before


def test_a_kernel_outlives_exit_input_and_displays(tmp_path):
    bodies = ["exit()", "input()", "for _ in range(500): display('x')"]
    cells = [
        f"def f(a, b):\n    {body}\nfrom grader import verificar\n"
        "verificar('calcular_troco', f).status"
        for body in bodies
    ]
    cells.append("async def f(a, b): return a - b\nverificar('calcular_troco', f).status")
    path = tmp_path / "aula.ipynb"
    nbformat.write(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells))), path
    )
    ran = execute(path, {"GRADER_ESPERADO": ""})
    shown = [[output.data["text/plain"] for output in cell.outputs] for cell in ran.cells]
    assert shown == [["'incorreto'"]] * 3 + [["'correto'"]]


def test_a_plain_script_works_and_loads_nothing_heavy():
    script = (
        "import sys; from grader import verificar, dica, progresso\n"
        "print(verificar('calcular_troco', lambda a, b: a - b).status)\n"
        "dica('calculate'); progresso()\n"
        "print({'langchain_core', 'openai', 'ipywidgets', 'pydantic', 'httpx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "correto",
        "set()",
    ]


@pytest.mark.parametrize(
    "source",
    [
        "import sqlite3\nc = sqlite3.connect(':memory:')\n"
        "def dobro(x): return c.execute('select 2 * ?', [x]).fetchone()[0]",
        "import threading\nc = threading.local(); c.n = 2\ndef dobro(x): return c.n * x",
        "from signal import *\ndef dobro(x):\n  signal(SIGTERM, SIG_DFL)\n  return 2 * x",
    ],
)
def test_an_answer_runs_on_the_thread_that_made_it(source):
    assert grade(DOUBLE, run_source(source, "t")["dobro"], object)


def test_a_slow_criterion_has_all_its_time_after_a_hang():
    source = "import time\ndef dobro(x):\n  while x == 0: pass\n  time.sleep(0.5)\n  return 2 * x"
    assert grade(DOUBLE, run_source(source, "t")["dobro"], object).nota == 0.5


def test_a_loop_is_stopped_outside_the_main_thread_too():
    with ThreadPoolExecutor(1) as pool:
        loop = "while True:\n  try:\n    while True: pass\n  except: pass"
        assert pool.submit(run, loop).result()[0].nota == 0.5


def test_the_stop_button_ends_the_grading():
    with pytest.raises(KeyboardInterrupt):
        run("import signal\ntry: signal.raise_signal(signal.SIGINT)\nexcept: pass")
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
