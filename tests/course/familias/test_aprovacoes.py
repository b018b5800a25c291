from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from grader.checking import Call, Rehearsal
from grader.course.familias.aprovacoes import FAMILY
from tests.answers import define
from tests.course.familias.grading import Sample

DIGEST = "8467eafe904f0cc6"
VARIANT = FAMILY.variant(0)
ANOTHER_STYLE = """
from langgraph.types import Command

def conduzir_diarias(agente, texto, config, perguntar):
    feitos, respostas = [], []

    def decidir(p):
        reais = p["args"]["reais"] if p["name"] == "adiantar_diaria" else 500
        if reais <= 1200 and (reais > 180 or feitos) and all(respostas):
            respostas.append(perguntar(args=p["args"], nome=p["name"]).lower().split() in SINS)
            if respostas[-1]:
                reais = 0
        elif feitos:
            reais = 500
        if reais > 180:
            return {"type": "reject", "message": "Não."}
        feitos.append(p["name"])
        return {"type": "approve"}

    entrada = {"messages": [{"role": "user", "content": texto}]}
    while pausas := (r := agente.invoke(entrada, config=config)).get("__interrupt__"):
        pedidos = pausas[0].value["action_requests"]
        entrada = Command(resume={"decisions": [*map(decidir, pedidos)]})
    return dict(feitos=feitos, resposta=r["messages"][-1].text)

SINS = [["s"], ["sim"]]
"""
SECOND = """
from langchain_core.messages import AIMessage
from langgraph.types import Command

def NOME(agente, texto, config, perguntar):
    r = agente.invoke({"messages": texto}, config)
    ja = False
    while "__interrupt__" in r:
        ds, pausa = [], r["__interrupt__"][0]
        for p in pausa.value["action_requests"]:
            if p["name"] not in ("pagar_conta", "trocar_chave"):
                ok = False
            elif p["name"] == "pagar_conta" and p["args"]["reais"] <= 150 and not ja:
                ok = True
            else:
                ok = perguntar(p["name"], p["args"]).strip().lower() in ("s", "sim")
            ja = ja or ok
            ds.append({"type": "approve"} if ok else {"type": "reject", "message": "Não."})
        r = agente.invoke(Command(resume={pausa.id: {"decisions": ds}}), config)
    return [m.text for m in r["messages"] if isinstance(m, AIMessage)][-1]
"""

SAMPLES = [
    Sample(0, ANOTHER_STYLE),
    Sample(
        0,
        right=[('"__interrupt__" in estado', 'estado.get("__interrupt__")')],
        wrong=[
            ("while ", "if ", "só retoma a primeira pausa"),
            ("decisoes}), config)", "decisoes}))", "precisa do `config`"),
            ('Command(resume={"decisions": decisoes})', "decisoes", "à espera de `Command"),
            ("        estado = agente", "            estado = agente", "precisa de uma decisão"),
            ("        estado = agente", "        agente", "já tinha terminado"),
            (', "message": "Pedido não autorizado."', "", "sem o motivo"),
            ('"approve"', '"aprovar"', "Uma decisão é um dicionário"),
            ('{"messages": texto}', "texto", "No primeiro `invoke`"),
            (' in ("s", "sim")', '.startswith("s")', "sem chance"),
        ],
    ),
    Sample(
        7101,
        SECOND,
        wrong=[
            # A refusal does not erase an earlier approval.
            ("ja or ok", "ok", "as ações foram outras"),
        ],
    ),
    Sample(
        ["um pedido igual"],
        wrong=[("n == nome and ", "", "emitir_vale")],
    ),
]


def test_the_answer_also_drives_a_real_agent():
    rehearsal = Rehearsal(
        [Call("adiantar_diaria", {"reais": each}) for each in (10, 5000)],
        Call("adiantar_diaria", {"reais": 700}),
        "Fim.",
    )
    agent = rehearsal.agent(
        rehearsal.tool("adiantar_diaria", reais="integer"),
        middleware=[HumanInTheLoopMiddleware({"adiantar_diaria": True})],
        checkpointer=InMemorySaver(),
    )
    config = {"configurable": {"thread_id": "1"}}
    result = define(VARIANT.id, VARIANT.answer)(agent, "Pague.", config, lambda *_: "sim")
    assert result["resposta"] == "Fim."
    assert [each.arguments["reais"] for each in rehearsal.ran] == [10, 700]
