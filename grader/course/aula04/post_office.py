"""The tools that cycles and loops are graded with. No statement shows them."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from grader.checking import Call, Errand, Message, Mistake, Reply, show

QUESTION = "Como andam as minhas encomendas?"
OTHER_QUESTION = "Vocês vendem selos?"
CLOSING = "Conferi: está tudo certo.\nBoa viagem às encomendas!"


def calcular_frete(quilos: float, distancia: int) -> float:
    """Calcula o frete de uma encomenda, em reais."""
    return quilos * 100 + distancia / 4


def rastrear(codigo: str) -> dict[str, Any]:
    """Diz onde está uma encomenda."""
    return {"agência": f"São Luís {codigo[::-1]}", "entregue": False}


def ler_avisos(mural: str = "geral") -> str:
    """Lê os avisos da agência."""
    return f"Mural {mural}:\n" + "Não abrimos no feriado de São João. " * 8 + "Boas festas!"


_FUNCTIONS: dict[str, Callable[..., object]] = {
    function.__name__: function for function in (calcular_frete, rastrear, ler_avisos)
}
NAMES = list(_FUNCTIONS)


def errand(call_id: str, name: str, **arguments: object) -> Errand:
    return Errand(call_id, name, arguments, _FUNCTIONS[name](**arguments))


def asking(errands: Sequence[Errand], text: str = "") -> Reply:
    return Reply(text, [Call(each.name, _arguments(each), each.id) for each in errands])


def _arguments(each: Errand) -> dict[str, Any] | str:
    return dict(each.arguments) if isinstance(each.arguments, Mapping) else each.arguments


FREIGHT = errand("call_k7", "calcular_frete", distancia=431, quilos=2.5)
# The same tool twice, a tool with no arguments, an order that is not the tools' own, a result of
# zero, and two calls with equal results.
SEVERAL = [
    errand("call_z3", "rastrear", codigo="BR204"),
    errand("call_b8", "calcular_frete", quilos=12, distancia=90),
    errand("call_m1", "ler_avisos"),
    errand("call_d5", "rastrear", codigo="BR977"),
    errand("call_n0", "calcular_frete", quilos=0, distancia=0),
    errand("call_w6", "calcular_frete", quilos=11, distancia=490),
]


class PostOffice:
    """Fresh tools for one run, which remember whether any of them ran."""

    def __init__(self, **extra: Callable[..., object]) -> None:
        self.ran = False
        self.functions = {name: self._watched(each) for name, each in (_FUNCTIONS | extra).items()}

    def tools(self) -> list[Any]:
        return [tool.model_copy(update={"func": self.functions[tool.name]}) for tool in _tools()]

    def expect_work_behind(self, messages: Sequence[Message]) -> None:
        results = [message.get("content") for message in messages if message["role"] == "tool"]
        if results and not self.ran:
            raise Mistake(
                "O pedido do modelo estava certo, mas nenhuma das ferramentas recebidas rodou. "
                f"Como resultado, ele leria {show(results[0])}.",
                "Se isso é um erro, um `except` está escondendo um defeito do seu código. Se não "
                "é, o resultado não pode ser inventado: execute a ferramenta que ele pediu.",
            )

    def _watched(self, function: Callable[..., object]) -> Callable[..., object]:
        @functools.wraps(function)
        def watched(*args: object, **kwargs: object) -> object:
            value = function(*args, **kwargs)
            self.ran = True
            return value

        return watched


@functools.cache
def _tools() -> list[Any]:
    from langchain_core.tools import tool

    return [tool(function) for function in _FUNCTIONS.values()]
