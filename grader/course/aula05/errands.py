"""The calls, sound and broken, that the loop and its pieces must answer, and the usual slips."""

from collections.abc import Iterable, Sequence

from grader.checking import Crash, Errand, Message, Mistake, loops, show
from grader.checking.symptoms import explained
from grader.course.aula04.post_office import SEVERAL, PostOffice, ler_avisos

_PARSE_THEM = "`arguments` chega como texto JSON: converta-o com `json.loads` e passe-o com `**`."
_CATCH_IT = (
    "Ponha a busca da ferramenta, o `json.loads` e a execução num `try`, e no `except Exception` "
    "transforme o erro em texto."
)
_SYMPTOMS = {
    "must be a mapping, not str": _PARSE_THEM,
    "required positional argument": _PARSE_THEM,
    "dictionary update sequence": "`dict` não entende JSON: leia o texto com `json.loads`.",
    "'str' object has no attribute 'read'": "Para ler um texto, é `json.loads`, com s.",
    "'dict' object has no attribute": "Aqui tudo é dicionário: em vez do ponto, use a chave, como "
    'em `mensagem.get("tool_calls")`.',
    "'tool_calls'": 'Sem pedidos, a chave nem vem: use `.get("tool_calls")`.',
    "no attribute 'invoke'": "Aqui não há LangChain: chame a função com parênteses.",
    "KeyError": "A chamada tem `id` e `function`; dentro de `function`, `name` e `arguments`.",
}

UNKNOWN = [Errand("call_u4", "enviar_pombo", {}, trouble="pede uma ferramenta que não existe")]
BAD_JSON = [
    Errand("call_j2", "rastrear", '{"codigo": "BR', trouble="manda um JSON quebrado"),
    Errand("call_j6", "ler_avisos", "{mural}", ler_avisos(), trouble="manda um JSON quebrado"),
]
FAILING = [
    Errand("call_e1", "rastrear", {"cep": "65010"}, trouble="erra o nome de um argumento"),
    Errand("call_e9", "abrir_cofre", {}, trouble="pede uma ferramenta que levanta uma exceção"),
]
VARIED = [
    *SEVERAL,
    Errand("call_t8", "repetir", {"texto": "d'água", "vezes": None, "alto": True}, ["D'ÁGUA"]),
]


class _Locked(Exception):
    pass


def _abrir_cofre() -> str:
    raise _Locked("o cofre está trancado")


def _repetir(texto: str, vezes: int | None, alto: bool) -> list[str]:
    return [texto.upper() if alto else texto] * (vezes or 1)


def open_office() -> PostOffice:
    return PostOffice(abrir_cofre=_abrir_cofre, repetir=_repetir)


def crash_during(crash: Crash, context: str, errands: Sequence[Errand]) -> Crash:
    if trouble := next((each.trouble for each in errands if each.trouble), ""):
        return Crash(crash.error, f"Quando o modelo {trouble}", _CATCH_IT)
    return explained(crash, context, _SYMPTOMS)


def expect_arguments_parsed(results: Iterable[Message]) -> None:
    """A `try` turns this slip into an error message, which the model would be left to read."""
    for result in results:
        text = loops.text_of(result) or ""
        if "must be a mapping, not str" in text or "required positional argument" in text:
            raise Mistake(f"Um pedido correto voltou como erro: {show(text)}.", _PARSE_THEM)
