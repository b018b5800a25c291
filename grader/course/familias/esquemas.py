"""A search whose limits, options and defaults are all in its schema."""

from typing import NamedTuple

from grader.course.familias._cases import gives
from grader.course.familias._catalogs import CATALOGS, Catalog, as_given
from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._schemas import admits, describes, requires
from grader.course.familias._source import Code, code
from grader.course.familias._tool import ToolDraft
from grader.course.familias._wording import Rule, joined, statement


class _Parameter(NamedTuple):
    name: str
    kind: type
    accepts: str
    # What it does to the search, and the answer's line for that.
    effect: Rule
    # The answer's annotation, if it is not the type's name, and its arguments to `Field`.
    annotation: str
    limits: str
    # Values to search with, values on the edge of the schema, and values past it.
    usual: list[object]
    edges: list[object]
    bad: list[object]
    default: object = None

    @property
    def field(self) -> str:
        default = "" if self.default is None else f"default={self.default!r}"
        description = f"{self.effect.words[0].upper()}{self.effect.words[1:]}: {self.accepts}."
        arguments = [
            default,
            *self.limits.split(", "),
            f'description="{description}"'.replace("`", ""),
        ]
        lines = "".join(f"        {each},\n" for each in arguments if each)
        return f"    {self.name}: {self.annotation or self.kind.__name__} = Field(\n{lines}    )\n"


def _keeping(words: str, test: str) -> Rule:
    return Rule(words, f"itens = [item for item in itens if {test}]")


# fmt: off
def _filter(draw: Draw, catalog: Catalog, prices: list[float]) -> _Parameter:
    options: list[object] = [*catalog.categories]
    quoted = ", ".join(f'"{each}"' for each in options)
    top, size = draw.pick([200, 300, 500]), draw.between(8, 20)
    return draw.pick([
        _Parameter("categoria", str, joined((f"`{each}`" for each in options), "ou"),
                   _keeping("ficam só os dessa categoria", 'item["categoria"] == categoria'),
                   f"Literal[{quoted}]", "", options, options, ["outros", "", 1]),
        _Parameter("orcamento", float, f"um número maior que 0, até {top}",
                   _keeping("ficam só os que custam até esse valor, em reais",
                            'item["centavos"] / 100 <= orcamento'),
                   "", f"gt=0, le={top}", [each - gap for each in prices[4:] for gap in (0, 0.25)],
                   [0.5, top], [0, -5, top + 0.5, "caro"]),
        _Parameter("trecho", str, f"um texto de 1 a {size} caracteres",
                   _keeping("ficam só os que têm esse trecho no nome, sem distinguir maiúsculas",
                            'trecho.lower() in item["nome"].lower()'),
                   "", f"min_length=1, max_length={size}", ["a", "O", "r", "A", "e", "C", "s"],
                   ["a", "a" * size], ["", "a" * (size + 1), 7]),
    ])


def _extra(draw: Draw, ratings: list[float]) -> _Parameter:
    last, floor, on = draw.between(4, 9), draw.pick([3.5, 3.8, 4.0]), draw.coin()
    return draw.pick([
        _Parameter("so_ativos", bool, "`True` ou `False`",
                   _keeping("se for verdadeiro, ficam só os que têm `ativo` verdadeiro",
                            'item["ativo"] or not so_ativos'),
                   "", "", [True, False], [True, False], ["talvez", 2], on),
        _Parameter("nota_minima", float, "um número de 0 a 5",
                   _keeping("ficam só os que têm pelo menos essa nota",
                            'item["nota"] >= nota_minima'),
                   "", "ge=0, le=5", [*ratings[:6]], [0, 4.5, 5], [-0.1, 5.1, "boa"], floor),
        _Parameter("pagina", int, f"um inteiro de 1 a {last}",
                   Rule("qual página trazer, cada uma com `limite` nomes (a primeira é a 1)",
                        "itens = itens[(pagina - 1) * limite :]"),
                   "", f"ge=1, le={last}", [1, 2, 3], [1, last], [0, last + 1, 1.5], 1),
        _Parameter("pular", int, f"um inteiro de 0 a {last}",
                   Rule("quantos nomes pular, no começo da lista já ordenada",
                        "itens = itens[pular:]"),
                   "", f"ge=0, le={last}", [0, 1, 2], [0, last], [-1, last + 1, 1.5], 0),
    ])


_ORDERS = [
    Rule("do mais barato ao mais caro", 'sorted(CATALOGO, key=lambda item: item["centavos"])'),
    Rule("do mais caro ao mais barato",
         'sorted(CATALOGO, key=lambda item: item["centavos"], reverse=True)'),
    Rule("da maior nota à menor", 'sorted(CATALOGO, key=lambda item: -item["nota"])'),
]
_OUTPUTS = [
    Rule("numa lista", '[item["nome"] for item in itens[:limite]]'),
    Rule('num dicionário `{"nomes": [...]}`',
         '{"nomes": [item["nome"] for item in itens[:limite]]}'),
]
# fmt: on


def _write(draw: Draw) -> Variant:
    catalog = draw.pick(CATALOGS)
    records = catalog.records(draw)
    main = _filter(draw, catalog, sorted(each["centavos"] / 100 for each in records))
    extra = _extra(draw, sorted(each["nota"] for each in records))
    most = draw.between(12, 25)
    limit = _Parameter(
        "limite", int, f"um inteiro de 1 a {most}", Rule("quantos nomes trazer, no máximo", ""),
        "", f"ge=1, le={most}", [1, 2], [1, most], [0, most + 1, 2.5], draw.between(2, 3),
    )  # fmt: skip
    parameters = [main, *draw.sample([extra, limit], 2)]
    order, output = draw.pick(_ORDERS), draw.pick(_OUTPUTS)
    steps = [f"itens = {order.source}", main.effect.source, extra.effect.source]
    tool = ToolDraft(
        f"buscar_{catalog.things}",
        {each.name: each.kind for each in parameters},
        "dict" if output.source[0] == "{" else "list[str]",
        f"Busca {catalog.things} no catálogo e devolve os nomes, {order.words}.",
        "\n".join([*steps, f"return {output.source}"]),
        given=as_given(records),
    )
    schema = "class Busca(BaseModel):\n" + "".join(each.field for each in parameters)
    answer = "from typing import Literal\n\n" * bool(main.annotation) + tool.answer.replace(
        "import tool\n", "import tool\nfrom pydantic import BaseModel, Field\n"
    ).replace("@tool\n", f"{schema}\n\n@tool(args_schema=Busca)\n")
    defaults = {each.name: each.default for each in parameters[1:]}

    def searches(label: str, *others: dict[str, object]) -> Code:
        """Each search leaves out what it does not name."""
        cases = []
        for other in others:
            for value in draw.sample(main.usual, 3):
                arguments = {main.name: value, **other}
                cases.append(
                    (arguments, tool(*({main.name: None} | defaults | arguments).values()))
                )
        return code(gives, label, *cases)

    def criteria() -> list[Code]:
        neutral = {extra.name: extra.edges[-1 if extra.kind is bool else 0]}
        return [
            searches("Filtra, ordena e corta", neutral | {"limite": most}, neutral | {"limite": 1}),
            searches(
                f"Obedece a `{extra.name}`",
                *({extra.name: each, "limite": 2 if extra.kind is int else most}
                  for each in draw.sample(extra.usual, 2)),
                neutral | {"limite": draw.between(3, 6)},
            ),
            searches("Usa os padrões quando os argumentos não vêm", {}, neutral),
            *(
                code(admits, f"O esquema limita `{p.name}`", p.name, p.edges, p.bad, passive=True)
                for p in parameters
            ),
        ]  # fmt: skip

    shown = {name: f"`{value}`" for name, value in defaults.items()} | {main.name: "é obrigatório"}
    rows = [
        f"| `{each.name}` | {each.accepts} | {shown[each.name]} | {each.effect.words} |"
        for each in parameters
    ]
    return Variant(
        id=tool.name,
        title=f"Buscar {catalog.things}, com limites no esquema",
        statement=statement(
            f"{catalog.who} cadastrou os seus {catalog.things} em `CATALOGO`, no código inicial, "
            "com os preços em centavos. Escreva a ferramenta de busca, e deixe que o esquema barre "
            "os pedidos absurdos antes de a função rodar.",
            "\n".join(["| Parâmetro | Aceita | Padrão | Efeito |", "|---|---|---|---|", *rows]),
            "Não há outros filtros além desses. Em `Field`, `ge` e `le` incluem o limite, `gt` o "
            "exclui, e `min_length` e `max_length` medem um texto.",
            subject=f"a ferramenta `{tool.signature}`, com descrição",
            demands=[
                f"devolve os nomes, {order.words}, {output.words} (pode não sobrar nenhum)",
                "usa os padrões da tabela quando o argumento não vem",
                "declara no esquema, com `args_schema`, o que cada parâmetro aceita, o padrão, se "
                "houver, e uma descrição",
            ],
        ),
        starter=tool.starter,
        answer=answer,
        contract=[
            *tool.contract,
            code(describes, "Descreve cada parâmetro", *tool.parameters),
            code(requires, "O esquema traz os padrões", [main.name], defaults, passive=True),
        ],
        visible=criteria(),
        concealed=criteria(),
        hints=[
            "São duas peças: uma classe que herda de `BaseModel`, com um `Field` por parâmetro, e "
            "a função, ligada a ela por `@tool(args_schema=SuaClasse)`.",
            f"Um dos campos fica assim: `limite: int = Field(default={limit.default}, "
            f'{limit.limits}, description="...")`. Para uma lista de opções, o tipo é `Literal`.',
            "Na função, ordene com `sorted(CATALOGO, key=...)`, filtre, e só no fim corte com "
            "`[:limite]`.",
        ],
        why="A função não tem nenhum `if` de validação: o que chega a ela já passou pelo esquema, "
        "que é também o que o modelo lê. O corte vem por último, ou jogaria fora resultados que "
        "o filtro aceitaria.",
    )


FAMILY = Family("03", "esquemas com limites e padrões", _write)
