"""The model's requests as LangChain hands them over, and the exceptions that prove a slip."""

from collections.abc import Sequence
from typing import Any

from grader.checking import CallCase, unshared

SYMPTOMS = {
    r"^KeyError: 'tool_call_id'": "Todo resultado leva um `tool_call_id`, com esse nome por "
    'extenso. No pedido, o valor dele fica na chave `"id"`.',
    r"^KeyError: '(arguments|argumentos|function)'": "Aqui as chaves de um pedido são `name`, "
    "`args` e `id`.",
    r"^KeyError: '(calculate|get_word_length)'": "Essa ferramenta é da aula. O corretor traz as "
    "dele, com outros nomes.",
    r"'dict' object has no attribute '(name|args|id)'": "Um pedido é um dicionário: os campos dele "
    "se leem com colchetes, e não com ponto.",
    r"list indices must be integers or slices, not str": "Os colchetes caíram sobre uma lista, "
    "que não se consulta por nome.",
    r"BaseTool\.invoke\(\) missing": "`.invoke` recebe o dicionário de argumentos inteiro, como "
    "primeiro argumento e sem `**`.",
    r"Unsupported message type": "Há na conversa um item que não é uma mensagem.",
}


def as_request(case: CallCase) -> dict[str, Any]:
    name, arguments = unshared((case.name, case.arguments))
    return {"name": name, "args": arguments, "id": case.id, "type": "tool_call"}


def situation(cases: Sequence[CallCase]) -> str:
    count = {0: "Sem pedidos", 1: "Com um pedido"}.get(len(cases), f"Com {len(cases)} pedidos")
    return f"{count} na resposta do modelo"
