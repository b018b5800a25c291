"""Proving an activity before anyone gets it or is graded by it."""

import ast
import io
import re
import tempfile
from contextlib import chdir, redirect_stdout

from grader.activities.activity import Activity, Task
from grader.activities.dependencies import bound, statements
from grader.course import COURSE
from grader.engine import runner
from grader.errors import CourseError
from grader.notebooks.cells import run_source

_QUIZ = re.compile(r"""^quiz\(\s*["']([^"']+)""", re.MULTILINE)


def prove(activity: Activity) -> None:
    """Raises at the first starter that is not `pendente`, or answer that does not pass."""
    # The files beside the notebook go neither to the students nor to the grading.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty,
        chdir(empty),
        redirect_stdout(io.StringIO()),
    ):
        for task in activity.tasks.values():
            _prove_starter(task)
            _prove_answer(task)


def _prove_starter(task: Task) -> None:
    exercise, cell, name = task.exercise, task.declaration, task.exercise.id
    if not any(check.label for check in task.whole.checks):
        raise cell.mistake(f"`{name}` não tem nenhum critério em `checks`.")
    with cell.blamed(f"o `starter` de `{name}`", advice=", e ele precisa trazer os seus `import`"):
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
        answer = task.solution.defined(label)
    for cell, exercise in [(task.declaration, task.exercise), *task.hidden]:
        result = runner.grade(exercise, answer, None)
        if result.status == "pendente":
            raise task.answer.mistake(f"aqui vai a sua resposta, e não o `starter` de `{name}`.")
        if not result:
            failed = next(c for c in result.criterios if not c.atendido and not c.em_espera)
            raise cell.mistake(
                f"o critério “{failed.texto}” reprova a sua resposta de `{name}`, que está na "
                f"{task.answer.at + 1}ª célula: {failed.falha.splitlines()[0]}"
            )


def prove_fit_to_hand_out(activity: Activity) -> None:
    """No other cell gives an answer away, and every quiz has its question."""
    shown = [each for each in activity.cells if each.role in ("text", "demonstration", "corretor")]
    for name, task in activity.tasks.items():
        source, starter = task.solution.source, _squeezed(task.exercise.starter)
        definitions = [each for each in statements(source) if name in bound(each)]
        texts = [_squeezed(ast.get_source_segment(source, each) or "") for each in definitions]
        for cell in shown:
            code = statements(cell.source) if cell.role == "demonstration" else []
            if any(name in bound(each) for each in code):
                raise cell.mistake(f"os alunos veriam esta outra definição de `{name}`.")
            if any(text not in starter and text in _squeezed(cell.source) for text in texts):
                raise cell.mistake(f"os alunos veriam aqui a resposta de `{name}`.")
    for cell in shown:
        for wanted in set(_QUIZ.findall(cell.source)) - activity.questions:
            try:
                COURSE.find_question(wanted)
            except CourseError:
                missing = f'falta `Question("{wanted}", ...)` numa célula `# corretor`.'
                raise cell.mistake(missing) from None


def _squeezed(text: str) -> str:
    return "".join(text.split())
