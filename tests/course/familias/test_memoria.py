from tests.course.familias.grading import Sample

DIGEST = "8fd2b97c0e8d3ee2"
ANOTHER_STYLE = """
from langchain_core.messages import HumanMessage, SystemMessage

def conversar_na_oficina(llm, memoria, cliente, canal, texto):
    chave = f"{cliente}/{canal}"
    if texto == "/limpar":
        memoria.pop(chave, None)
        return "Pronto."
    memoria[chave] = memoria.get(chave, []) + [HumanMessage(texto)]
    envio = [SystemMessage("Você atende numa oficina."), *memoria[chave][-5:]]
    memoria[chave].append(llm.invoke(envio))
    return {"enviadas": len(envio), "resposta": memoria[chave][-1].content}
"""
SECOND = """
def NOME(llm, memoria, cliente, canal, texto):
    if cliente not in memoria or memoria[cliente]["canal"] != canal or texto == "/limpar":
        memoria[cliente] = {"canal": canal, "trocas": []}
    if texto == "/limpar":
        return "Pronto."
    trocas = memoria[cliente]["trocas"]
    janela = trocas[:]
    while sum(len(a + b) for a, b in janela) > 48:
        janela.pop(0)
    ms = [{"role": "system", "content": "Você atende numa livraria."}]
    for a, b in janela:
        ms += [{"role": "user", "content": a}, {"role": "assistant", "content": b}]
    r = llm.invoke(ms + [{"role": "user", "content": texto}]).content
    trocas.append((texto, r))
    return r, len(trocas)
"""

SAMPLES = [
    Sample(70, ANOTHER_STYLE),
    Sample(
        70,
        right=[('{"role": "user", "content": fala}', '("human", fala)')],
        wrong=[
            ("(cliente, canal), []", "canal, []", "Devia ler"),
            ("trocas[-2:]", "trocas[:2]", "Devia ler"),
            ("trocas.clear()", "memoria.clear()", "`/limpar`"),
            ("trocas.clear()", "llm.invoke(texto)", "esperava nenhuma chamada"),
            (
                "memoria.setdefault",
                "memoria.get",
                "Leu: `system: Você atende numa oficina.` e `user",
            ),
        ],
    ),
    Sample(7102, SECOND),
    Sample(
        ["/limpar"],
        wrong=[('texto == "/limpar"', '"/limpar" in texto', "é o quê?")],
    ),
]
