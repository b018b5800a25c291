"""Internal records, boiled down to the few named values that a model needs."""

from typing import NamedTuple

from grader.course.familias._cases import explains, has_only
from grader.course.familias._catalogs import CATALOGS, as_given
from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._source import Code, code
from grader.course.familias._tool import ToolDraft
from grader.course.familias._wording import Rule, statement


class _Value(NamedTuple):
    key: str
    words: str
    source: str
    if_empty: str


def _name_of(choice: str, field: str) -> str:
    return f'{choice}(itens, key=lambda item: item["{field}"])["nome"]'


# A variant takes one of each list: a sum of money, one record, and a look at them all.
# fmt: off
_VALUES = [
    [
        _Value("total", "a soma dos preços, em reais", "sum(precos)", "0"),
        _Value("preco_medio", "a média dos preços, em reais", "sum(precos) / len(precos)", "None"),
        _Value("diferenca", "o maior preço menos o menor, em reais",
               "max(precos) - min(precos)", "0"),
    ],
    [
        _Value("mais_barato", "o nome do mais barato", _name_of("min", "centavos"), "None"),
        _Value("mais_caro", "o nome do mais caro", _name_of("max", "centavos"), "None"),
        _Value("destaque", "o nome do que tem a maior nota", _name_of("max", "nota"), "None"),
    ],
    [
        _Value("nomes", "a lista dos nomes, na ordem do catálogo",
               '[item["nome"] for item in itens]', "[]"),
        _Value("notas", "a lista das notas, da maior para a menor",
               'sorted((item["nota"] for item in itens), reverse=True)', "[]"),
        _Value("nota_media", "a média das notas",
               'sum(item["nota"] for item in itens) / len(itens)', "None"),
    ],
]
# The parameter, the field that it cuts by, and whether a greater value lets more records in.
_CUTS = [
    ("orcamento", "centavos", True,
     Rule("custam até `orcamento` reais, inclusive", 'item["centavos"] / 100 <= orcamento')),
    ("teto", "centavos", True,
     Rule("custam menos de `teto` reais", 'item["centavos"] / 100 < teto')),
    ("nota_minima", "nota", False,
     Rule("têm nota igual ou maior que `nota_minima`", 'item["nota"] >= nota_minima')),
    ("nota_de_corte", "nota", False,
     Rule("têm nota maior que `nota_de_corte`", 'item["nota"] > nota_de_corte')),
]
# fmt: on
_FLIPPED = {" <= ": " < ", " < ": " <= ", " >= ": " > ", " > ": " >= "}


def _write(draw: Draw) -> Variant:
    catalog = draw.pick(CATALOGS)
    records, categories = catalog.records(draw), catalog.categories
    values = draw.sample([draw.pick(each) for each in _VALUES], 3)
    parameter, field, rising, cut = draw.pick(_CUTS)
    empty = "{" + ", ".join(f'"{each.key}": {each.if_empty}' for each in values) + "}"
    sign = next(each for each in _FLIPPED if each in cut.source)

    def body(
        test: str = cut.source, active: str = 'item["ativo"] and ', to_reais: str = " / 100"
    ) -> str:
        result = "".join(f'    "{each.key}": {each.source},\n' for each in values)
        return (
            'categorias = sorted({item["categoria"] for item in CATALOGO})\n'
            "if categoria not in categorias:\n"
            '    return {"erro": f"Não há {categoria}. Use: " + ", ".join(categorias)}\n'
            'itens = [item for item in CATALOGO if item["categoria"] == categoria]\n'
            f"itens = [item for item in itens if {active}{test}]\n"
            f"if not itens:\n    return {empty}\n"
            f'precos = [item["centavos"]{to_reais} for item in itens]\n'
            f"return {{\n{result}}}"
        )

    tool = ToolDraft(
        f"resumir_{catalog.things}",
        {"categoria": str, parameter: float},
        "dict",
        f"Resume os {catalog.things} à venda numa categoria. Os preços vêm em reais.",
        body(),
        given=as_given(records),
        slips={
            "Esse valor está em centavos, e o enunciado pede reais.": body(to_reais=""),
            "Entraram na conta os registros em que `ativo` é falso.": body(active=""),
            f"O registro que empata com `{parameter}` ficou do lado errado: confira o `=` da "
            "comparação.": body(test=cut.source.replace(sign, _FLIPPED[sign])),
        },
    )

    def row(category: str, position: int, margin: int) -> tuple[str, float]:
        """A cut by the category's active record at that position; a positive margin lets it in."""
        marks = sorted(
            (each[field] for each in records if each["categoria"] == category and each["ativo"]),
            reverse=not rising,
        )
        mark = marks[position] / 100 + margin / 10 if rising else marks[position] - margin / 100
        return category, round(mark, 2)

    def criteria() -> list[Code]:
        a, b, c = draw.sample(categories, 3)
        everything = draw.between(95, 300) if rising else draw.between(0, 30) / 10
        close = draw.between(1, 6)
        some = [row(a, 1, close), row(b, 0, close), row(c, 2, -close)]
        nothing = row(draw.pick(categories), 0, -close)
        unknown = tool.named((draw.pick(["ofertas", "outros", "novidades", "tudo"]), everything))
        return [
            tool.gives("Resume uma categoria", *((each, everything) for each in (a, b, c))),
            tool.gives(f"Corta por `{parameter}`", *some, row(a, 2, 0), row(b, 1, 0)),
            tool.gives("Responde quando não sobra nenhum", nothing, passive=True),
            code(
                has_only,
                "Devolve só as chaves pedidas",
                [each.key for each in values],
                *map(tool.named, [some[0], nothing]),
            ),
            code(
                explains,
                "Lista as categorias, se a pedida não existe",
                (unknown, {"as categorias": categories}),
                key="erro",
            ),
        ]

    return Variant(
        id=tool.name,
        title=f"Resumir um catálogo de {catalog.things}",
        statement=statement(
            f"{catalog.who} cadastrou os seus {catalog.things} em `CATALOGO`, no código inicial, "
            "com os preços em centavos. Entregar esses registros ao modelo seria pedir que ele "
            "fizesse as contas. Escreva a ferramenta que devolve o resumo pronto.",
            f"Entram no resumo os {catalog.things} da categoria pedida que estão à venda (`ativo` "
            f"é `True`) e {cut.words}. O resumo tem três chaves:",
            "\n".join(
                ["| Chave | Valor |", "|---|---|"] + [f"| `{v.key}` | {v.words} |" for v in values]
            ),
            "Diferenças de até 0,01 não contam.",
            subject=f"a ferramenta `{tool.signature}`, com descrição",
            demands=[
                "devolve um dicionário com essas três chaves, e nenhuma outra",
                f"devolve `{empty}` se a categoria existe e nenhum registro entra no resumo",
                'devolve `{"erro": "..."}`, com uma frase que lista as três categorias, se a '
                "categoria não existe",
            ],
        ),
        starter=tool.starter,
        answer=tool.answer,
        contract=tool.contract,
        visible=criteria(),
        concealed=criteria(),
        hints=[
            "Separe primeiro, numa lista, os registros que entram. Com ela na mão, cada chave sai "
            "em uma linha.",
            "São dois casos sem resumo, com respostas diferentes: a categoria que não existe e a "
            "lista que ficou vazia. Trate os dois antes das contas.",
            '`min(itens, key=lambda item: item["centavos"])` devolve o registro inteiro do mais '
            "barato; com `max` e outra chave, a ideia é a mesma.",
        ],
        why="O modelo recebe três valores com nome, já em reais, e não tem conta para errar. "
        "“Não há nenhum” e “essa categoria não existe” têm respostas diferentes, porque pedem "
        "dele reações diferentes.",
    )


FAMILY = Family("03", "resultados estruturados", _write)
