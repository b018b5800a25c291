"""Writing a program: the learner's answer, the course's code around it, and the call between."""

import ast
import itertools
import sys
import tempfile
import textwrap
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from grader import settings
from grader.course import COURSE
from grader.course.programs.carrying import NotCarried, answer_source, function_source
from grader.course.programs.program import Program
from grader.course.programs.proof import failure_of
from grader.errors import CourseError, cause_of
from grader.notebooks.cells import run_source

# The course's code is inside a function, so that no name of the learner's can collide with it.
_LAYOUT = '''"""{manual}"""

{answer}

# Daqui para baixo, o código é do curso: a linha de comando e a ligação com o modelo.
def _programa_do_curso():
{frame}
    return {main}


if __name__ == "__main__":
    _programa_do_curso()({exercise}, {folder!r})
'''


@dataclass(frozen=True)
class WrittenProgram:
    """`previous` is where the file that had this name went. `packages` are for `pip install`."""

    path: Path
    is_learners: bool
    previous: Path | None
    packages: list[str]


def write(program: Program, answer: object, folder: str | Path) -> WrittenProgram:
    """Write into `folder`, or a temporary one. Only an answer that has not passed is left out."""
    passed = COURSE.grade(program.exercise, answer).status == "correto"
    if not passed:
        ours = COURSE.solution(program.exercise).source
        answer = run_source(ours, f"{program.file_name} do curso")[program.exercise]
    source = _proven_source(program, answer, passed)
    home = Path(folder or tempfile.mkdtemp(prefix=f"{program.name}-")).expanduser()
    path = home / program.file_name
    try:
        home.mkdir(parents=True, exist_ok=True)
        program.furnish(home)
        previous = _set_aside(path, source.encode())
        path.write_bytes(source.encode())
    except OSError as error:
        raise CourseError(
            f"Não consegui escrever em {home} ({cause_of(error)}): escolha outra pasta."
        ) from None
    return WrittenProgram(path, passed, previous, packages_of(source))


def _proven_source(program: Program, answer: object, is_learners: bool) -> str:
    opening = f"Não montei `{program.file_name}`."
    try:
        source = _LAYOUT.format(
            manual=program.frame.__doc__,
            answer=answer_source(answer, program.exercise),
            frame=textwrap.indent(function_source(program.main), "    "),
            main=program.main.__name__,
            exercise=program.exercise,
            folder=_course_folder(),
        )
    except NotCarried as reason:
        raise CourseError(
            f"{opening} Seu `{program.exercise}` passou, mas {reason}. Depois, monte de novo."
        ) from None
    if failure := failure_of(program, source):
        remedy = (
            "Ele depende de algo que só vale neste notebook. Reinicie o kernel, rode as células "
            "de cima para baixo e monte de novo; se não bastar, ponha tudo o que ele usa na "
            "célula do exercício."
            if is_learners
            else "Veja o que diz `from grader import diagnostico; diagnostico()`."
        )
        raise CourseError(
            f"{opening} Ensaiei o programa num Python novo, e falhou: {failure}\n{remedy}"
        )
    return source


def _course_folder() -> str:
    """Without the user's name, since the file may be handed around."""
    folder = settings.data_folder().absolute()
    if folder.is_relative_to(Path.home()):
        folder = "~" / folder.relative_to(Path.home())
    return folder.as_posix()


def _set_aside(path: Path, content: bytes) -> Path | None:
    """The usual command must run the new program, and the old one may hold the learner's edits."""
    if not path.exists() or path.read_bytes() == content:
        return None
    names = (path.with_stem(f"{path.stem}_anterior_{n}") for n in itertools.count(1))
    return path.rename(next(each for each in names if not each.exists()))


def packages_of(*sources: str) -> list[str]:
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    modules = [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [a.name for node in nodes if isinstance(node, ast.Import) for a in node.names]
    roots = {name.partition(".")[0] for name in modules} - sys.stdlib_module_names
    owners = metadata.packages_distributions() if roots else {}
    # Several distributions share the name `langgraph`.
    return sorted(min(owners.get(root, [root]), key=len).replace("_", "-") for root in roots)
