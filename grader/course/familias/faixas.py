"""A price by tiers, two adjustments in a stated order, and a range outside which it refuses."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._snippets import quoted_lines
from grader.course.familias._source import Code
from grader.course.familias._tool import ToolDraft
from grader.course.familias._wording import Rule, amount, number, reais, statement


class _Business(NamedTuple):
    tool: str
    who: str
    price: str
    parameter: str
    kind: type
    heading: str
    unit: str
    units: str
    cents: int
    # A parameter that raises the price and one that lowers it, each with its "se ...".
    dearer: tuple[str, str]
    cheaper: tuple[str, str]


# fmt: off
_BUSINESSES = [
    _Business("cobrar_frete", "Uma transportadora", "o valor do frete",
              "peso", float, "Peso", "kg", "kg", 400,
              ("urgente", "a entrega for urgente"), ("retirada", "o cliente retirar na agência")),
    _Business("cobrar_agua", "A companhia de água", "o valor da conta",
              "consumo", float, "Consumo", "m³", "m³", 600,
              ("comercial", "o imóvel for comercial"), ("social", "a família tiver tarifa social")),
    _Business("cobrar_bicicleta", "Um serviço de bicicletas", "o preço do passeio",
              "minutos", int, "Duração", "minuto", "minutos", 100,
              ("eletrica", "a bicicleta for elétrica"), ("assinante", "o ciclista for assinante")),
    _Business("cobrar_impressao", "Uma gráfica", "o preço da impressão",
              "paginas", int, "Tamanho", "página", "páginas", 150,
              ("colorida", "a impressão for colorida"), ("estudante", "o cliente for estudante")),
    _Business("cobrar_lavagem", "Uma lavanderia", "o preço da lavagem",
              "quilos", float, "Peso da roupa", "kg", "kg", 900,
              ("passada", "a roupa for entregue passada"), ("mensal", "o cliente for mensalista")),
    _Business("cobrar_corrida", "Uma cooperativa de táxi", "o preço da corrida",
              "distancia", float, "Distância", "km", "km", 350,
              ("noturna", "a corrida for à noite"), ("convenio", "o passageiro tiver convênio")),
    _Business("cobrar_marmitas", "Um restaurante", "o valor da encomenda",
              "marmitas", int, "Encomenda", "marmita", "marmitas", 1800,
              ("entrega", "houver entrega"), ("pix", "o pagamento for por Pix")),
]
# fmt: on


@dataclass(frozen=True)
class _Table:
    business: _Business
    # "inteira": all at its tier's price. "fatias": each slice at its own. "pacotes": flat prices.
    mode: str
    low: int
    high: int
    prices: list[float]

    def source(self, inclusive: bool, mode: str = "") -> str:
        q, low, high, mode = self.business.parameter, self.low, self.high, mode or self.mode
        first, second, third = self.prices
        if mode == "fatias":
            return (
                f"total = min({q}, {low}) * {first}\n"
                f"total += max(min({q}, {high}) - {low}, 0) * {second}\n"
                f"total += max({q} - {high}, 0) * {third}"
            )
        charges = [f"{q} * {each}" for each in self.prices]
        if mode == "pacotes":
            small, medium, large = self.packages
            charges = [f"{small}", f"{medium}", f"{large} + ({q} - {high}) * {third}"]
        below = "<=" if inclusive else "<"
        return (
            f"if {q} {below} {low}:\n    total = {charges[0]}\n"
            f"elif {q} {below} {high}:\n    total = {charges[1]}\n"
            f"else:\n    total = {charges[2]}"
        )

    @property
    def packages(self) -> list[int]:
        return [math.ceil(self.prices[0] * each) for each in (self.low, self.high, self.high + 3)]

    def words(self, inclusive: bool) -> str:
        unit, units = self.business.unit, self.business.units
        low, high = f"{self.low} {units}", f"{self.high} {units}"
        tiers = [f"até {low}", f"mais de {low}, até {high}", f"mais de {high}"]
        if not inclusive:
            tiers = [f"menos de {low}", f"de {low} a menos de {high}", f"{high} ou mais"]
        charges = [f"{reais(each)} por {unit}" for each in self.prices]
        if self.mode == "pacotes":
            small, medium, large = map(reais, self.packages)
            extra = f"{amount(self.prices[2])} reais por {unit} que passar de {self.high}"
            charges = [small, medium, f"{large}, mais {extra}"]
        rows = [f"| {tier} | {charge} |" for tier, charge in zip(tiers, charges, strict=True)]
        reading = {
            "inteira": "O preço da faixa vale para a quantidade inteira, e não só para o que "
            "passou da faixa anterior.",
            "fatias": "A cobrança é por fatias, como no imposto de renda: cada preço vale só para "
            "a parte da quantidade que cai naquela faixa.",
            "pacotes": "Vale só o preço da faixa em que a quantidade cai, sem somar as outras.",
        }[self.mode]
        return "\n".join([f"| {self.business.heading} | Preço |", "|---|---|", *rows, "", reading])


def _option(draw: Draw, business: _Business) -> tuple[str, Rule]:
    """The boolean parameter, and what it does to the price."""
    percent, fee = draw.pick([10, 15, 20, 25, 30]), draw.between(4, 15)
    (name, condition), words, source = draw.pick(
        [
            (business.dearer, f"o valor sobe {percent}%", f"total *= {(100 + percent) / 100}"),
            (business.dearer, f"o valor sobe {reais(fee)}", f"total += {fee}"),
            (business.cheaper, f"o valor cai {percent}%", f"total *= {(100 - percent) / 100}"),
        ]
    )
    return name, Rule(f"Se {condition} (`{name}=True`), {words}.", f"if {name}:\n    {source}")


def _bound(draw: Draw, table: _Table) -> tuple[str, Rule]:
    """A floor or a ceiling that leaves the tiers' edges alone, or else a fee."""
    floor = math.ceil(table.prices[0] * table.low * 0.45)
    ceiling = math.ceil(max(table.prices) * table.high * 1.6)
    fee = draw.between(3, 9)
    bounds = [
        ("a taxa", f"Soma-se uma taxa de serviço de {reais(fee)}.", f"total += {fee}"),
        ("o teto", f"Se passar de {reais(ceiling)}, o valor baixa para esse teto.",
         f"total = min(total, {ceiling})"),
        ("o mínimo", f"Se ficar abaixo de {reais(floor)}, o valor sobe para esse mínimo.",
         f"total = max(total, {floor})"),
    ]  # fmt: skip
    name, words, source = draw.pick(bounds[:2] if table.mode == "pacotes" else bounds)
    return name, Rule(words, source)


def _write(draw: Draw) -> Variant:
    business = draw.pick(_BUSINESSES)
    q = business.parameter
    low = draw.between(10, 20)
    high = low + draw.between(10, 25)
    cents, change = business.cents * draw.between(8, 12) // 10, draw.pick([-1, 1])
    prices = [round(cents * (1 + change * step / 8) / 5) * 5 / 100 for step in range(3)]
    table = _Table(business, draw.pick(["inteira", "fatias", "pacotes"]), low, high, prices)
    inclusive = table.mode == "fatias" or draw.coin()
    flag, option = _option(draw, business)
    bound_name, bound = _bound(draw, table)
    steps = draw.sample([option, bound], 2)
    top = high * 5
    # The test, the same in words, the values that it refuses and those that it just lets in.
    refusal, invalid, outside, edges = draw.pick(
        [
            (f"{q} <= 0", "zero ou negativo", [0], [1]),
            (f"{q} < 2", "menor que 2", [1, 0], [2]),
            (f"not 0 < {q} <= {top}", f"zero, negativo ou maior que {top}", [0, top + 1], [1, top]),
        ]
    )

    def body(tiers: str = table.source(inclusive), order: list[Rule] = steps) -> str:
        guard = f'if {refusal}:\n    return "Erro: {q} não pode ser {invalid}."'
        return "\n".join([guard, tiers, *(step.source for step in order), "return total"])

    slips = {
        "Os dois ajustes estão na ordem trocada.": body(order=steps[::-1]),
        f"É o valor sem o ajuste de `{flag}`.": body(order=[bound]),
        f"É o valor sem {bound_name}.": body(order=[option]),
    }
    if table.mode == "fatias":
        cause = "Você cobrou tudo pelo preço de uma faixa só. Cada fatia tem o seu preço."
        slips[cause] = body(table.source(inclusive, "inteira"))
    else:
        cause = "O valor que fica bem na divisa caiu na faixa vizinha: confira `<` e `<=`."
        slips[cause] = body(table.source(not inclusive))
    tool = ToolDraft(
        business.tool,
        {q: business.kind, flag: bool},
        "float | str",
        f"Calcula, em reais, {business.price}, dada a quantidade de {business.units}.",
        body(),
        slips=slips,
    )

    def within(start: int, end: int) -> float:
        """A quantity above `start` and below `end`, with decimals where the type has them."""
        whole = draw.between(start + 1, end - 1)
        return whole if business.kind is int else whole - draw.between(1, 9) / 10

    def criteria() -> list[Code]:
        tiers = [within(low - 4, low), within(low, high), within(high, high + 6)]
        extremes = [within(2, 5), within(high * 4, top)]
        borders: list[float] = [each + step for each in (low, high) for step in (0, -1, 1)]
        if business.kind is float:
            borders += [each + draw.pick([-0.5, -0.25, 0.25, 0.5]) for each in (low, high)]
        return [
            tool.gives("Cobra o preço de cada faixa", *((each, False) for each in tiers)),
            tool.gives("Acerta as divisas", *((each, False) for each in borders + tiers[:1])),
            tool.gives(f"Aplica o ajuste de `{flag}`", *((each, True) for each in tiers)),
            tool.gives(
                "Faz os dois ajustes, na ordem, em quantidades pequenas e grandes",
                *((each, chosen) for chosen in (False, True) for each in extremes),
                *((each, draw.coin()) for each in edges),
            ),
            tool.refuses(
                "Dá um erro legível para uma quantidade inválida",
                *((each, draw.coin()) for each in [*outside, -within(1, 30)]),
            ),
        ]

    example = within(low, high)
    return Variant(
        id=tool.name,
        title=f"Calcular {business.price}",
        statement=statement(
            f"{business.who} quer que o atendente virtual informe {business.price} sem errar "
            "no cálculo. Escreva a ferramenta que ele vai usar. A tabela é esta:",
            table.words(inclusive),
            "Sobre o valor da tabela vêm dois ajustes, nesta ordem:",
            f"1. {steps[0].words}\n2. {steps[1].words}",
            f"Por exemplo, {number(example)} {business.units} com `{flag}=True` dão "
            f"{reais(tool(example, True))}. Diferenças de até 0,01 não contam.",
            subject=f"a ferramenta `{tool.signature}`, com descrição",
            demands=[
                f"devolve, como número, {business.price} em reais, com os dois ajustes na ordem",
                "acerta também as quantidades que ficam bem na divisa entre duas faixas",
                f"dá um erro legível se `{q}` for {invalid}",
            ],
        ),
        starter=tool.starter,
        answer=tool.answer,
        contract=tool.contract,
        visible=criteria(),
        concealed=criteria(),
        hints=[
            "Vá por etapas: recuse o que é inválido, guarde o valor da tabela numa variável, "
            "faça um ajuste de cada vez e só então devolva.",
            f"Faça à mão a conta de {low} e a de {low + 1} {business.units}, e compare com o que "
            "a sua ferramenta devolve.",
            "A parte da tabela pode ficar assim:\n" + quoted_lines(table.source(inclusive)),
        ],
        why="A recusa vem primeiro, para nenhuma conta rodar com um valor inválido. Depois, cada "
        "regra mexe em `total` na ordem do enunciado, e um único `return` no fim garante que "
        "nenhuma faixa escape dos ajustes.",
    )


FAMILY = Family("02", "regras com faixas", _write)
