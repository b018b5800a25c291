"""The places whose attendants the exercises on conversations are about, and their plots."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from grader.course.familias._dialogues import Speech
from grader.course.familias._family import Draw


class Desk(NamedTuple):
    id: str
    place: str
    parameter: str
    # Three that only look something up, then one that acts.
    tools: Sequence[str]
    items: Sequence[str]

    @property
    def action(self) -> str:
        return self.tools[3]


# fmt: off
DESKS = [
    Desk("farmacia", "farmácia", "produto",
         ["ver_preco", "ver_estoque", "achar_prateleira", "separar_produto"],
         ["dipirona", "gaze", "protetor solar", "soro", "xarope", "esparadrapo"]),
    Desk("biblioteca", "biblioteca", "livro",
         ["ver_exemplares", "contar_paginas", "achar_estante", "reservar_livro"],
         ["Iracema", "Vidas Secas", "O Cortiço", "Macunaíma", "Sagarana", "O Quinze"]),
    Desk("oficina", "oficina", "peca",
         ["ver_preco", "ver_garantia", "contar_estoque", "encomendar_peca"],
         ["correia", "radiador", "bateria", "embreagem", "farol", "amortecedor"]),
    Desk("pousada", "pousada", "quarto",
         ["ver_diaria", "ver_ramal", "contar_avaliacoes", "reservar_quarto"],
         ["Ipê", "Jatobá", "Buriti", "Aroeira", "Pequi", "Jequitibá"]),
    Desk("rodoviaria", "rodoviária", "destino",
         ["ver_tarifa", "ver_distancia", "achar_linha", "emitir_passagem"],
         ["Ilhéus", "Caruaru", "Uberaba", "Londrina", "Sobral", "Marabá"]),
    Desk("floricultura", "floricultura", "planta",
         ["ver_preco", "contar_vasos", "achar_canteiro", "agendar_entrega"],
         ["orquídea", "samambaia", "girassol", "azaleia", "bromélia", "antúrio"]),
]
# fmt: on


class Plot:
    """What a scripted model asks for, from a shorthand such as `"a0 b1 | x0"`.

    `|` parts the rounds. A call is a tool (`a` to `c` look up, `x` acts, `u` does not exist), an
    item's number and, optionally, a mark: one of `_TROUBLES`, `{` to cut its JSON or `_` to space
    it otherwise.
    """

    def __init__(self, draw: Draw, desk: Desk, shorthand: str) -> None:
        # Backwards, so that the order of the calls is not the alphabetical one.
        tools = [*sorted(desk.tools[:3], reverse=True), desk.action, "ligar_ao_gerente"]
        names = dict(zip("abcxu", tools, strict=True))
        items = draw.sample(desk.items, len(desk.items))
        number = draw.between(101, 500)
        self.question = f"O que você me diz sobre {items[0]}?"
        self.closing = f"Tudo conferido. Seu protocolo é {draw.between(1000, 9999)}."
        self.outcomes: dict[str, list[object]] = {}
        self.turns: list[Speech] = []
        for turn, calls in enumerate(filter(None, shorthand.split("|"))):
            made: list[tuple[str, str, Any]] = []
            for each in calls.split():
                name, item, mark = names[each[0]], items[int(each[1])], each[2:]
                number += draw.between(1, 30)
                value = number if each[0] in "ab" else f"código {number}"
                troubles = [value if t is None else t for t in _TROUBLES.get(mark, [None])]
                self.outcomes.setdefault(f"{name} {item}", troubles)
                arguments = {
                    "{": f'{{"{desk.parameter}": "{item}',
                    "_": f'{{ "{desk.parameter}":"{item}" }}',
                }.get(mark, {desk.parameter: item})
                made.append((f"call_{'kdwmtbrf'[len(made)]}{turn + 1}", name, arguments))
            self.turns.append(("Vou conferir." if turn % 2 == draw.coin() else "", made))
        self.tools = (desk.tools, desk.parameter, self.outcomes)


# What a tool does at each attempt; `None` is its ordinary result.
_TROUBLES: dict[str, list[object]] = {
    "!": [("ValueError", "cadastro incompleto")],
    "?": [("ValueError", "registro em uso"), None],
    "*": [("Exception", "sistema em manutenção")],
    "T": [("TimeoutError", "sem resposta")],
    "t": [("TimeoutError", "demorou demais"), None],
    "e": ["Erro: item fora do catálogo."],
    "E": ["Erro: consulta indisponível."],
    "n": ["nenhum Erro registrado"],
}
