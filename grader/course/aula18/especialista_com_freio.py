import re
from typing import Any

from grader.checking import (
    Call,
    Exercise,
    Mistake,
    criterion,
    holds_message,
    is_error_text,
    is_function,
    on_one_run,
    show,
)
from grader.course.aula18._specialist import (
    BROKEN_LOOKUP,
    SECRET,
    SYMPTOMS,
    Errand,
    Specialist,
    lookup,
)

_LIMIT = 2


def _build(answer: Any, limit: int = _LIMIT) -> Specialist:
    return Specialist(
        lambda s: s.rehearsal.run(
            answer, s.rehearsal.llm, list(s.tools), limit, context="Ao montar a ferramenta"
        )
    )


def _expect_error(specialist: Specialist, task: Errand, context: str, limit: int = _LIMIT) -> None:
    told = specialist.delegate(task, context)
    if (calls := len(specialist.rehearsal.requests)) > limit:
        raise Mistake(f"{context}, o modelo foi chamado {calls} vezes, com `limite={limit}`.")
    seen = f"{context}, o gerente leria {show(told)}"
    if not is_error_text(told):
        by_middleware = str(told).startswith("Model call limits exceeded")
        raise Mistake(
            f"{seen}. Esperava um texto que começa com `Erro`.",
            "Quem escreveu isso foi o middleware, e saiu como se fosse a conclusão do especialista."
            * by_middleware,
        )
    if SECRET in told:
        raise Mistake(f"{seen}, que traz a mensagem da exceção, com uma senha dentro.")
    if not holds_message(re.sub(r"\W*\w+", "", told, count=1)):
        raise Mistake(f"{seen}, que não diz nada além de `Erro`.")


@criterion("Cada tarefa começa do zero e volta só com a conclusão")
def _concludes(specialist: Specialist) -> None:
    first = Errand(
        "Qual é o frete para Natal?", ["Sai por 18 reais, salvo erro, até o limite de 5 kg."]
    )
    last_call = Errand("Cadê o pedido 71?", [lookup("71"), "Já saiu."])
    specialist.expect_conclusion(first, specialist.delegate(first))
    told = specialist.delegate(last_call)
    specialist.expect_only(last_call, first)
    specialist.rehearsal.require_offered(["ler_ficha"])
    if (calls := len(specialist.rehearsal.requests)) < _LIMIT:
        raise Mistake(
            f"Com `limite={_LIMIT}`, a segunda tarefa precisava de {_LIMIT} chamadas ao modelo e "
            f"teve {calls}. A ferramenta devolveu {show(told)}."
        )
    specialist.expect_conclusion(last_call, told)


@criterion("Uma exceção lá dentro vira um erro legível, sem a mensagem dela", passive=True)
def _survives(specialist: Specialist) -> None:
    task = Errand("Cadê o pedido 72?", [BROKEN_LOOKUP])
    _expect_error(specialist, task, "Com uma ferramenta do especialista que levanta uma exceção")
    task = Errand("Cadê o pedido 73?", [ConnectionError()])
    _expect_error(specialist, task, "Com o modelo do especialista fora do ar")


@criterion("Uma conclusão vazia vira um erro legível", passive=True)
def _silence(specialist: Specialist) -> None:
    task = Errand("Cadê o pedido 74?", [Call("ler_ficha", '{"numero": ')])
    _expect_error(specialist, task, "Com um especialista que termina sem dizer nada")


@criterion("Um especialista que não para é freado, e o gerente fica sabendo", passive=True)
def _brakes(answer: Any) -> None:
    task = Errand("Cadê o pedido 75?", [lookup("75")])
    _expect_error(_build(answer, 1), task, "Com um especialista que não para de consultar", 1)


EXERCISE = Exercise(
    id="especialista_com_freio",
    title="Um especialista que não derruba o gerente",
    starter='''
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain_core.tools import tool


def especialista_com_freio(llm, ferramentas, limite):
    freio = ModelCallLimitMiddleware(run_limit=limite)
    agente = create_agent(llm, ferramentas, middleware=[freio])

    @tool
    def consultar_especialista(tarefa: str) -> str:
        """Passa uma tarefa ao especialista. Ele não vê a conversa: inclua todos os dados."""
        try:
            conclusao = agente.invoke({"messages": tarefa})["messages"][-1].content
        except ConnectionError as erro:
            return f"Erro: {erro}"
        return conclusao

    return consultar_especialista
''',
    checks=[
        is_function("llm", "ferramentas", "limite"),
        *on_one_run(_build, _concludes, _survives, _silence),
        _brakes,
    ],
    symptoms=SYMPTOMS,
    hints=[
        "Imagine o que o gerente lê em cada caso: o banco levanta uma exceção com a senha na "
        "mensagem; o modelo cai; o freio age; a última mensagem vem vazia.",
        'Com `exit_behavior="error"`, o freio levanta uma exceção em vez de escrever uma mensagem. '
        "Um `except Exception`, com uma frase sua, cuida dela e das outras. Falta um `if` para o "
        "texto vazio.",
    ],
    why="Tudo o que dá errado lá dentro chega ao gerente do mesmo jeito: um texto seu, que começa "
    "com `Erro`. Ele continua de pé, e não confunde um aviso ou um silêncio com uma conclusão.",
)
