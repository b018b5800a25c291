"""The calls, sound and broken, that the loop and its pieces must answer."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

from grader.checking import CallCase, Script, during
from grader.prontas.agencia_postal import SEVERAL, PostOffice, asking, ler_avisos

# A right answer swallows the exceptions of the broken calls, so none of those may match here.
SYMPTOMS = {
    r"after \*\* must be a mapping, not str": "O que veio depois de `**` ainda é um texto. "
    "`arguments` chega em JSON, e quem faz dele um dicionário é `json.loads`.",
    r"calcular_frete\(\) missing 1 required": "A ferramenta recebeu um argumento só. Um dicionário "
    "se abre em argumentos pelo nome com `**`.",
    r"dictionary update sequence": "`dict` não entende JSON: quem lê esse texto é `json.loads`.",
    r"name '(null|true)' is not defined|malformed node": "JSON não é Python: `null` e `true` só "
    "existem nele. Quem lê esse texto é `json.loads`.",
    r"'str' object has no attribute 'read'": "Para ler um texto, é `json.loads`, com s.",
    r"'dict' object has no attribute '(tool_calls|content|function|name|arguments|id)'": (
        "Aqui tudo é dicionário: em vez do ponto, a chave vai entre colchetes e aspas."
    ),
    r"'function' object has no attribute '(invoke|name)'": "Aqui não há LangChain: o `cerebro` e "
    "as ferramentas são funções comuns.",
    r"^KeyError: '(name|args|arguments)'": "A chamada tem `id` e `function`; dentro de `function`, "
    "`name` e `arguments`.",
}

UNKNOWN = [CallCase("call_u4", "enviar_pombo", {}, trouble="pede uma ferramenta que não existe")]
BAD_JSON = [
    CallCase("call_j2", "rastrear", '{"codigo": "BR', trouble="manda um JSON quebrado"),
    CallCase("call_j6", "ler_avisos", "{mural}", ler_avisos(), trouble="manda um JSON quebrado"),
]
FAILING = [
    CallCase("call_e1", "rastrear", {"cep": "65010"}, trouble="erra o nome de um argumento"),
    CallCase("call_e9", "abrir_cofre", {}, trouble="pede uma ferramenta que levanta uma exceção"),
]
VARIED = [
    *SEVERAL,
    CallCase("call_t8", "repetir", {"texto": "d'água", "vezes": None, "alto": True}, ["D'ÁGUA"]),
]


def _abrir_cofre() -> str:
    raise Exception("o cofre está trancado")  # No narrower `except` catches it.


def _repetir(texto: str, vezes: int | None, alto: bool) -> list[str]:
    return [texto.upper() if alto else texto] * (vezes or 1)


def open_office() -> PostOffice:
    return PostOffice(abrir_cofre=_abrir_cofre, repetir=_repetir)


def on_the_wire(case: CallCase) -> Any:
    return Script(asking([case])).cerebro([])["tool_calls"][0]


def answering(cases: Sequence[CallCase], context: str) -> AbstractContextManager[None]:
    """Words a crash that comes while these calls are being answered."""
    if trouble := next((case.trouble for case in cases if case.trouble), ""):
        demand = "Nesse caso, o enunciado pede uma frase de erro em `content`, e não uma exceção."
        return during(f"Quando o modelo {trouble}", demand)
    return during(context)
