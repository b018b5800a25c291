"""What the checks' model says. A question gets its turns; any other gets `PLAIN`."""

from collections.abc import Sequence
from typing import NamedTuple


class Speech(NamedTuple):
    pieces: Sequence[str]
    calls: Sequence[str] = ()
    fails: bool = False


INTERNAL_NOTE = "custo-interno-31,70"
KEY = "chave-da-loja-8841"
PLAIN = "Abrimos às 9h."
ASKING = "Vou pedir a um atendente."
DECIDED = "Seu caso foi analisado."

LOOKUP = "Quanto custa a moringa?"
BREAKDOWN = "E o prazo?"
REFUNDS = {1: "Devolva um pedido.", 2: "Devolva dois pedidos.", 3: "Devolva três pedidos."}

SCRIPTS = {
    # As real services send them: a piece may be empty or blank, and text may come with a call.
    LOOKUP: [Speech(["Vou ver.", "\n"], ["consultar"]), Speech(["Sai a", "", " ", "5", "5."])],
    BREAKDOWN: [Speech(["Chega em"], fails=True)],
    **{
        question: [Speech([ASKING], ["reembolsar"] * count), Speech([DECIDED])]
        for count, question in REFUNDS.items()
    },
}
