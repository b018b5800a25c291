"""Writing `agente.py`: the ready-made terminal program around the learner's own loop."""

import inspect
import itertools
import tempfile
from dataclasses import dataclass
from pathlib import Path

from grader.course.aula05.portable import NotPortable, standalone_source
from grader.course.catalog import grade, published_answer
from grader.errors import CourseError
from grader.notebooks.cells import run_source
from grader.prontas import terminal
from grader.prontas.pasta import criar_pasta_de_trabalho

_LOOP = "responder"
_LAST_LINES = f'if __name__ == "__main__":\n    rodar_no_terminal({_LOOP})\n'


@dataclass(frozen=True)
class AgentFile:
    """`obstacle` says why the file holds the course's loop, and is empty if it holds theirs."""

    path: Path
    obstacle: str


def write_agent(answer: object, folder: str | Path) -> AgentFile:
    """Write into `folder`, or a temporary one, never over a file that differs."""
    try:
        loop, obstacle = _own_loop(answer), ""
    except NotPortable as reason:
        loop, obstacle = published_answer(_LOOP).source + "\n", str(reason)
    source = f"{inspect.getsource(terminal)}\n\n# O loop\n{loop}\n\n{_LAST_LINES}"
    home = Path(folder or tempfile.mkdtemp(prefix="agente-")).expanduser()
    try:
        criar_pasta_de_trabalho(home)
        return AgentFile(_save(source, home), obstacle)
    except OSError as error:
        raise CourseError(
            f"Não consegui escrever em {home} ({error.strerror}): escolha outra pasta."
        ) from None


def _own_loop(answer: object) -> str:
    if grade(_LOOP, answer).status != "correto":
        raise NotPortable("ainda não passou no exercício")
    source = standalone_source(answer, _LOOP, taken=vars(terminal))
    try:
        alone = run_source(source, "agente.py")[_LOOP]
    except Exception:
        alone = None
    if grade(_LOOP, alone).status != "correto":
        raise NotPortable("depende de algo do notebook que não consegui copiar")
    return source


def _save(source: str, home: Path) -> Path:
    content = source.encode("utf-8")
    names = itertools.chain(["agente.py"], (f"agente_{n}.py" for n in itertools.count(2)))
    paths = (home / name for name in names)
    path = next(each for each in paths if not each.exists() or each.read_bytes() == content)
    path.write_bytes(content)
    return path
