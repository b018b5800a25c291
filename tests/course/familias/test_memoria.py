import pytest

from grader.course.familias.memoria import FAMILY
from tests.course.familias.grading import card, passes

DIGEST = "e7c0397f5b8bf00d"
VARIANT = FAMILY.variant(70)
RIGHT = [
    """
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
""",
    VARIANT.answer.replace('{"role": "user", "content": fala}', '("human", fala)'),
]
WRONG = [
    (("(cliente, canal), []", "canal, []"), "Devia ler"),
    (("trocas[-2:]", "trocas[:2]"), "Devia ler"),
    (("trocas.clear()", "memoria.clear()"), "`/limpar`"),
    (("trocas.clear()", "llm.invoke(texto)"), "esperava nenhuma chamada"),
    (("memoria.setdefault", "memoria.get"), "Leu: `system: Você atende numa oficina.` e `user"),
]


@pytest.mark.parametrize("source", RIGHT)
def test_other_styles_pass(source):
    assert passes(VARIANT, source)


@pytest.mark.parametrize(("edits", "words"), WRONG)
def test_a_wrong_answer_is_told_what_was_seen(edits, words):
    assert words in card(VARIANT, *edits)
