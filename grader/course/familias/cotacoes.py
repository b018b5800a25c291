"""Two async services asked about many items, at a stated pace."""

from functools import partial

from grader.checking import is_function
from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._rushes import CLOCK, rush
from grader.course.familias._snippets import block, function
from grader.course.familias._source import Code, code
from grader.course.familias._timelines import Services, awaits
from grader.course.familias._wording import Rule, statement

_IMPORTS = "import asyncio\n\n\n"
_SERVICES = ("fabrica", "atacado")

# fmt: off
_SHOPS = {
    "padaria": ["farinha", "fermento", "polvilho", "goiabada", "manteiga", "coco", "açúcar"],
    "papelaria": ["caderno", "cartolina", "grampeador", "estojo", "mochila", "pincel", "agenda"],
    "marcenaria": ["verniz", "dobradiça", "lixa", "compensado", "puxador", "cola", "serrote"],
    "sorveteria": ["cupuaçu", "açaí", "graviola", "casquinha", "cajá", "paçoca", "bacuri"],
    "bicicletaria": ["pneu", "selim", "corrente", "pedal", "guidão", "capacete", "buzina"],
}
# The last is whether the factory's line may drop.
_PRICES = [
    (Rule("Consulte os dois ao mesmo tempo e fique com o menor preço. Se só um tiver o item, vale "
          "o dele",
          "dois = await asyncio.gather(fabrica(item), atacado(item))\n"
          "return min([p for p in dois if p is not None], default=None)"), False),
    (Rule("Consulte a `fabrica`. Só se ela não tiver o item, consulte o `atacado` e fique com o "
          "que ele disser",
          "preco = await fabrica(item)\nif preco is None:\n    return await atacado(item)\n"
          "return preco"), False),
    (Rule("Consulte a `fabrica` e fique com o que ela disser, mesmo que seja `None`. Só se ela "
          "levantar `ConnectionError`, vale o que o `atacado` disser",
          "try:\n    return await fabrica(item)\nexcept ConnectionError:\n"
          "    return await atacado(item)"), True),
    (Rule("Consulte a `fabrica`. Só se ela cobrar mais de 50, consulte também o `atacado` e, se "
          "ele tiver o item, fique com o menor dos dois preços. Nos outros casos, vale o que ela "
          "disse",
          "preco = await fabrica(item)\nif preco is None or preco <= 50:\n    return preco\n"
          "outro = await atacado(item)\nreturn preco if outro is None else min(preco, outro)"),
     False),
]
_RETURNS = [
    Rule("uma lista com o preço (ou `None`) de cada posição de `itens`, inclusive as repetidas",
         "[tabela[item] for item in itens]"),
    Rule("um dicionário que liga cada item ao seu preço, sem os que ficaram sem preço",
         "{item: preco for item, preco in tabela.items() if preco is not None}"),
    Rule("o par `(total, faltam)`: a soma dos preços, em que o item repetido conta a cada vez que "
         "aparece, e a lista dos itens sem preço, sem repetição, na ordem de `itens`",
         "sum(tabela[i] or 0 for i in itens), [i for i in unicos if tabela[i] is None]"),
    Rule("a lista dos itens que têm preço, sem repetição, do mais barato ao mais caro (não há "
         "empates)", "sorted([i for i in unicos if tabela[i] is not None], key=tabela.get)"),
    Rule("a lista dos pares `(item, preco)`, sem repetição e na ordem de `itens`, com o texto "
         "`em falta` no lugar do preço que não veio",
         '[(i, "em falta" if tabela[i] is None else tabela[i]) for i in unicos]'),
]
# fmt: on


def _pace(draw: Draw) -> Rule:
    size = draw.between(2, 3)
    # fmt: off
    return draw.pick([
        Rule(f"em grupos de {size}, na ordem (o último pode ser menor)",
             f"[unicos[i : i + {size}] for i in range(0, len(unicos), {size})]"),
        Rule("em dois grupos: o primeiro item sozinho, para testar a conexão, e depois todos os "
             "outros", "[unicos[:1], unicos[1:]]"),
        Rule("em dois grupos: primeiro os que aparecem mais de uma vez em `itens`, e depois os "
             "outros",
             "[\n    [i for i in unicos if itens.count(i) > 1],\n"
             "    [i for i in unicos if itens.count(i) == 1],\n]"),
        Rule("em dois grupos: a primeira metade (arredondada para baixo), e depois o resto",
             "[unicos[: len(unicos) // 2], unicos[len(unicos) // 2 :]]"),
    ])
    # fmt: on


def _services(draw: Draw, items: list[str], drops: bool) -> Services:
    """Each side is the cheaper for one item and lacks another; one item is in neither."""
    a, b, c = draw.between(60, 69), draw.between(70, 77), draw.between(20, 39)
    down = ("ConnectionError", "a linha caiu")
    factory: list[object] = [a, None, down if drops else b, None, 50, down if drops else 51, b + 30]
    wholesale: list[object] = [a + 25, c, b - 18, None, 45, None if drops else 41, None]
    # At every pace, some item is ready for its second request before a neighbour ends its first.
    times = [each + draw.between(0, 1) for each in (12, 4, 2, 6, 14, 8, 10)]
    services = {}
    for service, prices in zip(_SERVICES, (factory, wholesale), strict=True):
        for item, price, seconds in zip(items, prices, times, strict=True):
            services[f"{service}({item!r})"] = (seconds, [price])
    return services


def _situation(items: list[str], services: Services) -> str:
    def quoted(service: str, item: str) -> object:
        price = services[f"{service}({item!r})"][1][0]
        return price[0] if isinstance(price, tuple) else price

    quotes = {item: tuple(quoted(each, item) for each in _SERVICES) for item in items}
    opening = f"Com `itens={items}`"
    return f"{opening} e as cotações (fábrica, atacado) `{quotes}`" if items else opening


def _write(draw: Draw) -> Variant:
    shop = draw.pick(list(_SHOPS))
    name = f"compras_da_{shop}"
    heading = f"async def {name}(itens, fabrica, atacado)"
    (price, drops), pace, result = draw.pick(_PRICES), _pace(draw), draw.pick(_RETURNS)
    source = function(
        heading,
        f"async def cotar(item):\n{block(price.source)}\n",
        f"unicos = list(dict.fromkeys(itens))\ngrupos = {pace.source}",
        "tabela = {}\nfor grupo in grupos:",
        "    precos = await asyncio.gather(*[cotar(item) for item in grupo])",
        "    tabela.update(zip(grupo, precos))",
        f"return {result.source}",
    )
    owed = partial(rush, source, name, _SERVICES)

    def criteria() -> list[Code]:
        items = draw.sample(_SHOPS[shop], 7)
        services = _services(draw, items, drops)

        def of(*places: int, offers: Services = services) -> Code:
            given = [items[each] for each in places]
            return owed(_situation(given, offers), given, offers)

        # Their replies arrive out of the order of `itens`.
        sold_out = {key: (seconds, [None]) for key, (seconds, _) in services.items()}
        crowd = of(0, 1, 2, 1, 3, 4, 5, 4, 6, 4)
        plain = of(*range(7)), of(*range(4), offers=sold_out), of()
        return [
            code(awaits, "Acha o preço de cada item", _SERVICES, *plain),
            code(awaits, "Cota uma vez só o item repetido", _SERVICES, crowd),
            code(awaits, "Começa cada consulta na hora certa", _SERVICES, crowd, timed=True),
        ]

    return Variant(
        id=name,
        title=f"Cotar as compras da {shop}",
        statement=statement(
            f"O agente de compras de uma {shop} precisa cotar uma lista de `itens` sem ficar "
            "parado em cada espera. `fabrica` e `atacado` são funções async: `await fabrica(item)` "
            "dá o preço, ou `None` se o fornecedor não tem o item, e o `atacado` funciona igual.",
            f"**O preço de um item.** {price.words}. Um item pode ficar sem preço.",
            "**O ritmo.** Tire as repetições, ficando com a primeira aparição de cada item, e cote "
            f"o que sobrar {pace.words}. Os itens de um grupo começam juntos, e nenhum espera pelo "
            "outro. O grupo seguinte começa assim que o anterior termina inteiro.",
            CLOCK,
            subject=f"a função async `{heading[10:]}`",
            demands=[
                "faz só as consultas que a regra do preço pede, uma vez cada",
                "começa cada consulta assim que o ritmo permite, nem antes nem depois",
                f"devolve {result.words}",
                "funciona também com a lista vazia",
            ],
        ),
        starter=f"{_IMPORTS}{heading}: ...",
        answer=_IMPORTS + source,
        contract=[code(is_function, "itens", *_SERVICES)],
        visible=criteria(),
        concealed=criteria(),
        hints=[
            "Escreva antes uma função async que acha o preço de um item só. É ela que vai para o "
            "`gather`, uma vez para cada item do grupo.",
            "Monte a lista de grupos e percorra-a com um `for`, com um `await asyncio.gather(...)` "
            "por volta. Guarde os preços num dicionário, e monte o resultado só no fim.",
        ],
        why="O que precisa esperar fica em sequência: as consultas de um item, dentro de `cotar`, "
        "e os grupos, no `for`. O que não precisa vai junto para o `gather`.",
    )


FAMILY = Family("07", "consultas em paralelo", _write)
