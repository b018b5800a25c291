import inspect
from typing import Any

from grader.checking import (
    Call,
    Exercise,
    Mistake,
    Rehearsal,
    criterion,
    expect_text,
    is_function,
    listed,
    show,
    show_arguments,
)
from grader.course.aula11._clinic import CATALOG, Clinic, is_async

_QUESTION = "Quem vem na segunda?"
_FINAL = "Ana, Bia e Caio."


def _converse(answer: Any, allowed: list[str], *calls: Call) -> tuple[Rehearsal, Clinic, Any]:
    rehearsal, clinic = Rehearsal(*calls, _FINAL), Clinic()
    context = show_arguments({"permitidas": allowed})

    def client(session: Any) -> Any:
        return answer(rehearsal.llm, session, list(allowed), _QUESTION)

    text = rehearsal.run(clinic.attend, client, context=context)
    if inspect.iscoroutine(text):
        expect_text(text, _FINAL, context)
    if not rehearsal.requests:
        raise Mistake(f"{context}, o `llm` não recebeu pergunta nenhuma, e recebi {show(text)}.")
    return rehearsal, clinic, text


@criterion("Oferece ao modelo só as permitidas")
def _offers_the_allowed(answer: Any) -> None:
    # The server has no `apagar`, and `ver_agenda` is part of an allowed name.
    for allowed in (["marcar", "ver_agenda_antiga", "apagar"], []):
        offered = _converse(answer, allowed)[0].offered
        expected = [name for name in CATALOG if name in allowed]
        if sorted(offered) != sorted(expected):
            owed = f"deveria ver {listed(expected)}" if expected else "não deveria ver ferramentas"
            seen = f"viu {listed(offered)}" if offered else "não viu nenhuma"
            raise Mistake(
                f"{show_arguments({'permitidas': allowed})}, o modelo {owed}, mas {seen}."
            )


@criterion("Responde usando as ferramentas do servidor")
def _answers(answer: Any) -> None:
    rehearsal, _, text = _converse(answer, [*CATALOG], Call("ver_agenda", {"dia": "segunda"}))
    rehearsal.require_question(_QUESTION)
    if not any("10h Bia" in result.text for result in rehearsal.results):
        raise Mistake(
            "O modelo pediu `ver_agenda`, permitida, e não recebeu o resultado do servidor."
        )
    expect_text(text, _FINAL, f"Com a pergunta {show(_QUESTION)}")


@criterion("Não executa uma ferramenta proibida", passive=True)
def _refuses_the_rest(answer: Any) -> None:
    rehearsal, clinic, _ = _converse(answer, ["ver_agenda"], Call("apagar_tudo", {}))
    if any(each.name == "apagar_tudo" for each in clinic.ran):
        only_hidden = "apagar_tudo" not in rehearsal.offered
        raise Mistake(
            "Só `ver_agenda` era permitida, o modelo pediu `apagar_tudo`, e o servidor executou.",
            "Esconder do modelo não basta: ele pode pedir um nome que não viu." * only_hidden,
        )


EXERCISE = Exercise(
    id="perguntar_via_mcp",
    title="Um agente com ferramentas de um servidor MCP",
    starter="""
from langchain.agents import create_agent

from grader.prontas.servidores import ponte_pronta


async def perguntar_via_mcp(llm, sessao, permitidas, pergunta): ...
""",
    checks=[
        is_function("llm", "sessao", "permitidas", "pergunta"),
        is_async,
        _offers_the_allowed,
        _answers,
        _refuses_the_rest,
    ],
    symptoms={
        r"Got <class 'mcp[\w.]*\.Tool'>": (
            "Isso são itens do catálogo, que só descrevem. Quem faz deles ferramentas que o agente "
            "executa é a ponte."
        ),
        r"does not support sync invocation": (
            "As ferramentas de um servidor MCP são assíncronas: pedem `ainvoke`, com `await`."
        ),
        r"^KeyError: 'apagar'": "O servidor não tem esse nome, e o enunciado manda ignorá-lo.",
    },
    hints=[
        "São quatro passos: carregar as ferramentas, filtrar, montar o agente e perguntar.",
        "`await ponte_pronta(sessao)` dá uma lista. Guarde as que têm `.name` em `permitidas`.",
        'Depois de `await agente.ainvoke(...)`, o texto está em `["messages"][-1].content`.',
    ],
    why="O agente só executa o que está na lista que recebeu. Como o filtro diz o que pode, e não "
    "o que não pode, uma ferramenta nova no servidor fica de fora até você aprová-la.",
)
