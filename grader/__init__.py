"""As funções que você usa nas aulas. Cada uma só carrega o que precisa quando é chamada."""

from __future__ import annotations

TYPE_CHECKING = False  # Importing `typing` would double the cost of `import grader`.
if TYPE_CHECKING:
    from grader.views.card import Card
    from grader.views.html import View
    from grader.views.quiz import Quiz


def verificar(exercicio: str, resposta: object) -> Card:
    """Confere sua resposta. O resultado tem `.status`, `.nota` (de 0 a 1) e `.mensagens`."""
    from grader.views.attempts import check

    return check(exercicio, resposta)


def dica(exercicio: str) -> View:
    """Mostra a próxima dica do exercício."""
    from grader.views.help import next_hint

    return next_hint(exercicio)


def solucao(exercicio: str) -> View:
    """Mostra uma solução do exercício e por que ela funciona."""
    from grader.views.help import solution

    return solution(exercicio)


def quiz(pergunta: str) -> Quiz:
    """Mostra uma pergunta para você responder com cliques ou pelo teclado."""
    from grader.views.quiz import ask

    return ask(pergunta)


def mostrar(mensagens: object) -> View:
    """Mostra uma conversa, ou o resultado de um agente, como uma linha do tempo."""
    from grader.views.timeline import timeline

    return timeline(mensagens)


def revisar(ferramenta: object) -> Card:
    """Revisa o nome, a descrição e os parâmetros de uma ferramenta, ou de uma lista delas."""
    from grader.checking.review import review
    from grader.views.card import ReviewCard

    return ReviewCard.of(review(ferramenta))
