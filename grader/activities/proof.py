"""Proving an activity before anyone gets it or is graded by it."""

import ast
import io
import re
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout

from grader.activities.activity import Activity, Task
from grader.activities.cells import SourceCell
from grader.activities.dependencies import bound, free, statements
from grader.course import COURSE
from grader.engine import runner
from grader.errors import CourseError
from grader.notebooks.answers import answer_cell
from grader.notebooks.cells import run_source

_QUIZ = re.compile(r"""^quiz\(\s*["']([^"']+)""", re.MULTILINE)
_CHECKED = r"""verificar\(\s*["']{}["']\s*,\s*(\w+)"""
_COMMENTED_OR_QUOTED = re.compile(r"^[ \t#>]+", re.MULTILINE)
# As long as a real one: an exercise about secrets may well show a made-up key.
_API_KEY = re.compile(r"\b(?:sk-|gsk_|AIza|hf_)[\w-]{32}")


@contextmanager
def in_an_empty_folder() -> Iterator[None]:
    """The files beside the notebook go neither to the students nor to the grading."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty,
        chdir(empty),
        redirect_stdout(io.StringIO()),
    ):
        yield


def prove(activity: Activity) -> None:
    """Raises at the first starter that is not `pendente`, or answer that does not pass."""
    with in_an_empty_folder():
        activity.forget_declarations()  # The files that they wrote are in another folder.
        for task in activity.tasks.values():
            _prove_starter(task)
            _prove_answer(task)


def _prove_starter(task: Task) -> None:
    exercise, cell, name = task.exercise, task.declaration, task.exercise.id
    if not any(check.label for check in task.whole.checks):
        raise cell.mistake(f"`{name}` não tem nenhum critério em `checks`.")
    if not all(isinstance(check.label or "", str) for check in exercise.checks):
        raise cell.mistake(f'um critério de `{name}` está sem o rótulo: `returns("rótulo", ...)`.')
    advice = (
        ". Ele roda sozinho: precisa trazer os seus `import`, e só usa um nome de outra célula no "
        "corpo de uma função ou, se é um tipo, entre aspas"
    )
    with cell.blamed(f"o `starter` de `{name}`", advice=advice):
        names = run_source(exercise.starter, "início")
    if name not in names:
        raise cell.mistake(f"o `starter` de `{name}` precisa definir `{name}`.")
    if runner.grade(exercise, names[name], None).status != "pendente":
        raise cell.mistake(
            f"o `starter` de `{name}` dá um valor diferente a cada vez, e eu não saberia dizer "
            "quem o deixou em branco."
        )


def _prove_answer(task: Task) -> None:
    name, label = task.exercise.id, f"resposta de {task.exercise.id}"
    advice = ", e ela só enxerga as células acima que não são `# corretor` nem `# oculto`"
    with task.answer.blamed("a resposta", label, advice):
        # As in the grading, where the student's notebook has made the same files before.
        run_source(task.solution.prelude, f"{label}, antes")
        answer = task.solution.defined(label)
    for cell, exercise in [(task.declaration, task.exercise), *task.hidden]:
        result = runner.grade(exercise, answer, None)
        if result.status == "pendente":
            raise task.answer.mistake(f"aqui vai a sua resposta, e não o `starter` de `{name}`.")
        if not result:
            failed = next(c for c in result.criterios if not c.atendido and not c.em_espera)
            raise cell.mistake(
                f"o critério “{failed.texto}” reprova a sua resposta de `{name}`, que está na "
                f"{task.answer.at + 1}ª célula: {failed.falha.splitlines()[0].rstrip('.')}."
                + _about_copies(cell, task)
            )


def _about_copies(checks: SourceCell, task: Task) -> str:
    """Why what passes in the teacher's notebook may fail here."""
    above = statements(task.solution.prelude)
    made = (each for each in above if not isinstance(each, ast.Import | ast.ImportFrom))
    names = {name for each in made for name in bound(each)}
    if not (shared := names & free(checks.source)):
        return ""
    return (
        f" Na correção, o critério e a resposta têm cada um a sua cópia de `{min(shared)}`. Se no "
        "seu notebook ele passa, confira só o que a resposta recebe por parâmetro e devolve."
    )


def prove_fit_to_hand_out(activity: Activity) -> None:
    """No cell gives an answer or a key away, or needs what the students do not get."""
    shown = [each for each in activity.cells if each.role in ("text", "demonstration", "corretor")]
    for name, task in activity.tasks.items():
        source, starter = task.solution.source, _squeezed(task.exercise.starter)
        definitions = [each for each in statements(source) if name in bound(each)]
        texts = [_squeezed(ast.get_source_segment(source, each) or "") for each in definitions]
        own = _bodies(definitions) - _bodies(statements(task.exercise.starter))
        for cell in shown:
            code = statements(cell.source) if cell.role != "text" else []
            defined = _defined(cell.source) if cell.role == "demonstration" else set()
            if defined & {name, *re.findall(_CHECKED.format(name), cell.source)}:
                raise cell.mistake(f"os alunos veriam esta outra definição de `{name}`.")
            quoted = any(text not in starter and text in _squeezed(cell.source) for text in texts)
            if quoted or _bodies(code) & own:
                raise cell.mistake(f"os alunos veriam aqui a resposta de `{name}`.")
        if signature := {"NOME", "MATRICULA"} & (free(source) | free(task.declaration.source)):
            raise task.answer.mistake(
                f"`{min(signature)}` identifica o aluno, e vai em branco para ele. Dê outro nome "
                f"à constante de que `{name}` depende."
            )
    _prove_nothing_is_missed(activity)
    _prove_no_enum_is_shared(activity)
    for cell in shown:
        if _API_KEY.search(cell.source):
            raise cell.mistake("os alunos veriam esta chave de API. Apague-a da célula.")
        for wanted in set(_QUIZ.findall(cell.source)) - activity.questions:
            try:
                COURSE.find_question(wanted)
            except CourseError:
                missing = f'falta `Question("{wanted}", ...)` numa célula `# corretor`.'
                raise cell.mistake(missing) from None


def _bodies(code: list[ast.stmt]) -> set[str]:
    """What each function does, whatever it is called and whatever it says of itself."""
    return {
        "\n".join(map(ast.unparse, each.body[bool(ast.get_docstring(each)) :]))
        for each in code
        if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef)
    }


def _prove_nothing_is_missed(activity: Activity) -> None:
    sent = {cell.at: cell.source for cell in activity.cells if cell.role not in ("text", "oculto")}
    for name, task in activity.tasks.items():
        sent[task.answer.at] = answer_cell(name, task.exercise.starter)
    kept = {name for source in sent.values() for name in _defined(source)}
    if "*" in kept:  # Such an import may hold any name.
        return
    for home in (each for each in activity.cells if each.role in ("answer", "oculto")):
        lost = _defined(home.source) - kept
        for at, source in sent.items():
            if missed := lost and lost & free(source):
                raise activity.cells[at].mistake(
                    f"os alunos ficariam sem `{min(missed)}`, que só existe na {home.at + 1}ª "
                    "célula, que não vai assim para eles. Leve essa linha para uma célula comum."
                )


def _prove_no_enum_is_shared(activity: Activity) -> None:
    """The teacher's answer may read `.value` and pass, where a student's compares two members."""
    enums = {
        each.name
        for cell in activity.cells
        if cell.role != "text"
        for each in statements(cell.source)
        if isinstance(each, ast.ClassDef)
        and any(ast.unparse(base).endswith(("Enum", "Flag")) for base in each.bases)
    }
    for cell in (each for each in activity.cells if each.role in ("corretor", "oculto")):
        if shared := enums & free(cell.source):
            raise cell.mistake(
                f"na correção, o critério e a resposta têm cada um a sua cópia de `{min(shared)}`, "
                "e uma resposta certa que comparasse os membros falharia. Nos critérios, use o "
                'valor do membro, como `"azul"`, ou troque a classe por um `Literal`.'
            )


def _defined(source: str) -> set[str]:
    return {name for each in statements(source) for name in bound(each)}


def _squeezed(text: str) -> str:
    return "".join(_COMMENTED_OR_QUOTED.sub("", text).split())
