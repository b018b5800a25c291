from tests.course.familias.grading import Sample

DIGEST = "b751c13883e829fc"
HARMLESS = {"m.type == 'tool' ->": "No other message starts with `Erro`."}

ANOTHER_STYLE = """
from collections import Counter

def NOME(resultado):
    contagem, args, recusados, chamadas = Counter(), {}, [], 0
    for m in resultado["messages"]:
        if m.type == "tool":
            contagem[m.name] += 1
            if m.content.startswith("Erro"):
                recusados.append(args[m.tool_call_id])
        elif m.type == "ai" and not m.text.startswith("Model call limits"):
            chamadas += 1
            args |= {p["id"]: p["args"] for p in m.tool_calls}
    return dict(contagem=contagem, recusados=recusados, chamadas=chamadas)
"""

FROM_THE_STATEMENT = """
from langchain_core.messages import AIMessage, ToolMessage


def relatorio_da_oficina(resultado):
    caminho, erros, bom = [], set(), None
    for m in resultado["messages"]:
        if isinstance(m, AIMessage) and m.tool_calls:
            caminho.append([c["name"] for c in m.tool_calls])
        elif isinstance(m, ToolMessage):
            if m.content.startswith("Erro"):
                erros.add(len(caminho))
            else:
                bom = m.content
    return dict(
        caminho=caminho,
        rodadas_com_erro=sorted(erros),
        resposta=bom if m.content.startswith("Model call limits exceeded") else m.content,
    )
"""

SAMPLES = [
    Sample(
        349,
        ANOTHER_STYLE,
        right=[("recusados=recusados", "recusados=tuple(recusados), extra=1")],
        wrong=[
            ('m.content.startswith("Erro")', '"Erro" in m.content', "em `recusados`"),
            (' and not m.text.startswith("Model call limits")', "", "freada"),
            ("Counter(),", "Counter(total=0),", "em `contagem`"),
            ("chamadas=chamadas", "vezes=chamadas", "faltou a chave `chamadas`"),
            ('m.type == "ai" and ', "", "Confira o `.type`"),
        ],
    ),
    Sample(7102, FROM_THE_STATEMENT),
]
