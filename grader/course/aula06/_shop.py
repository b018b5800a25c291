"""The shop's tools and question that this lesson's agents are tried on."""

from typing import Any

from grader.checking import Call, Mistake, Rehearsal, carries, latest_call, matches, show, value_of

QUESTION = "Chega até sexta?"
# "limite" tells an answer from the middleware's English notice only if that is read with care.
ANSWER = "Chega na quinta, no limite do prazo."
STOCK, FREIGHT, DATE = Call("ver_estoque", {}), Call("cotar_frete", {}), Call("ver_prazo", {})
NAMES = [STOCK.name, FREIGHT.name, DATE.name]


def shop(rehearsal: Rehearsal) -> list[Any]:
    return [rehearsal.tool(name, "Conferido.") for name in NAMES]


def expect_executed(rehearsal: Rehearsal, asked: Call, expected: float | None = None) -> None:
    """The agent offered the tool and ran it. `expected` is None for a result that varies."""
    rehearsal.require_offered([asked.name])
    context = f"O modelo pediu `{asked.name}` com {show(asked.arguments)}"
    text = next((each.text for each in rehearsal.results if each.name == asked.name), None)
    if text is None:
        raise Mistake(
            f"{context} e não recebeu resultado.",
            "`bind_tools` só apresenta as ferramentas. O agente executa as da lista dele."
            if latest_call().wrote(r"bind_tools")
            else "",
        )
    if text.startswith("Error"):  # How the agent itself reports a call that it could not run.
        raise Mistake(f"{context} e recebeu um erro: {show(text)}.")
    result = value_of(text)
    if expected is not None and not (matches(result, expected) or carries(text, expected)):
        raise Mistake(f"{context} e recebeu {show(result)}, em vez de {show(expected)}.")
