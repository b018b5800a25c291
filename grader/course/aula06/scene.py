"""The shop and the question that the checks of this lesson share."""

from typing import Any

from grader.checking import Call, Mistake, Rehearsal, listed

QUESTION = "Chega até sexta?"
# "limite" tells an answer from the middleware's English notice only if that is read with care.
ANSWER = "Chega na quinta, no limite do prazo."
STOCK, FREIGHT, DATE = Call("ver_estoque", {}), Call("cotar_frete", {}), Call("ver_prazo", {})


def shop(rehearsal: Rehearsal) -> list[Any]:
    return [rehearsal.tool(each.name) for each in (STOCK, FREIGHT, DATE)]


def require_offered(rehearsal: Rehearsal, names: list[str], next_step: str) -> None:
    if absent := [name for name in names if name not in rehearsal.offered]:
        raise Mistake(
            f"O modelo não ficou sabendo de {listed(absent)}. "
            f"Nomes que chegaram a ele: {listed(rehearsal.offered)}.",
            next_step,
        )
