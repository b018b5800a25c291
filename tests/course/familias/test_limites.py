from tests.course.familias.grading import Sample

DIGEST = "1c4de7f85ea8ee26"

ANOTHER_STYLE = """
import json

def NOME(pedido, cerebro, ferramentas, limite):
    conversa = [dict(role="user", content=pedido)]
    total, anterior = 0, None
    m = cerebro(conversa)
    while "tool_calls" in m:
        atual = [[c["function"]["name"], json.loads(c["function"]["arguments"])]
                 for c in m["tool_calls"]]
        if atual == anterior or total + len(atual) > limite:
            m = cerebro(conversa + [dict(role="user", content="Responda com o que já tem.")])
            break
        conversa = conversa + [m]
        for c, (nome, args) in zip(m["tool_calls"], atual):
            valor = ferramentas[nome](**args)
            conversa.append(dict(role="tool", tool_call_id=c["id"], content=f"{valor}"))
            total += 1
        anterior = atual
        m = cerebro(conversa)
    return m["content"], total
"""

FROM_THE_STATEMENT = """
from collections import Counter


def loop_da_floricultura(pedido, cerebro, ferramentas, limite):
    conversa = [{"role": "user", "content": pedido}]
    feitas, tamanhos, ultimo = [], [], "Nada apurado."
    while True:
        m = cerebro(conversa)
        if not m.get("tool_calls"):
            return m["content"], tamanhos
        leva = [
            (c["function"]["name"], json.loads(c["function"]["arguments"]))
            for c in m["tool_calls"]
        ]
        if max(Counter(n for n, _ in feitas + leva).values()) > limite or any(
            c in feitas for c in leva
        ):
            return ultimo, tamanhos
        conversa.append(m)
        for c, (n, a) in zip(m["tool_calls"], leva):
            ultimo = str(ferramentas[n](**a))
            conversa.append({"role": "tool", "tool_call_id": c["id"], "content": ultimo})
        feitas += leva
        tamanhos.append(len(leva))
"""

SAMPLES = [
    Sample(
        166,
        ANOTHER_STYLE,
        right=[('role="tool",', 'role="tool", name=nome,')],
        wrong=[
            ("> limite", ">= limite", "Responda com o que já tem."),
            ("total + len(atual) >", "total >=", "`limite=5`"),
            ("anterior = atual", "pass", "terceira leva igual à segunda"),
            ('f"{valor}"', "valor", "`str` faz dele um texto"),
            ("conversa + [m]", "conversa", "falta a mensagem"),
            ("total += 1", "total += len(atual)", "em `execucoes`"),
            ("(**args)", "(*args)", "Linha"),
        ],
    ),
    Sample(
        7101,
        FROM_THE_STATEMENT,
        wrong=[
            ("c in feitas for c in leva", "c in feitas for c in leva[-1:]", "repetida e uma nova"),
            ("c in feitas for", "(feitas + leva).count(c) > 1 for", "dentro da primeira leva"),
        ],
    ),
]
