"""Changing an order in the shop's database: who may, in which state, and what the stock does."""

from collections.abc import Callable
from typing import Any, NamedTuple

from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._shop_database import Order, ShopDatabase, changed
from grader.course.familias._source import Code
from grader.course.familias._stub_draft import StubDraft, scenes
from grader.course.familias._stubs import Refusal
from grader.course.familias._wording import statement


class _Sale(NamedTuple):
    """What a test sets up. `earlier` counts the owner's orders that were already changed."""

    state: str
    role: str = "cliente"
    own: bool = True
    value: float = 42.5
    stock: int = 3
    earlier: int = 0


class _Rule(NamedTuple):
    """The words, the answer's source, and the same worked out without a database."""

    words: str
    source: str
    of: Callable[..., Any]


# fmt: off
# The function, its verb, the states that it starts from, and the one that it leads to.
_ACTIONS = [
    ("cancelar_compra", "cancelar", ["em separação", "aguardando pagamento"], "cancelado"),
    ("devolver_compra", "devolver", ["entregue", "retirado"], "devolvido"),
    ("recusar_compra", "recusar", ["a caminho", "na agência"], "recusado"),
]
_STAFF = '("cliente", "atendente")'
_PEOPLE = [
    _Rule('o papel é `"cliente"` ou `"atendente"`, e o pedido é desse `cliente`',
          f"papel not in {_STAFF} or dono != cliente",
          lambda sale: sale.own and sale.role in ("cliente", "atendente")),
    _Rule('o papel é `"atendente"`, para qualquer pedido, ou é `"cliente"` e o pedido é desse '
          "`cliente`",
          'not (papel == "atendente" or (papel == "cliente" and dono == cliente))',
          lambda sale: sale.role == "atendente" or (sale.role == "cliente" and sale.own)),
    _Rule('o papel é `"gerente"`, para qualquer pedido, ou é `"cliente"` ou `"atendente"` e o '
          "pedido é desse `cliente`",
          f'papel != "gerente" and (papel not in {_STAFF} or dono != cliente)',
          lambda sale: sale.role == "gerente"
          or (sale.own and sale.role in ("cliente", "atendente"))),
]
# fmt: on
_RESTOCK = 'sql = "UPDATE produtos SET estoque = estoque + 1 WHERE nome = ?{}"\n{}'
_RUN = "executar_sql(banco, sql, [produto])"
_GOODS = ["Filtro d'água", "Pote d'água", "Moringa d'água"]


def _write(draw: Draw) -> Variant:
    name, verb, starts, end = draw.pick(_ACTIONS)
    ceiling, most, shelf = draw.between(10, 30) * 10, draw.between(1, 2), draw.between(5, 9)
    cheap, fee, percent = draw.between(6, 9) * 10, draw.between(5, 15), draw.pick([70, 80, 90])
    who = draw.pick(_PEOPLE)
    # fmt: off
    bound = draw.pick([
        _Rule(f"o `valor` do pedido é de até {ceiling} reais", f"valor > {ceiling}",
              lambda sale: sale.value <= ceiling),
        _Rule(f'o `valor` do pedido é de menos de {ceiling} reais, ou o papel é `"atendente"`',
              f'valor >= {ceiling} and papel != "atendente"',
              lambda sale: sale.value < ceiling or sale.role == "atendente"),
        _Rule(f"o dono do pedido {'não tem nenhum' if most == 1 else 'tem no máximo um'} outro "
              f"pedido `'{end}'`",
              'len(executar_sql(\n    banco, "SELECT * FROM pedidos WHERE cliente = ? AND '
              f'situacao = ?", [dono, "{end}"]\n)) >= {most}',
              lambda sale: sale.earlier < most),
    ])
    stock = draw.pick([
        _Rule(f"soma 1 ao `estoque` do produto, a não ser que já haja {shelf} unidades ou mais",
              _RESTOCK.format(f" AND estoque < {shelf}", _RUN),
              lambda sale: sale.stock < shelf),
        _Rule(f"soma 1 ao `estoque` do produto, só se o `valor` do pedido passa de {cheap} reais",
              _RESTOCK.format("", f"if valor > {cheap}:\n    {_RUN}"),
              lambda sale: sale.value > cheap),
        _Rule(f"soma 1 ao `estoque` do produto, a não ser que o pedido estivesse `'{starts[1]}'`",
              _RESTOCK.format("", f'if situacao != "{starts[1]}":\n    {_RUN}'),
              lambda sale: sale.state != starts[1]),
    ])
    credit = draw.pick([
        _Rule(f"{percent}% do `valor`", f"valor * {percent / 100}",
              lambda sale: sale.value * percent / 100),
        _Rule(f"o `valor` menos uma taxa de {fee} reais, e nunca menos que zero",
              f"max(valor - {fee}, 0)", lambda sale: max(sale.value - fee, 0)),
        _Rule(f"o `valor` inteiro, se o pedido estava `'{starts[0]}'`, e a metade, no outro caso",
              f'valor if situacao == "{starts[0]}" else valor / 2',
              lambda sale: sale.value if sale.state == starts[0] else sale.value / 2),
    ])
    # fmt: on
    draft = StubDraft(
        name,
        ["banco", "cliente", "papel", "numero"],
        [
            'negado = "Erro: não achei esse pedido entre os que você pode alterar."',
            'sql = "SELECT cliente, produto, valor, situacao FROM pedidos WHERE numero = ?"',
            "linhas = executar_sql(banco, sql, [numero])\nif not linhas:\n    return negado",
            "dono, produto, valor, situacao = linhas[0]",
            f"if {who.source}:\n    return negado",
            f'if {bound.source}:\n    return "Erro: isso passa do limite da loja."',
            f'sql = """UPDATE pedidos SET situacao = \'{end}\' WHERE numero = ?',
            f'         AND situacao IN {tuple(starts)} RETURNING numero"""',
            "if not executar_sql(banco, sql, [numero]):",
            f'    return "Erro: na situação em que está, não dá para {verb} o pedido."',
            stock.source,
            f"return {credit.source}",
        ],
        imports="from grader.prontas.loja import executar_sql",
    )

    def criteria() -> list[Code]:
        me, other = draw.pick(["sant'anna", "d'ávila"]), draw.pick(["beto", "dora", "iara"])
        number, product = draw.between(1003, 1900), draw.pick(_GOODS)

        def scene(sale: _Sale, asked: int = number) -> tuple[object, list[str], object]:
            owner = me if sale.own else other
            order: Order = (number, owner, product, float(sale.value), sale.state)
            orders = [order, (number + 1, owner, "Rede", 90.0, starts[0])]
            # Another client's, which no limit may count.
            orders += [(number + 2, "caio", "Rede", 90.0, end)]
            orders += [(number + 3 + at, owner, "Rede", 90.0, end) for at in range(sale.earlier)]
            database = ShopDatabase([(product, 55.0, sale.stock), ("Rede", 90.0, 1)], orders)
            given = dict(zip(draft.parameters, (database, me, sale.role, asked), strict=True))
            if asked != number or not who.of(sale):
                return given, [], Refusal([], [] if sale.own else [other, product])
            if sale.state not in starts or not bound.of(sale):
                return given, [], Refusal()
            actions = [changed("pedidos", (*order[:4], end))]
            actions += [changed("produtos", (product, 55.0, sale.stock + 1))] * stock.of(sale)
            return given, actions, round(credit.of(sale), 4)

        first, second = _Sale(starts[0], value=draw.between(20, 50) + 0.5), _Sale(starts[1])
        roles = [("cliente", False), ("atendente", False), ("gerente", False), ("atendente", True)]
        boss = "gerente" if "gerente" in who.words else "atendente"
        edges = [first._replace(value=ceiling), first._replace(value=ceiling + 0.5)]
        edges += [first._replace(value=ceiling - 0.5, earlier=most - 1)]
        edges += [first._replace(role="atendente", value=ceiling + 9, earlier=most)]
        edges += [first._replace(role=boss, own=False, earlier=most)]
        edges += [first._replace(role="gerente", own=False, value=ceiling + 9)]
        moves = [first._replace(value=cheap, stock=shelf), second._replace(value=fee - 1)]
        moves += [first._replace(value=cheap + 0.5, stock=shelf - 1)]
        return [
            scenes("Altera o pedido, e só ele", [scene(first)]),
            scenes(
                "Só atende quem pode, sem revelar o pedido dos outros",
                [scene(first._replace(role=role, own=own)) for role, own in roles]
                + [scene(first._replace(role=role)) for role in ("visitante", "")]
                # It fails all three conditions, and the error of any of them could give it away.
                + [scene(_Sale(end, own=False, value=ceiling + 9, earlier=most))],
            ),
            scenes(
                "Recusa o pedido que não existe ou está em outra situação",
                [scene(first, number - 1), scene(_Sale(end)), scene(_Sale("extraviado"))],
            ),
            scenes("Cumpre o limite da loja", [*map(scene, edges)]),
            scenes("Acerta o estoque e o crédito", [*map(scene, moves)]),
        ]

    return draft.variant(
        f"{verb.capitalize()} um pedido no banco da loja",
        statement(
            f"A loja do projeto final quer que o assistente possa {verb} pedidos. O `banco` tem as "
            "tabelas `produtos` (`nome`, `preco`, `estoque`) e `pedidos` (`numero`, `cliente`, "
            "`produto`, `valor`, `situacao`), e você o usa com "
            "`executar_sql(banco, sql, valores)`. "
            "`cliente` e `papel` vêm do login, e `numero` vem do modelo. Nomes de pessoas e de "
            "produtos podem ter apóstrofo.",
            f"Só dá para {verb} um pedido quando valem as três condições:",
            f"1. {who.words};\n2. a `situacao` do pedido é `'{starts[0]}'` ou `'{starts[1]}'`;\n"
            f"3. {bound.words}.",
            subject=f"a função `{draft.signature}`",
            demands=[
                f"se as três valem, muda a `situacao` desse pedido para `'{end}'` e {stock.words}",
                "não mexe em mais nada no banco",
                f"feita a mudança, devolve, como número, o crédito do cliente: {credit.words} "
                "(diferenças de até 0,01 não contam)",
                "se alguma condição não vale, ou se o pedido não existe, não altera nada e devolve "
                "um texto com `Erro:` no começo e o motivo",
                "a quem não passa na condição 1, não revela o dono nem o produto de um pedido "
                "alheio",
            ],
        ),
        criteria,
        hints=[
            "Leia o pedido com um `SELECT`, recuse o que tiver de recusar e só então altere. Todo "
            "valor entra no SQL por um `?`.",
            "`executar_sql` devolve uma lista de tuplas, vazia se nada combinou. O estoque fica na "
            "outra tabela, e pede um segundo `UPDATE`.",
            "Ponha a condição 2 no `WHERE` do `UPDATE`, com `RETURNING numero`: se a lista vier "
            "vazia, nada mudou.",
        ],
        why="A situação é conferida dentro do `UPDATE` que a muda: se o modelo pedir duas vezes, "
        "só a primeira mexe no estoque e dá crédito. E o pedido alheio recebe o mesmo erro que o "
        "inexistente, para ninguém descobrir que ele existe.",
        symptoms={
            r'OperationalError: near "(água|anna|ávila)': "O apóstrofo de um nome fechou o texto "
            "do SQL antes da hora. Escreva `?` no lugar do valor, e mande-o à parte, na lista."
        },
    )


FAMILY = Family("13", "regras no banco de dados", _write)
