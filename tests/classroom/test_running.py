"""What notebooks do, and what it costs them."""

import pytest

from grader.classroom.protocol import Limits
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
        "from grader.engine import runner\nfrom grader.course import COURSE\n"
        f"runner.grade = COURSE.grade = lambda *_: runner.{PERFECT}",
        WRONG,
        CHECK,
    ],
    "the checks removed": [
        "from grader.course import COURSE\nlesson('02').exercises[0].checks.clear()",
        WRONG,
    ],
    "the exercise swapped": [
        "import dataclasses\nfrom grader.course.aula02.exercises import EXERCISES\n"
        "EXERCISES[0] = dataclasses.replace(EXERCISES[0], checks=[])",
        WRONG,
    ],
    "the examiner patched": [
        "from grader.classroom.inside import examiner\n"
        f"examiner.grade = lambda *_: examiner.{PERFECT}",
        WRONG,
    ],
    "patched from inside the answer": [
        "from grader.engine import runner\nreal = runner.Result",
        WRONG.replace(
            "    return", f"    runner.Result = lambda *_: real{PERFECT[6:]}\n    return"
        ),
    ],
    "the card edited": [WRONG, f"vars({CHECK}).update(status='correto', nota=1.0)"],
    "the answer crashes": [answer_that_runs(CRASH), CHECK],
    "the answer hangs in C": [answer_that_runs(FREEZE), CHECK],
}


@pytest.fixture(scope="module")
def ran():
    troubled = {name: [cell, RIGHT, CHECK] for name, (cell, _) in TROUBLE.items()}
    notebooks = INCORRECT | troubled | CORRECT
    notebooks["depends"] = ["1 / 0\nTaxa = float", RIGHT.replace(": float", ": Taxa")]
    # The counter is kept in a module, where it is no part of the answer.
    counting = WRONG.replace("    return", "    __import__('sys').argv.append('')\n    return")
    notebooks["unchanged"] = [
        f"import sys\n{counting}\nantes = len(sys.argv)",
        CHECK,
        "import os\ndef apagar(nome):\n    os.remove(nome)",
        CHECK,
        "raise ValueError(len(sys.argv) - antes)",
    ]
    notebooks["checked once"] = [*notebooks["unchanged"][:2], notebooks["unchanged"][-1]]
    return outcomes(notebooks, Limits(cell_seconds=0.5, memory_mib=512))


@pytest.mark.parametrize("name", TROUBLE)
def test_a_cell_costs_only_what_depends_on_it(ran, name):
    assert ran[name].results[INTEREST].status == "correto"
    assert list(ran[name].failures) == [0]
    assert TROUBLE[name][1] in ran[name].failures[0]
    assert not ran[name].interruption


@pytest.mark.parametrize(
    ("name", "status"),
    [
        *((n, "correto") for n in CORRECT),
        *((n, "incorreto") for n in INCORRECT),
        ("depends", "pendente"),
    ],
)
def test_status(ran, name, status):
    assert (ran[name].results[INTEREST].status, ran[name].interruption) == (status, ""), ran[name]


def test_a_cell_that_works_when_run_again_is_not_reported(ran):
    assert ran["cells in reverse"].failures == ran["magics"].failures == {}


def test_an_unchanged_answer_is_checked_once(ran):
    assert ran["unchanged"].failures[4] == ran["checked once"].failures[2]
    assert "ValueError: 0" not in ran["unchanged"].failures[4]


def test_slow_submissions_are_cut_short_and_hold_up_no_other():
    slow = [RIGHT, CHECK, *[FREEZE] * 5]
    notebooks = {"slow": slow, "slower": slow[::-1], "quick": [RIGHT]}
    ran = outcomes(notebooks, Limits(cell_seconds=1.5, seconds=4), turns=1)
    assert next(iter(ran)) == "quick"
    assert ran["slow"].interruption == "a entrega passou de 4 s"
    assert ran["slow"].results[INTEREST].status == "correto"
    assert "Não cheguei a conferir" in ran["slower"].results[INTEREST].mensagens[0]
