"""What a message tells someone to type works when typed.

A remedy is a piece between backticks, in any string of the package, that calls one of the learner's
functions, imports from the course, or is a `grader` or `make` command.
"""

import ast
import functools
import inspect
import json
import re
import shlex
from pathlib import Path
from unittest import mock

import pytest
import typer

import grader
from grader.cli import app
from grader.course import COURSE
from grader.notebooks.files import notebook_path
from tests.environments import ROOT

FUNCTIONS = {
    name: value
    for name, value in vars(grader).items()
    if inspect.isfunction(value) and not name.startswith("_")
}
PYTHON = re.compile(rf"(?:from|import) grader\b|(?:\w+ = |await )?(?:{'|'.join(FUNCTIONS)})\(")
SHELL = re.compile(r"!?(?:python -m )?(grader|make) (.+)")
# Stands for what an f-string fills in.
FILLED = "preenchido"
# These answer a call to one function, so whoever reads them has imported it.
ALREADY_CALLED = {
    "grader/model/script.py": "roteiro, chamada",
    "grader/views/bench/": "bancada",
    "grader/views/conversation": "mostrar",
}


def strings(node):
    if isinstance(node, ast.JoinedStr):
        yield "".join(p.value if isinstance(p, ast.Constant) else FILLED for p in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):  # A docstring.
        for child in ast.iter_child_nodes(node):
            yield from strings(child)


def quoted(pattern):
    return sorted({(path, code) for path, code in all_quoted() if pattern.match(code)})


@functools.cache
def all_quoted():
    return [
        (path.relative_to(ROOT).as_posix(), code)
        for path in ROOT.glob("grader/**/*.py")
        for text in strings(ast.parse(path.read_bytes()))
        for code in re.findall(r"`([^`\n]+)`", text)
    ]


@functools.cache
def imports_of(number, whole):
    """A lesson's imports from `grader`: all of them, or those above its first heading."""
    _title, *cells = json.loads(notebook_path("lessons", number).read_bytes())["cells"]
    found = []
    for cell in cells:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            found += re.findall(r"^from grader import (?:\([^)]*\)|.*)", source, re.MULTILINE)
        elif found and not whole and re.search("^#", source, re.MULTILINE):
            break
    return "\n".join(found)


class Namespace(dict):
    """Any name but the course's own stands for something that the learner wrote."""

    def __missing__(self, name):
        if name in FUNCTIONS:
            raise KeyError(name)
        return mock.MagicMock()


def type_in_lesson(code, imports):
    code = re.sub(rf"(?<=[)\]]){FILLED}", "", code)  # An optional ending.
    # The functions check their arguments and do nothing: some would reach a model or a Drive.
    stand_ins = {name: mock.create_autospec(FUNCTIONS[name]) for name in FUNCTIONS if name in code}
    with mock.patch.dict(vars(grader), stand_ins):
        program = compile(f"{imports}\n{code}", "remedy", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        if running := eval(program, {}, Namespace()):
            with pytest.raises(StopIteration):
                running.send(None)


def type_in_terminal(code):
    program, rest = SHELL.fullmatch(code).groups()
    arguments = shlex.split(rest)
    if program == "make":
        makefile = Path(ROOT, "Makefile").read_text(encoding="utf-8")
        for target, assigned, _ in (argument.partition("=") for argument in arguments):
            assert (f"$({target})" if assigned else f"\n{target}:") in makefile
        return
    command = typer.main.get_command(app)
    while hasattr(command, "commands") and arguments and not arguments[0].startswith("-"):
        command = command.commands[arguments.pop(0)]
    # Only parsed: a message may name a command and leave its arguments to the reader.
    _, extra, _ = command.make_parser(typer.Context(command)).parse_args(arguments)
    assert not extra


@pytest.mark.parametrize(("path", "code"), quoted(PYTHON))
def test_quoted_python_works_in_each_lesson_that_can_show_it(path, code):
    if own_lesson := re.match(r"grader/course/aula(\d\d)/", path):
        lessons = [imports_of(own_lesson[1], whole=True)]
    else:
        lessons = {imports_of(number, whole=False) for number in COURSE.lesson_numbers()}
    called = [f"from grader import {n}" for at, n in ALREADY_CALLED.items() if path.startswith(at)]
    for imports in lessons:
        type_in_lesson(code, "\n".join([imports, *called]))


@pytest.mark.parametrize(("path", "code"), quoted(SHELL))
def test_a_quoted_command_exists_with_those_options(path, code):
    type_in_terminal(code)


def test_a_broken_remedy_is_caught():
    assert quoted(PYTHON) and quoted(SHELL)
    for code, error in [
        ("progresso()", NameError),
        ("from grader import progreso", ImportError),
        ("from grader import progresso; progresso(1)", TypeError),
    ]:
        with pytest.raises(error):
            type_in_lesson(code, "from grader import dica")
    for command in ["grader inicar", "grader listar --xml", "grader listar a", "make lba"]:
        with pytest.raises((KeyError, AssertionError, typer.BadParameter.__base__)):
            type_in_terminal(command)
