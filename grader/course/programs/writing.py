"""Writing a program: a ready-made module, the learner's answer, and the call that joins them."""

import inspect
import itertools
import sys
import tempfile
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.course import COURSE
from grader.course.programs.portable import NotPortable, standalone_source
from grader.errors import CourseError
from grader.notebooks.cells import run_source


@dataclass(frozen=True)
class Program:
    """`name`.py holds the module of `main`, which is called with the answer to `exercise`.

    `part` is what the learner calls that answer. `furnish` puts in the folder what the program
    works on, overwriting nothing, and `beside` names it. For the rest, see `standalone_source`.
    """

    name: str
    exercise: str
    part: str
    main: Callable[[Any], None]
    furnish: Callable[[Path], object]
    beside: str
    libraries: Collection[str] = ()
    helpers: Collection[object] = ()

    @property
    def frame(self) -> ModuleType:
        return sys.modules[self.main.__module__]


@dataclass(frozen=True)
class Written:
    """`obstacle` says why the file holds the course's answer, and is empty if it holds theirs."""

    path: Path
    obstacle: str


def write(program: Program, answer: object, folder: str | Path) -> Written:
    """Write into `folder`, or a temporary one, never over a file that differs."""
    try:
        part, obstacle = _own_part(program, answer), ""
    except NotPortable as reason:
        reference = _defined(program, COURSE.solution(program.exercise).source, "do curso")
        part, obstacle = _standalone(program, reference), str(reason)
    last_lines = f'if __name__ == "__main__":\n    {program.main.__name__}({program.exercise})\n'
    source = f"{inspect.getsource(program.frame)}\n\n# O {program.part}\n{part}\n\n{last_lines}"
    home = Path(folder or tempfile.mkdtemp(prefix=f"{program.name}-")).expanduser()
    try:
        home.mkdir(parents=True, exist_ok=True)
        program.furnish(home)
        return Written(_save(source, home, program.name), obstacle)
    except OSError as error:
        raise CourseError(
            f"Não consegui escrever em {home} ({error.strerror}): escolha outra pasta."
        ) from None


def _standalone(program: Program, answer: object) -> str:
    taken = vars(program.frame)
    return standalone_source(answer, program.exercise, taken, program.libraries, program.helpers)


def _defined(program: Program, source: str, whose: str) -> object:
    return run_source(source, f"{program.name}.py {whose}")[program.exercise]


def _own_part(program: Program, answer: object) -> str:
    if COURSE.grade(program.exercise, answer).status != "correto":
        raise NotPortable("ainda não passou no exercício")
    source = _standalone(program, answer)
    try:
        alone = _defined(program, source, "do aluno")
    except Exception:
        alone = None
    if COURSE.grade(program.exercise, alone).status != "correto":
        raise NotPortable("depende de algo do notebook que não consegui copiar")
    return source


def _save(source: str, home: Path, name: str) -> Path:
    content = source.encode("utf-8")
    names = itertools.chain([f"{name}.py"], (f"{name}_{n}.py" for n in itertools.count(2)))
    paths = (home / each for each in names)
    path = next(each for each in paths if not each.exists() or each.read_bytes() == content)
    path.write_bytes(content)
    return path
