"""The tools and calls that lessons 04 and 05 are graded with. No statement shows them."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from grader.checking import Call, CallCase, Message, Mistake, Reply, show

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
    # Longer than the round numbers at which people cut a result.
    return f"Mural {mural}:\n" + "Não abrimos no feriado de São João. " * 3_000 + "Boas festas!"


_FUNCTIONS: dict[str, Callable[..., object]] = {
    function.__name__: function for function in (calcular_frete, rastrear, ler_avisos)
}
NAMES = list(_FUNCTIONS)


def call_case(call_id: str, name: str, **arguments: object) -> CallCase:
    return CallCase(call_id, name, arguments, _FUNCTIONS[name](**arguments))


def asking(cases: Sequence[CallCase], text: str = "") -> Reply:
    return Reply(text, [Call(each.name, each.arguments, each.id) for each in cases])


FREIGHT = call_case("call_k7", "calcular_frete", distancia=431, quilos=2.5)
# The same tool twice, a tool with no arguments, an order that is not the tools' own, a result of
# zero, and two calls with equal results.
SEVERAL = [
    call_case("call_z3", "rastrear", codigo="BR204"),
    call_case("call_b8", "calcular_frete", quilos=12, distancia=90),
    call_case("call_m1", "ler_avisos"),
    call_case("call_d5", "rastrear", codigo="BR977"),
    call_case("call_n0", "calcular_frete", quilos=0, distancia=0),
    call_case("call_w6", "calcular_frete", quilos=11, distancia=490),
]


class PostOffice:
    """Fresh tools for one run, which note in `returned` what they gave."""

    def __init__(self, **extra: Callable[..., object]) -> None:
        self.returned: list[object] = []
        self.functions = {name: self._watched(each) for name, each in (_FUNCTIONS | extra).items()}

    def tools(self) -> list[Any]:
        return [tool.model_copy(update={"func": self.functions[tool.name]}) for tool in _tools()]

    def expect_work_behind(self, messages: Sequence[Message]) -> None:
        results = [message.get("content") for message in messages if message["role"] == "tool"]
        if results and not self.returned:
            raise Mistake(
                "O pedido do modelo estava certo, mas nenhuma das ferramentas recebidas rodou "
                f"até o fim. Como resultado, ele leria {show(results[0])}."
            )

    def _watched(self, function: Callable[..., object]) -> Callable[..., object]:
        @functools.wraps(function)
        def watched(*args: object, **kwargs: object) -> object:
            value = function(*args, **kwargs)
            self.returned.append(value)
            return value

        return watched


@functools.cache
def _tools() -> list[Any]:
    from langchain_core.tools import tool

    return [tool(function) for function in _FUNCTIONS.values()]
