"""Lesson 19's folder: the shop, its fixtures and the learner's tests, all without the course."""

import importlib.resources
import inspect
import tempfile
from collections.abc import Sequence
from pathlib import Path

from grader.course.programs.carrying import NotCarried, answer_source
from grader.errors import CourseError, cause_of

FIXTURES = """\
@pytest.fixture
def banco():
    return criar_banco()


@pytest.fixture
def atender(banco):
    def conversar(llm, cliente, pergunta):
        assistente = criar_assistente(llm, banco, cliente)
        return assistente.invoke({"messages": pergunta})["messages"]

    return conversar
"""
_CONFTEST = f"import pytest\n\nfrom loja import criar_assistente, criar_banco\n\n\n{FIXTURES}"
# The course's modules, and what the project calls them.
_MODULES = {"loja_testada": "loja", "modelo_de_teste": "modelo_de_teste"}


def write_project(tests: Sequence[object], folder: str | Path) -> Path:
    ready_made = importlib.resources.files("grader.prontas")
    files = {
        f"{name}.py": (ready_made / f"{ours}.py").read_text(encoding="utf-8")
        for ours, name in _MODULES.items()
    }
    files |= {"conftest.py": _CONFTEST, "pytest.ini": "[pytest]\n"}
    files |= dict(map(_test_file, tests))
    home = Path(folder or tempfile.mkdtemp(prefix="testes-")).expanduser().resolve()
    try:
        _write_new(home, {name: text.encode() for name, text in files.items()})
    except OSError as error:
        raise CourseError(f"Não consegui escrever em {home}: {cause_of(error)}.") from None
    return home


def _write_new(home: Path, files: dict[str, bytes]) -> None:
    present = [name for name in files if (home / name).exists()]
    if different := [name for name in present if (home / name).read_bytes() != files[name]]:
        raise CourseError(
            f"Em {home} já há outra versão de {', '.join(different)}, e não mexi em nada. "
            "Apague o que você quer trocar, ou escolha outra pasta."
        )
    home.mkdir(parents=True, exist_ok=True)
    for name in files.keys() - present:
        (home / name).write_bytes(files[name])


def _test_file(test: object) -> tuple[str, str]:
    if not (inspect.isfunction(test) and test.__name__.startswith("test_")):
        raise CourseError(
            "`montar_testes` recebe funções com o nome começado por `test_`, sem aspas nem "
            'parênteses. A pasta vai pelo nome: `pasta="meus_testes"`.'
        )
    renamed = {f"grader.prontas.{ours}": name for ours, name in _MODULES.items()}
    try:
        return f"{test.__name__}.py", answer_source(test, test.__name__, shipped=renamed)
    except NotCarried as reason:
        raise CourseError(f"Não levei `{test.__name__}` para a pasta: {reason}.") from None
