import copy
from collections.abc import Mapping, Sequence
from typing import Any

from grader.checking import (
    CallCase,
    Check,
    Exercise,
    Message,
    Mistake,
    call,
    during,
    expect_fresh_start,
    expect_question,
    expect_results,
    is_function,
    kind_of,
    show,
    wrong_kind,
)
from grader.course.aula04._requests import SYMPTOMS, as_request, situation
from grader.prontas.agencia_postal import FREIGHT, OTHER_QUESTION, QUESTION, SEVERAL


def _assembles(label: str, cases: Sequence[CallCase], question: str) -> Check:
    def run(answer: Any) -> None:
        from langchain_core.messages import AIMessage

        def assemble(asked: str) -> list[Message]:
            reply = AIMessage("", tool_calls=list(map(as_request, cases)), id="lc_run-1")
            results = [copy.deepcopy(case.result) for case in cases]
            with during(situation(cases)):
                return _on_the_wire(call(answer, asked, reply, results))

        assemble(OTHER_QUESTION)
        messages = assemble(question)
        expect_fresh_start(messages, OTHER_QUESTION)
        expect_question(messages, question)
        expect_results(messages, cases)

    return Check(label, run)


def _on_the_wire(messages: object) -> list[Message]:
    from langchain_core.messages import convert_to_openai_messages

    if not isinstance(messages, list | tuple):
        raise Mistake(
            f"Esperava uma lista de mensagens e recebi {kind_of(messages)}.",
            wrong_kind(None, []) if messages is None else "",
        )
    converted: list[Message] = []
    for number, message in enumerate(messages, 1):
        try:
            converted += convert_to_openai_messages([message])
        except (ValueError, NotImplementedError, KeyError, TypeError):
            seen = f"O item {number} da lista é {kind_of(message)}, e não uma mensagem válida"
            if isinstance(message, Mapping) and message.get("role") == "tool":
                seen += ", com `tool_call_id` e um texto em `content`"
            raise Mistake(f"{seen}: {show(message)}.") from None
    return converted


EXERCISE = Exercise(
    id="montar_conversa",
    title="Devolver cada resultado ao seu pedido",
    starter="""
from langchain_core.messages import HumanMessage, ToolMessage


def montar_conversa(pergunta, resposta, resultados):
    mensagens = [HumanMessage(pergunta)]
    pedido = resposta.tool_calls[0]
    mensagens.append(ToolMessage(str(resultados[0]), tool_call_id=pedido["name"]))
    return mensagens
""",
    checks=[
        is_function("pergunta", "resposta", "resultados"),
        _assembles("Monta a conversa de um pedido", [FREIGHT], "Quanto custa o frete?"),
        _assembles("Monta a conversa de vários pedidos", SEVERAL, QUESTION),
    ],
    symptoms=SYMPTOMS,
    hints=[
        "São três defeitos: falta uma mensagem, o id não é o id, e só um pedido é atendido.",
        "A `resposta` entra na lista como está, logo depois da pergunta.",
        "`for pedido, resultado in zip(resposta.tool_calls, resultados):` anda pelas duas listas "
        "ao mesmo tempo.",
    ],
    why="O modelo só sabe o que está na lista. A `resposta` lembra o que ele pediu, e o id de cada "
    "`ToolMessage` diz a qual dos pedidos aquele resultado pertence.",
)
