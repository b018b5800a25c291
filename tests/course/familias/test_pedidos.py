from tests.course.familias.grading import Sample

DIGEST = "3689f683b52016b1"

ANOTHER_STYLE = """
import json
from langchain_core.messages import ToolMessage

def NOME(resposta, ferramentas):
    saida, vistos, parados = [], {}, []
    for p in resposta.tool_calls:
        chave = p["name"] + json.dumps(p["args"])
        acao = p["name"] == ferramentas[3].name
        if (acao and p is not resposta.tool_calls[-1]) or chave in vistos:
            recusa = acao and p is not resposta.tool_calls[-1]
            texto = "Pedido recusado." if recusa else f"Veja {vistos[chave]}"
            saida.append(ToolMessage(content=texto, tool_call_id=p["id"]))
            parados.append(p["id"])
            continue
        vistos[chave] = p["id"]
        for _ in range(2):
            try:
                pronta = next(f for f in ferramentas if f.name == p["name"]).invoke(p)
                break
            except ValueError as e:
                pronta = ToolMessage("Erro: " + str(e), tool_call_id=p["id"], status="error")
        saida.append(pronta)
    return saida, parados
"""

FROM_THE_STATEMENT = """
from collections import Counter


def pedidos_da_floricultura(resposta, ferramentas):
    fila = list(resposta.tool_calls)
    conta, mensagens, parados = Counter(), [], []
    while fila:
        p = fila.pop(0)
        status = "error"
        if conta[p["name"]] == 3:
            texto = "Agora não posso."
            parados.append(p["id"])
        elif any(q["name"] == p["name"] and q["args"] == p["args"] for q in fila):
            texto = "Pedido repetido."
            parados.append(p["id"])
        else:
            conta[p["name"]] += 1
            try:
                texto = str({f.name: f for f in ferramentas}[p["name"]].invoke(p["args"]))
                status = "success"
            except ValueError as erro:
                texto = f"Erro: {erro}"
        mensagens.append(ToolMessage(texto, tool_call_id=p["id"], status=status))
    return mensagens, parados
"""

SAMPLES = [
    Sample(
        170,
        ANOTHER_STYLE,
        right=[("return saida, parados", "return [tuple(saida), tuple(parados)]")],
        wrong=[
            (' + json.dumps(p["args"])', "", "devia receber"),
            ("range(2)", "range(3)", "deviam ser 2, e foram 3"),
            (
                "        saida.append(pronta)",
                "    saida.append(pronta)",
                "só o último teve resposta",
            ),
            ("return saida, parados", "return saida", "esperava o par `(mensagens, parados)`"),
            ("return saida,", "return saida[::-1],", "nos ids de `mensagens`"),
            ("append(pronta)", "append(pronta.content)", "devia ter só `ToolMessage`"),
            ('chave = p["name"]', "chave = p.name", "com colchetes"),
        ],
    ),
    Sample(
        7103,
        FROM_THE_STATEMENT,
        wrong=[
            (
                '"Pedido repetido."',
                '"Pedido repetido."; conta[p["name"]] += 1',
                "os dois primeiros iguais",
            ),
            ('f"Erro: {erro}"', 'f"Erro: {erro}"; conta[p["name"]] -= 1', "o primeiro falhando"),
        ],
    ),
    Sample(
        ["não for o único"],
        wrong=[
            # Two requests to the same tool are not a lone one.
            ("len(pedidos)", 'len({p["name"] for p in pedidos})', "e nenhum outro"),
        ],
    ),
]
