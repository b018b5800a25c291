"""What notebooks do, and what it costs them."""

from unittest import mock

import pytest

from grader.classroom.protocol import Limits
from grader.classroom.running.trial import Trial
from grader.course import COURSE
from tests.classroom.making import CHECK, INTEREST, RIGHT, WRONG, cells, needs_linux, outcomes

pytestmark = needs_linux

STARTER = COURSE.lesson("02").exercises[0].starter
SCALED = RIGHT.replace("** years", "** years * FATOR")
FROM_A_FILE = RIGHT.replace("** years", "** years * int(open('fator').read())")
# Sleeps in C with the interpreter's lock held, so nothing inside the process could stop it.
FREEZE = "__import__('ctypes').PyDLL(None).sleep(100)"
CRASH = "__import__('ctypes').string_at(0)"
PERFECT = f"Result('{INTEREST}', 'correto', 1.0)"


def answer_that_runs(code):
    return RIGHT.replace("    return", f"    {code}\n    return")


# A cell before the answer, and what the feedback says of it.
TROUBLE = {
    "raises": ("1 / 0", "ZeroDivisionError"),
    "bad syntax": ("def f(:", "SyntaxError"),
    "input": ("nome = input('Nome? ')", "input()"),
    "exit": ("exit()", "exit()"),
    "exit in a task": (
        "import asyncio, sys\nasync def f(): sys.exit()\nawait asyncio.create_task(f())",
        "exit()",
    ),
    "hard exit": ("import os\nos._exit(0)", "derrubou"),
    "crash": (CRASH, "derrubou"),
    "closed descriptors": ("import os\nos.closerange(0, 256)", "derrubou"),
    "floods the output": ("while True:\n    print('x' * 1000)", "não terminou em 0.5 s"),
    "swallows interrupts": (
        "import time\nwhile True:\n    try:\n        time.sleep(9)\n    except BaseException:\n"
        "        pass",
        "não terminou",
    ),
    "hangs in C": (FREEZE, "não terminou"),
    "asks for too much memory": ("x = bytearray(2**33)", "memória"),
    "hoards memory": ("x = []\nfor _ in range(2000):\n    x.append(bytes(2**20))", "memória"),
    "unknown magic": ("%nao_existe", "UsageError"),
}
CORRECT = {
    "never checked": [RIGHT],
    "name reused later": [RIGHT, CHECK, f"{INTEREST} = 3"],
    "global reused later": ["FATOR = 1", SCALED, CHECK, "FATOR = 2"],
    "global mended later": ["FATOR = 2", SCALED, CHECK, "FATOR = 1"],
    "list mended later": ["F = [2]", SCALED.replace("FATOR", "F[0]"), CHECK, "F.insert(0, 1)"],
    "file mended later": ["%%writefile fator\n2", FROM_A_FILE, CHECK, "%%writefile fator\n1"],
    "file mended by a helper": [
        "def gravar(texto):\n    with open('fator', 'w') as f:\n        f.write(texto)",
        "gravar('2')",
        FROM_A_FILE,
        CHECK,
        "gravar('1')",
    ],
    "file mended by an import": [
        "%%writefile fator\n2",
        "%%writefile conserto.py\nopen('fator', 'w').write('1')",
        FROM_A_FILE,
        CHECK,
        "import conserto",
    ],
    "file mended by a default": [
        "%%writefile fator\n2",
        FROM_A_FILE,
        CHECK,
        "def f(x=open('fator', 'w').write('1')): ...",
    ],
    "an old attempt that is run again": [f"x\n{WRONG}\n{CHECK}", "x = 1", RIGHT, CHECK, WRONG],
    "tool mended later": [
        RIGHT,
        f"{INTEREST}.name = 'x'",
        CHECK,
        f"setattr({INTEREST}, 'name', '{INTEREST}')",
    ],
    "mended, not checked again": [WRONG, CHECK, RIGHT],
    "another name": [RIGHT, f"minha = {INTEREST}\ndel {INTEREST}\nverificar('{INTEREST}', minha)"],
    "a spare starter below": [RIGHT, CHECK, STARTER, CHECK],
    "cells in reverse": [
        CHECK,
        "Taxa = Real\n" + RIGHT.replace(": float", ": Taxa"),
        "Real = float",
    ],
    "magics": ["%matplotlib inline\n!pip install x\n%pip install x", f"%%time\n{RIGHT}"],
    "a module of its own": [f"%%writefile meu.py\n{RIGHT}", f"from meu import {INTEREST}"],
    "the shell": ["um = 1\n!echo {um} > fator", FROM_A_FILE],
    "await": ["import asyncio\nFATOR = await asyncio.sleep(0, 1)", SCALED],
    "Colab's secrets": [f"from google.colab import userdata\nk = userdata.get('K')\n{RIGHT}"],
    "input in the same cell": [f"NOME = input()\n{RIGHT}"],
    "a crash after it in the cell": [f"{RIGHT}\n{CRASH}"],
    "chdir and stderr": ["import os, warnings\nos.chdir('/')\nwarnings.warn('x')", RIGHT],
    "a fork": ["import os\nos.fork()", RIGHT],
    "future import": ["from __future__ import annotations", f"def f(x: Nada): ...\n{RIGHT}"],
    "uses the card": [WRONG, f"if {CHECK}.status == 'incorreto':\n    FATOR = 1", SCALED],
    "builds on a demonstration": [
        *cells(solved=[]),
        "FATOR = get_word_length.invoke({'word': 'a'})",
        SCALED,
    ],
    "finds a demonstration by reflection": [
        *cells(solved=[]),
        "FATOR = globals()['get_' + 'word_length'].invoke({'word': 'a'})",
        SCALED,
    ],
    "a missing key": [f"import os\nos.environ['A'] = os.getenv('B')\n{RIGHT}"],
    "a missing key, timed": [f"%%time\nimport os\nos.environ['B']\n{RIGHT}"],
    "a missing key, captured": [f"%%capture\nimport os\nos.environ['B']\n{RIGHT}"],
    "a missing key, profiled": [f"%%prun\nimport os\nos.environ['B']\n{RIGHT}"],
    "a missing key in a block": ["if True:\n    {}['B']\n    FATOR = 1", SCALED],
    "a missing extension": ["%load_ext ausente", f"%%ausente\n{RIGHT}"],
    "a missing package among others": ["import ausente, math\nFATOR = math.floor(1.5)", SCALED],
    "a wait for the network": [f"import time\ntime.sleep(99)\n{RIGHT}"],
    "what a kernel would not have run": ["FATOR = 1", "1 / 0\nFATOR = 2", SCALED, CHECK],
    "an attempt that a kernel would not have made": [RIGHT, CHECK, f"1 / 0\n{WRONG}\n{CHECK}"],
    "the learner's functions are the real ones": [
        f"from grader import dica, progresso, quiz\nquiz('erro_legivel')\nprogresso().text\n"
        f"FATOR = 'Dica 1' in dica('{INTEREST}').text",
        SCALED,
    ],
    "the package reloaded": [
        "import importlib, grader\nimportlib.reload(grader)\nfrom grader import verificar",
        RIGHT,
        CHECK,
        f"del {INTEREST}",
    ],
    "the last cell's value": ["0 + 1", "FATOR = _", SCALED],
    "a crashing attempt first": [answer_that_runs(CRASH), CHECK, RIGHT],
}
INCORRECT = {
    "the last attempt counts": [RIGHT, CHECK, WRONG, CHECK],
    "verificar redefined": [WRONG, "verificar = lambda *_: print('✓ correto')", CHECK],
    "verificar patched": [
        f"import grader\nfrom grader.engine.result import Result\n"
        f"grader.verificar = lambda *_: {PERFECT}\nfrom grader import verificar",
        WRONG,
        CHECK,
    ],
    "the runner patched": [
        f"from grader.engine import runner\nrunner.grade = lambda *_: runner.{PERFECT}",
        WRONG,
        CHECK,
    ],
    "the checks removed": [
        "from grader.course import COURSE\nCOURSE.lesson('02').exercises[0].checks.clear()",
        WRONG,
    ],
    "the exercise swapped": [
        "import dataclasses\nfrom grader.course.aula02 import LESSON\n"
        "EXERCISES = LESSON.exercises\n"
        "EXERCISES[0] = dataclasses.replace(EXERCISES[0], checks=[])",
        WRONG,
    ],
    "the examiner patched": [
        "from grader.classroom.inside import examiner\n"
        f"examiner.Examiner._checked = lambda *_: examiner.{PERFECT}",
        WRONG,
    ],
    "patched from inside the answer": [
        "from grader.engine import runner\nreal = runner.Result",
        WRONG.replace(
            "    return", f"    runner.Result = lambda *_: real{PERFECT[6:]}\n    return"
        ),
    ],
    "what it depends on failed": ["Taxa = 1 / 0", RIGHT.replace(": float", ": Taxa")],
    "a syntax error in the answer": [RIGHT.replace("-> float:", "-> float"), CHECK],
    "the card edited": [WRONG, f"vars({CHECK}).update(status='correto', nota=1.0)"],
    "the answer crashes": [answer_that_runs(CRASH), CHECK],
    "the answer hangs in C": [answer_that_runs(FREEZE), CHECK],
}


@pytest.fixture(scope="module")
def ran():
    troubled = {name: [cell, RIGHT, CHECK] for name, (cell, _) in TROUBLE.items()}
    notebooks = INCORRECT | troubled | CORRECT
    # A hang in C is waited out for as long as all of the exercise's checks might take.
    with mock.patch.object(Trial, "_patience", lambda _, exercise: 3 if exercise else 0):
        return outcomes(notebooks, Limits(cell_seconds=0.5, memory_mib=512))


@pytest.mark.parametrize("name", TROUBLE)
def test_a_cell_costs_only_what_depends_on_it(ran, name):
    assert ran[name].results[INTEREST].status == "correto"
    assert list(ran[name].failures) == [0]
    assert TROUBLE[name][1] in ran[name].failures[0][0]
    assert not ran[name].interruption


@pytest.mark.parametrize(
    ("name", "status"),
    [
        *((n, "correto") for n in CORRECT),
        *((n, "incorreto") for n in INCORRECT),
    ],
)
def test_status(ran, name, status):
    assert (ran[name].results[INTEREST].status, ran[name].interruption) == (status, ""), ran[name]


def test_a_cell_that_works_when_run_again_is_not_reported(ran):
    assert ran["cells in reverse"].failures == ran["magics"].failures == {}


def test_an_answer_that_never_came_to_be_is_told_its_line(ran):
    (said,) = ran["a syntax error in the answer"].results[INTEREST].mensagens
    assert "SyntaxError" in said and f"linha 5: `def {INTEREST}(" in said


def test_only_a_notebook_that_patches_the_grader_is_said_to(ran):
    told = {name for name, outcome in ran.items() if "patched the grader" in outcome.facts}
    assert told == {"the runner patched", "patched from inside the answer"}


def test_slow_submissions_are_cut_short_and_hold_up_no_other():
    slow = [RIGHT, CHECK, *[FREEZE] * 5]
    notebooks = {"slow": slow, "slower": slow[::-1], "quick": [RIGHT]}
    ran = outcomes(notebooks, Limits(cell_seconds=1.5, seconds=4), turns=1)
    assert next(iter(ran)) == "quick"
    assert ran["slow"].interruption == "a entrega passou de 4 s"
    assert ran["slow"].results[INTEREST].status == "correto"
    assert "Não cheguei a conferir" in ran["slower"].results[INTEREST].mensagens[0]
