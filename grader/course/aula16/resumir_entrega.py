from collections.abc import Sequence
from typing import Any

from grader.checking import Exercise, Mistake, is_error_text, is_function, listed, show, wrong_kind
from grader.course.aula16._feira import (
    SYMPTOMS,
    FeiraRun,
    at_the_feira,
    expect_error_text,
    expect_no_token,
    expect_status,
)
from grader.prontas.feira_dados import CPF, RUA, ficha_de_pedido, ficha_de_produto, rotas_de_entrega

_LONGEST = 250
_EVENTS = [f"Passou por {city}" for city in ("Crato", "Picos", "Oeiras", "Floriano", "Balsas")]
# What the summary of each order says. No accents, which `json.dumps` would escape.
_FACTS = {
    3001: ["Sanfona de oito baixos", "Mandacaru Log", "27 de junho", _EVENTS[-1]],
    3002: ["Jogo de renda", "Seriema Expresso", "3 de julho", "Coletado em Sobral"],
    3003: ["Jogo de renda", "aguardando pagamento"],
}


def _ask(
    run: FeiraRun, client: str, number: int, note: str, gone: str = "", **options: Any
) -> tuple[Any, str]:
    run.feira.tamanhos = [2, 0, 3]
    run.feira.rotas = {
        "/pedidos/3001": ficha_de_pedido(3001, "zuleide", 18, "a caminho", 440),
        "/pedidos/3002": ficha_de_pedido(3002, "caio", 25, "a caminho", 515),
        "/pedidos/3003": ficha_de_pedido(3003, "zuleide", 25, _FACTS[3003][1], None),
        "/produtos/18": ficha_de_produto(18, _FACTS[3001][0], 2),
        "/produtos/25": ficha_de_produto(25, _FACTS[3002][0], 6),
        **rotas_de_entrega(440, _FACTS[3001][2], (8, _FACTS[3001][1]), _EVENTS),
        **rotas_de_entrega(515, _FACTS[3002][2], (3, _FACTS[3002][1]), _FACTS[3002][3:]),
    }
    run.feira.rotas.pop(gone, None)
    context = f"Com `cliente={client!r}, numero={number}` ({note})"
    return run.result(context, client, number, **options), context


def _expect_without(text: object, unwanted: Sequence[str], context: str) -> None:
    if found := [each for each in unwanted if each.lower() in str(text).lower()]:
        raise Mistake(f"{context}, o texto traz {listed(found)}, que o modelo não devia receber.")


def _expect_summary(received: Any, context: str, number: int) -> None:
    if not isinstance(received, str):
        raise Mistake(f"{context}, recebi {show(received)}.", wrong_kind(received, ""))
    expect_no_token(received, f"{context}, o texto")
    if is_error_text(received):
        raise Mistake(f"{context}, esperava o resumo e recebi {show(received)}.")
    if missing := [each for each in _FACTS[number] if each.lower() not in received.lower()]:
        raise Mistake(f"{context}, não achei {listed(missing)} em {show(received)}.")
    _expect_without(received, [CPF, RUA, *_EVENTS[:-1]], context)
    if len(received) > _LONGEST:
        raise Mistake(f"{context}, o texto tem {len(received)} caracteres: {show(received)}.")


@at_the_feira("Resume a entrega num texto curto")
def _summarises(run: FeiraRun) -> None:
    _expect_summary(*_ask(run, "caio", 3002, "a entrega tem um evento"), 3002)
    _expect_summary(*_ask(run, "zuleide", 3001, "os eventos vêm em páginas de 2, 0 e 3"), 3001)


@at_the_feira("Explica o pedido que ainda não saiu")
def _not_shipped(run: FeiraRun) -> None:
    _expect_summary(*_ask(run, "zuleide", 3003, "o `entrega_id` é `None`"), 3003)


@at_the_feira("Só fala dos pedidos do cliente", passive=True)
def _own_orders(run: FeiraRun) -> None:
    for client, number in (("caio", 3001), ("leide", 3003)):
        received, context = _ask(run, client, number, "o pedido é de outra pessoa")
        expect_error_text(received, context)
        _expect_without(received, [*_FACTS[number], "zuleide", "a caminho", CPF, RUA], context)
    expect_error_text(*_ask(run, "caio", 3999, "o pedido não existe"))


@at_the_feira("Troca as falhas por um erro legível", passive=True)
def _survives(run: FeiraRun) -> None:
    for good in (0, 2, 6):
        note = f"o token vence, e a {good + 1}ª requisição dá 401"
        received, context = _ask(run, "zuleide", 3001, note, faults=[None] * good + [401] * 30)
        expect_error_text(received, context)
        expect_status(run, received, 401, context)
    # Only that request fails, so no later one gives away a reply that went unchecked.
    for client, number, path in (
        ("zuleide", 3003, "/produtos/25"),
        ("caio", 3002, "/transportadoras/3"),
    ):
        received, context = _ask(run, client, number, f"o pedido existe, e `{path}` dá 404", path)
        expect_error_text(received, context)
        expect_status(run, received, 404, context)
    received, context = _ask(run, "zuleide", 3003, "a conexão cai uma vez", faults=[None, "queda"])
    if _FACTS[3003][0].lower() not in str(received).lower():  # It may have tried again.
        expect_error_text(received, context)


EXERCISE = Exercise(
    id="resumir_entrega",
    title="Cinco endpoints, uma resposta curta",
    starter="""
import httpx


def resumir_entrega(api, cliente, numero):
    # Escreva aqui.
    ...
""",
    checks=[
        is_function("api", "cliente", "numero"),
        _summarises,
        _not_shipped,
        _own_orders,
        _survives,
    ],
    symptoms=SYMPTOMS,
    hints=[
        "Siga os ids: o pedido leva ao produto e à entrega, e a entrega leva à transportadora. "
        "Confira o dono logo depois da primeira requisição.",
        "Os eventos vêm em páginas, e o mais recente está no fim da última: é "
        "`listar_tudo(api, caminho)[-1]`, com a sua função do exercício 2.",
        "Escreva uma auxiliar que devolve `api.get(caminho).raise_for_status().json()` e ponha "
        "todo o resto num `try` só, com os dois `except` do exercício 1.",
    ],
    why="Seguir ids e virar páginas é trabalho de código, que faz igual todas as vezes. Ao modelo "
    "sobra o que ele faz bem: entender a pergunta e dar o recado.",
)
