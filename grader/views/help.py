"""Hints and the published solution."""

from collections import Counter

from grader.engine.declared import in_notebook
from grader.notebooks.answers import answer_cell
from grader.views.html import View, code_block, note, panel, paragraph
from grader.views.lookup import find_exercise

# By the hints too, because a new exercise may take the id of an earlier one.
_hints_given: Counter[tuple[str, ...]] = Counter()


def declined() -> View:
    return note(
        "neutral",
        "Numa prova não há dica, solução nem tutor",
        "`verificar` continua valendo: rode a célula da resposta quantas vezes quiser.",
    )


def next_hint(exercise_id: str) -> View:
    """The hints seen so far stay on show, because the cell's earlier output is gone."""
    if not in_notebook().gives_help:
        return declined()
    found = find_exercise(exercise_id)
    if not (hints := found.exercise.hints):
        advice = "Releia o enunciado e o que o cartão de `verificar` diz."
        return note("neutral", f"Não há dicas para {exercise_id}", advice)
    key = exercise_id, *hints
    _hints_given[key] = shown = min(_hints_given[key] + 1, len(hints))
    earlier = [f"Dica {n}, que você já viu: {hint}" for n, hint in enumerate(hints[: shown - 1], 1)]
    if shown < len(hints):
        closing = "Rode de novo para ver a próxima."
    elif found.solution().source:
        closing = f'Essa foi a última. A resposta está em `solucao("{exercise_id}")`.'
    else:
        closing = "Essa foi a última."
    title = f"Dica {shown} de {len(hints)} para {exercise_id}"
    return note("info", title, hints[shown - 1], *earlier, closing)


def solution(exercise_id: str) -> View:
    if not in_notebook().gives_help:
        return declined()
    found = find_exercise(exercise_id)
    if not (source := found.solution().source):
        hint = [f'Travou? `dica("{exercise_id}")`'] if found.exercise.hints else []
        return note("neutral", f"A solução de {exercise_id} não veio com esta atividade", *hint)
    found.revealed()
    why = [f"Por quê: {found.exercise.why}"] if found.exercise.why else []
    code = answer_cell(exercise_id, source)
    title = f"Uma solução para {exercise_id}"
    html = panel("info", title, [code_block(code), *map(paragraph, why)])
    return View(html, "\n\n".join([title, code, *why]))
