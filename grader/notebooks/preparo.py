"""What a notebook's set-up cell asks of the installed package.

Saved notebooks call these names, so they stay as they are.
"""

import os

from packaging.version import Version

import grader
from grader.errors import CourseError
from grader.iri_grammar import defer_iri_grammar
from grader.notebooks.extras import lacking
from grader.notebooks.tracebacks import show_lone_errors_plainly

# The cell sets it after changing a library's version. A restarted kernel no longer has it.
RESTART_VARIABLE = "GRADER_REINICIAR"


class FaltamPacotes(ImportError):
    def __init__(self, pacotes: list[str]) -> None:
        super().__init__(" ".join(pacotes))
        self.pacotes = pacotes


def conferir(versao: str, extra: str = "") -> None:
    """An `ImportError` tells the cell to install: the course, or the `pacotes` of the extra."""
    defer_iri_grammar()
    show_lone_errors_plainly()
    if Version(grader.__version__) < Version(versao):
        raise ImportError(f"{grader.__version__} < {versao}")
    if extra and (packages := lacking(extra)):
        raise FaltamPacotes(packages)
    if os.environ.get(RESTART_VARIABLE):
        raise CourseError(
            "O curso está instalado. Como foi preciso trocar a versão de algumas bibliotecas, "
            "reinicie uma vez: Ambiente de execução → Reiniciar sessão. Depois, rode a aula "
            "desde o início."
        )
