"""O comando `pytest`, sem sair do notebook."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from pathlib import Path
from unittest import mock

import pytest

from grader.errors import CourseError

# Plug-ins that happen to be installed would slow each run, and a kernel's streams have no fileno.
_OPTIONS = "-q --tb=short --color=no --capture=sys --disable-plugin-autoload"
_OPTIONS += " -p no:cacheprovider -p no:faulthandler -o console_output_style=classic"
# That plug-in turns on every DeprecationWarning, the kernel's own too.
_OPTIONS += " -p no:warnings"


def rodar_pytest(pasta: str | Path, *opcoes: str, **ambiente: str) -> None:
    """Faz o que `pytest -q` faria nessa pasta, com essas variáveis de ambiente a mais."""
    folder = Path(pasta).expanduser().resolve()
    if not folder.is_dir():
        raise CourseError(f"Não achei a pasta {folder}. Quem a cria é `montar_testes`.")
    with (
        chdir(folder),
        mock.patch.dict(os.environ, {"COLUMNS": "90", **ambiente}),
        _imported_afresh(folder),
        redirect_stdout(io.StringIO()) as report,
    ):
        code = pytest.main([*_OPTIONS.split(), *opcoes])
    print(re.sub(r" in [\d.]+s.*\s*\Z", "", report.getvalue()).rstrip())
    print(f"Código de saída: {int(code)}")


@contextmanager
def _imported_afresh(folder: Path) -> Iterator[None]:
    """A new process would see each edit too, but would take seconds to import LangChain."""
    names = {path.stem for path in folder.glob("*.py")}
    earlier = {name: sys.modules.pop(name) for name in names & sys.modules.keys()}
    try:
        with mock.patch.multiple(sys, path=[*sys.path], dont_write_bytecode=True):
            yield
    finally:
        for name in names:
            sys.modules.pop(name, None)
        sys.modules.update(earlier)
