"""Hints and the published solution."""

from collections import Counter

from grader.course import COURSE
from grader.notebooks.answers import answer_cell
from grader.views.html import View, code_block, note, panel, paragraph

_hints_given: Counter[str] = Counter()


def next_hint(exercise_id: str) -> View:
    """The hints seen so far stay on show, because the cell's earlier output is gone."""
    hints = COURSE.find_exercise(exercise_id)[1].hints
    _hints_given[exercise_id] = shown = min(_hints_given[exercise_id] + 1, len(hints))
    earlier = [f"Dica {n}, que você já viu: {hint}" for n, hint in enumerate(hints[: shown - 1], 1)]
    if shown < len(hints):
        closing = "Rode de novo para ver a próxima."
    else:
        closing = f'Essa foi a última. A resposta está em `solucao("{exercise_id}")`.'
    title = f"Dica {shown} de {len(hints)} para {exercise_id}"
    return note("info", title, hints[shown - 1], *earlier, closing)


def solution(exercise_id: str) -> View:
    why = f"Por quê: {COURSE.find_exercise(exercise_id)[1].why}"
    code = answer_cell(exercise_id, COURSE.solution(exercise_id).source)
    title = f"Uma solução para {exercise_id}"
    html = panel("info", title, [code_block(code), paragraph(why)])
    return View(html, "\n\n".join([title, code, why]))
