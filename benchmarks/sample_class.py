"""A made-up class: the real lesson, answered from the tables of right and wrong answers.

Each answer cell is split in two, the answer and a test that asserts `verificar`'s verdict, and is
marked as nbgrader wants. So both graders get the very same files and run the very same checks.
"""

import importlib
import json
import random
from collections.abc import Iterator
from typing import Any

from grader.course import COURSE
from grader.notebooks.answers import answered_id
from grader.notebooks.files import notebook_path

Json = dict[str, Any]

_SHARES = {"right": 0.65, "wrong": 0.25, "untouched": 0.10}
_EXTRA_CELLS = [
    'dica("{exercise}")',
    "print({exercise})",
    "notas = [{number} % 7, {number} % 11]\nsum(notas) / len(notas)",
    "print(variavel_que_nao_existe)",
]


def _cell(source: str, **nbgrader: object) -> Json:
    flags = {"grade": False, "solution": False, "locked": False, "task": False, "schema_version": 3}
    metadata = {"nbgrader": flags | nbgrader} if nbgrader else {}
    empty: Json = {"outputs": [], "execution_count": None}
    return {"cell_type": "code", "source": source, "metadata": metadata, **empty}


def answered(number: str, answers: dict[str, str]) -> Json:
    """The solved lesson, with its stored outputs, and these answers in place of its own."""
    notebook: Json = json.loads(notebook_path("solutions", number).read_bytes())
    cells = []
    for cell in notebook["cells"]:
        if name := answered_id("".join(cell["source"])):
            test = f'assert verificar("{name}", {name}).status == "correto"'
            cells += [
                _cell(answers[name], grade_id=name, solution=True) | {"id": name},
                _cell(test, grade_id=f"t_{name}", grade=True, locked=True, points=1)
                | {"id": f"t_{name}"},
            ]
        else:
            cells.append(cell)
    return notebook | {"cells": cells}


def submissions(number: str, size: int) -> Iterator[tuple[bytes, int]]:
    """Each notebook, and how many of its answers are right. No two share an answer's text."""
    pools = importlib.import_module("tests.classroom.choices").choices(number)
    starters = {exercise.id: exercise.starter for exercise in COURSE.lesson(number).exercises}
    dice = random.Random(0)
    for student in range(size):
        answers, right = {}, 0
        for name, (rights, wrongs) in pools.items():
            (kind,) = dice.choices(list(_SHARES), list(_SHARES.values()))
            options = {"right": rights, "wrong": wrongs, "untouched": [starters[name]]}
            mark = "" if kind == "untouched" else f"# resposta {student}\n"
            answers[name] = mark + dice.choice(options[kind])
            right += kind == "right"
        notebook = answered(number, answers)
        cells = notebook["cells"]
        for cell in cells:
            if "".join(cell["source"]).startswith('NOME = ""'):
                cell["source"] = f'NOME = "Aluno {student + 1}"'
        for at, extra in enumerate(dice.sample(_EXTRA_CELLS, dice.randrange(3))):
            source = extra.format(exercise=dice.choice(list(pools)), number=student)
            cells.insert(dice.randrange(5, len(cells)), _cell(source) | {"id": f"extra{at}"})
        yield json.dumps(notebook, ensure_ascii=False, indent=1).encode(), right
