"""Lesson 20's project: the service, the learner's pieces in it, its tests, a README and CI."""

import itertools
import os
import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.course import COURSE
from grader.course.programs.carrying import NotCarried, answer_source
from grader.course.programs.fresh_python import last_complaint, run_python
from grader.course.programs.writing import packages_of
from grader.engine.values import listed
from grader.errors import CourseError, cause_of
from grader.model.wire import excerpt
from grader.prontas import servico

Files = dict[str, str]

_TEMPLATE = Path(__file__).with_name("service_template")
# Hidden files would not reach a notebook's bundle, and git would obey this `.gitignore`.
_RENAMED = {"gitignore": ".gitignore", "testes.yml": ".github/workflows/testes.yml"}
# They come with the packages that requirements.txt names.
_IMPLIED = {"anyio", "langchain-core", "langgraph", "pydantic", "starlette"}
_SECONDS = 300
_WITHOUT_THE_COURSE = (
    "import sys, pytest; sys.modules['grader'] = None; "
    "sys.exit(pytest.main(['-qx', '--tb=no', '--color=no', '--assert=plain', '--basetemp=tmp']))"
)


@dataclass(frozen=True)
class WrittenService:
    """`own` and `borrowed` are pieces. With any of the learner's, the tests were run."""

    path: Path
    own: list[str]
    borrowed: list[str]
    # The folder that was asked for, if it held something else.
    spared: Path | None


def write_service(answers: object, folder: str | Path) -> WrittenService:
    """Write into `folder`, or a temporary one. The course's piece stands in for one that fails."""
    names = [each.id for each in COURSE.lesson("20").exercises]
    if not isinstance(answers, Mapping) or not set(answers) <= set(names):
        raise CourseError(
            "`montar_servico` recebe um dicionário que liga o nome de cada exercício à sua "
            f"função. Os nomes são {listed(names)}."
        )
    own = [n for n in names if n in answers and COURSE.grade(n, answers[n]).status == "correto"]
    files = _files(
        {
            n: _carried(answers[n], n) if n in own else f"{COURSE.solution(n).source}\n"
            for n in names
        }
    )
    if own and (failure := failure_of_the_tests(files)):
        raise CourseError(
            f"Não montei a pasta. Rodei os testes dela num Python novo, e falhou: {failure}\n"
            "Uma peça sua pode depender de algo que só vale neste notebook. Reinicie o kernel, "
            "rode as células de cima para baixo e monte de novo; se não bastar, ponha tudo o que "
            "ela usa na célula do exercício."
        )
    asked = Path(folder or Path(tempfile.mkdtemp(prefix="servico-"), "loja_no_ar")).expanduser()
    try:
        home = _place(files, asked)
    except OSError as error:
        raise CourseError(
            f"Não consegui escrever em {asked} ({cause_of(error)}): escolha outra pasta."
        ) from None
    borrowed = [name for name in names if name not in own]
    return WrittenService(home, own, borrowed, None if home == asked else asked)


def failure_of_the_tests(files: Files) -> str:
    """What went wrong, or nothing. They run on a copy, with the course out of reach."""
    env = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
    env |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "COLUMNS": "300"}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        _write(files, Path(folder))
        done = run_python(_WITHOUT_THE_COURSE, [], folder, env, _SECONDS)
    if done is None:
        return f"não terminaram em {_SECONDS} s"
    if not done.returncode:
        return ""
    said = re.findall(r"(?m)^(?:FAILED|ERROR|E) +(.+)", done.stdout + done.stderr)
    return excerpt(said[-1] if said else last_complaint(done), 300)


def _carried(answer: object, name: str) -> str:
    try:
        return answer_source(answer, name)
    except NotCarried as reason:
        raise CourseError(
            f"Não montei a pasta. Seu `{name}` passou, mas {reason}. Depois, monte de novo."
        ) from None


def _files(pieces: Mapping[str, str]) -> Files:
    files = {_RENAMED.get(name, name): text for name, text in _read(_TEMPLATE).items()}
    files |= {f"loja/{name}": text for name, text in _read(Path(servico.__file__).parent).items()}
    files |= {f"loja/pecas/{name}.py": source for name, source in pieces.items()}
    files["loja/pecas/__init__.py"] = "".join(
        f"from .{name} import {name} as {name}\n" for name in sorted(pieces)
    )
    named = set(re.findall(r"(?m)^[\w-]+", files["requirements.txt"]))
    imported = set(packages_of(*pieces.values()))
    files["requirements.txt"] += "".join(
        f"{package}\n" for package in sorted(imported - named - _IMPLIED)
    )
    return files


def _read(folder: Path) -> Files:
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        path.as_posix(): (folder / path).read_text(encoding="utf-8")
        for path in sorted(paths)
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }


def _place(files: Files, asked: Path) -> Path:
    """The first of `pasta`, `pasta_2`... that is new, is empty or already holds these files."""
    whole = asked.resolve()
    others = (whole.parent / f"{whole.name}_{n}" for n in itertools.count(2))
    for home in itertools.chain([asked], others):
        if not os.path.lexists(home) or (home.is_dir() and not any(home.iterdir())):
            _write(files, home)
            break
        if all(_holds(home / name, text) for name, text in files.items()):
            break
    return home


def _holds(path: Path, text: str) -> bool:
    return path.is_file() and path.read_bytes() == text.encode()


def _write(files: Files, home: Path) -> None:
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        with (home / name).open("xb") as file:
            file.write(text.encode())
