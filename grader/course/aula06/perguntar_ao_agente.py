from typing import Any

from grader.checking import (
    STATE_SYMPTOMS,
    Check,
    Exercise,
    Mistake,
    Rehearsal,
    Reply,
    expect,
    is_function,
    kind_of,
)
from grader.course.aula06._shop import ANSWER, FREIGHT, QUESTION, STOCK, shop


def _reads(label: str, conduct: str, *rounds: Reply) -> Check:
    names = [call.name for each in rounds for call in each.calls]
    context = (
        f"Quando o modelo {conduct}, numa conversa de {2 + len(rounds) + len(names)} mensagens"
    )

    def run(answer: Any) -> None:
        rehearsal = Rehearsal(*rounds, ANSWER)
        pair = rehearsal.run(answer, rehearsal.agent(*shop(rehearsal)), QUESTION, context=context)
        rehearsal.require_question(QUESTION)
        if len(rehearsal.requests) > len(rounds) + 1:
            raise Mistake("O agente rodou mais de uma vez para a mesma pergunta, e cada vez custa.")
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise Mistake(f"{context}, esperava o par `(texto, nomes)` e recebi {kind_of(pair)}.")
        text, used = pair
        if isinstance(text, list) and isinstance(used, str):
            raise Mistake("O par veio invertido.", "Primeiro o texto, depois os nomes.")
        rehearsal.expect_reply(text, ANSWER, context)
        items = used if isinstance(used, list) else []
        if whole := [item for item in items if hasattr(item, "content")]:
            raise Mistake(f"{context}, a lista trouxe {kind_of(whole[0])} no lugar de um nome.")
        cause = "Só as mensagens do tipo `tool` trazem um nome. Nas outras, `.name` é `None`."
        expect(used, names, context, cause if None in items else "")

    return Check(label, run)


EXERCISE = Exercise(
    id="perguntar_ao_agente",
    title="Ler a resposta e as ferramentas usadas",
    starter="""
def perguntar_ao_agente(agente, pergunta):
    mensagens = agente.invoke({"messages": pergunta})["messages"]
    nomes = [mensagens[2].name]
    return mensagens[3].content, nomes
""",
    checks=[
        is_function("agente", "pergunta"),
        _reads(
            "Funciona com várias chamadas e rodadas",
            "faz três pedidos em duas rodadas",
            # Calls of one round end in any order, which `stream` shows, so they share a name.
            Reply("Vou ver.", [STOCK, STOCK]),
            Reply("", [FREIGHT]),
        ),
        # Second, so that names kept from the first conversation show.
        _reads("Funciona sem ferramentas", "responde direto"),
    ],
    symptoms=STATE_SYMPTOMS,
    hints=[
        "A conversa pode ter 2, 4, 6 ou mais mensagens. Qual índice aponta sempre para a última?",
        'Percorra todas as mensagens e guarde o `.name` daquelas em que `.type == "tool"`.',
    ],
    why="O tamanho da conversa depende do que o modelo decide, então nenhuma posição fixa serve. "
    "A resposta é sempre a última mensagem, e cada execução deixa uma mensagem do tipo `tool`.",
)
