"""Asking the live model for help. It is never sent the solution, so it cannot copy it out."""

import inspect
import pprint
from contextlib import suppress
from types import FunctionType

from grader.engine.declared import in_notebook
from grader.engine.learner_code import is_learners, reachable
from grader.model.connect import live_model
from grader.settings import OPEN_THE_FORM
from grader.text import clip
from grader.views.attempts import latest
from grader.views.card import Card
from grader.views.help import declined, next_hint
from grader.views.html import View, footnote, note, panel, paragraph
from grader.views.lookup import find_exercise

_LONGEST_CODE = 4_000
_ROLE = (
    "Você é monitor de um curso de Python. Responda em português, em até três frases. "
    "Aponte a linha do código do aluno que causa a falha e explique o motivo. "
    "Não escreva a solução nem blocos de código."
)


def ask_tutor(exercise_id: str, question: str) -> View:
    if not in_notebook().gives_help:
        return declined()
    statement = find_exercise(exercise_id).solution().statement
    llm = live_model()
    if llm is None:
        notice = note(
            "neutral",
            "O tutor precisa de um modelo ao vivo",
            f"Escolha um com {OPEN_THE_FORM}. Por ora, fique com uma dica.",
        )
        hint = next_hint(exercise_id)
        return View(notice.html + hint.html, f"{notice.text}\n{hint.text}")
    if exercise_id not in latest:
        return note(
            "neutral", f"Rode antes a célula de `{exercise_id}`, para o tutor ver seu código."
        )
    prompt = _prompt(statement, *latest[exercise_id], question)
    reply = llm.invoke([("system", _ROLE), ("user", prompt)]).text.strip()
    title = f"Opinião de um modelo ({llm.model_name})"
    caveat = "Um modelo pode errar com toda a segurança. Quem confere a resposta é `verificar`."
    speech = clip(reply, _LONGEST_CODE) or "O modelo não respondeu nada. Tente outra pergunta."
    html = panel("info", title, [paragraph(speech), footnote(caveat)])
    return View(html, "\n".join([title, speech, caveat]))


def _prompt(statement: str, answer: object, card: Card, question: str) -> str:
    failed = [f"Falhou: {each.texto}" for each in card.criterios if not each.atendido]
    parts = {
        "Enunciado": statement,
        "Código do aluno": clip(_source_of(answer), _LONGEST_CODE),
        "O que o corretor disse": "\n".join([repr(card), *failed]),
        "Pergunta do aluno": clip(str(question), 1_000),
    }
    return "\n\n".join(f"{heading}:\n{text}" for heading, text in parts.items())


def _source_of(answer: object) -> str:
    """The answer's functions and no more: the rest of a notebook may hold a key."""
    sources: list[str] = []
    for value in reachable(answer):
        if isinstance(value, FunctionType) and is_learners(value.__code__):
            with suppress(OSError):  # Typed at a prompt that keeps no source.
                sources.append(inspect.getsource(value))
    return "\n".join(dict.fromkeys(sources)) or pprint.pformat(answer, sort_dicts=False)
