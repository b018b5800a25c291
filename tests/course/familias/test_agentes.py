from tests.course.familias.grading import Sample

DIGEST = "19fb825ca5f3974b"

ANOTHER_STYLE = """
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware

def NOME(llm, ferramentas, pergunta, cliente):
    minhas = list(ferramentas)
    for f in list(minhas):
        if f.name in cliente.get("bloqueadas", ()):
            minhas.remove(f)
    n = min(3, cliente["creditos"])
    agente = create_agent(llm, minhas, middleware=[ModelCallLimitMiddleware(run_limit=n)])
    entrada = [("system", "Você atende " + cliente["nome"] + "."), ("user", pergunta)]
    conversa = agente.invoke({"messages": entrada})["messages"]
    if conversa[-1].content.startswith("Model call limits"):
        return "Seu limite acabou.", None
    return conversa[-1].content, n - sum(m.type == "ai" for m in conversa)
"""

FROM_THE_STATEMENT = """
def agente_da_rodoviaria(llm, ferramentas, pergunta, cliente):
    fs = [f for f in ferramentas if cliente["cadastrado"] or f.name != "emitir_passagem"]
    agente = create_agent(
        model=llm,
        tools=fs,
        middleware=[ModelCallLimitMiddleware(run_limit=3 if cliente["plano"] == "ouro" else 2)],
    )
    ms = agente.invoke(
        {
            "messages": [
                {"role": "system", "content": "Você atende " + cliente["nome"] + "."},
                {"role": "user", "content": pergunta},
            ]
        }
    )["messages"]
    if ms[-1].content.startswith("Model call limits exceeded"):
        return "Tente mais tarde.", None
    return ms[-1].content, [p["name"] for m in ms if m.type == "ai" for p in m.tool_calls]
"""

SAMPLES = [
    Sample(
        86,
        ANOTHER_STYLE,
        right=[("(run_limit=n)", "(thread_limit=n)")],
        wrong=[
            ("= list(ferramentas)", "= ferramentas", "alterou a lista"),
            ("llm, minhas", "llm, ferramentas", "a chamada 1 ao modelo devia levar"),
            ('("system"', '("user"', "faltou uma mensagem de sistema"),
            ("run_limit=n", "run_limit=n + 1", "devia ser a última"),
        ],
    ),
    Sample(
        7102,
        FROM_THE_STATEMENT,
        wrong=[
            (
                '3 if cliente["plano"] == "ouro" else 2',
                '2 if cliente["plano"] == "prata" else 3',
                "avulso",
            )
        ],
    ),
]
