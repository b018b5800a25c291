"""Three ways for an order to be wrong, each with an error that lets the model mend it."""

from collections.abc import Mapping
from typing import NamedTuple

from grader.course.familias._cases import explains
from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._source import Code, code
from grader.course.familias._tool import ToolDraft
from grader.course.familias._wording import Rule, joined, statement


class _Shop(NamedTuple):
    tool: str
    who: str
    item: str
    amount: str
    offered: str
    lacking: str


# fmt: off
_SHOPS = [
    _Shop("encomendar_flores", "Uma floricultura", "flor", "vasos",
          "violeta orquídea begônia azaleia", "tulipa cravo girassol"),
    _Shop("encomendar_bolos", "Uma confeitaria", "sabor", "bolos",
          "fubá cenoura laranja milho", "pistache nozes ameixa"),
    _Shop("encomendar_tinta", "Uma loja de tintas", "cor", "latas",
          "branco areia gelo palha", "roxo dourado vinho"),
    _Shop("encomendar_ingressos", "Um teatro", "setor", "ingressos",
          "plateia balcão camarote frisa", "pista palco gramado"),
    _Shop("encomendar_polpas", "Uma cooperativa", "fruta", "caixas",
          "acerola graviola cupuaçu goiaba", "mirtilo kiwi pera"),
]

# The parameter, its rule and pattern, and values that fit it and that do not. `#` is any digit.
_FORMATS = [
    ("cep", Rule("tem 8 algarismos, com ou sem um hífen depois do quinto, como `01310-100`",
                 r"\d{5}-?\d{3}"), "01310-100",
     ["0####-###", "########"], ["####-####", "#######", "#########", "#####-##a", "#####.###"]),
    ("horario", Rule("vem como `HH:MM`, de `00:00` a `23:59`, sempre com quatro algarismos",
                     r"([01]\d|2[0-3]):[0-5]\d"), "08:30",
     ["0#:3#", "1#:0#", "23:59", "00:00"], ["24:0#", "1#:60", "9:1#", "1#h2#", "1#:2#0", "ab:1#"]),
    ("cadastro", Rule("tem duas letras maiúsculas e depois três algarismos, como `AB123`",
                      r"[A-Z]{2}\d{3}"), "AB123",
     ["KZ###", "AM0##"], ["kz###", "K####", "KZ##", "KZ####", "KZB##", "###KZ"]),
    ("telefone", Rule("tem só algarismos, 10 ou 11 deles, como `81987654321`", r"\d{10,11}"),
     "81987654321",
     ["8#3#######", "1#9########"], ["9########", "55##9#######", "8# 3#######", "8#3###-####"]),
]
_SPELLINGS = [
    Rule("escrita exatamente como lá", ""),
    Rule("com maiúsculas ou minúsculas, tanto faz", "{0} = {0}.lower()"),
    Rule("escrita exatamente como lá, sem contar os espaços das pontas", "{0} = {0}.strip()"),
]
# fmt: on


class _Test(NamedTuple):
    """One parameter's rule: what its error must quote, and the answer's `if`."""

    words: str
    condition: str
    message: str


def _amount(draw: Draw, name: str) -> tuple[_Test, str, list[int], list[int], list[int]]:
    """The test; what its error quotes, in words and in numbers; good values; bad values."""
    low, high, step = draw.between(2, 4), draw.between(11, 30), draw.pick([3, 4, 6])
    sizes = sorted(draw.sample([2, 5, 8, 12, 20], 3))
    # fmt: off
    return draw.pick([
        (_Test(f"vai de {low} a {high}, inclusive", f"not {low} <= {name} <= {high}",
               f'"{name} vai de {low} a {high}."'),
         "os dois limites", [low, high], [low, high, low + 3], [low - 1, high + 1, 0]),
        (_Test(f"é um múltiplo de {step}, maior que zero", f"{name} < {step} or {name} % {step}",
               f'"{name} precisa ser um múltiplo de {step}, maior que zero."'),
         f"o número {step}", [step], [step, step * 2, step * 7],
         [step + 1, step * 3 - 1, 0, -step]),
        (_Test(f"só pode ser {joined(map(str, sizes), 'ou')}", f"{name} not in {tuple(sizes)}",
               f'"{name} só pode ser {joined(map(str, sizes), "ou")}."'),
         "as três quantidades aceitas", sizes, sizes, [sizes[0] + 1, sizes[2] + 1, 0]),
    ])
    # fmt: on


def _write(draw: Draw) -> Variant:
    shop = draw.pick(_SHOPS)
    item, offered = shop.item, draw.sample(shop.offered.split(), 3)
    prices = ", ".join(f'"{each}": {draw.between(40, 160) / 2}' for each in offered)
    spelling = draw.pick(_SPELLINGS)
    amount_test, limits_words, limits, good_amounts, bad_amounts = _amount(draw, shop.amount)
    field, shape, sample, good_shapes, bad_shapes = draw.pick(_FORMATS)
    parameters = {item: str, shop.amount: int, field: str}
    tests = {
        item: _Test(
            f"é uma das chaves de `PRECOS`, {spelling.words}",
            f"{item} not in PRECOS",
            f"f\"não temos {{{item}}}. As opções são: {{', '.join(PRECOS)}}.\"",
        ),
        shop.amount: amount_test,
        field: _Test(
            shape.words,
            f'not re.fullmatch(r"{shape.source}", {field})',
            f'f"{{{field}}} não serve para {field}. Escreva como em {sample}."',
        ),
    }
    quoted = {item: "todas as opções", shop.amount: limits_words, field: "o valor recebido"}
    order, all_at_once, key = draw.sample(list(parameters), 3), draw.coin(), draw.pick(["", "erro"])

    def error(message: str) -> str:
        return f'return {{"erro": {message}}}' if key else f'return "Erro: " + {message}'

    lines = [spelling.source.format(item), "problemas = []" * all_at_once]
    for test in map(tests.__getitem__, order):
        action = f"problemas.append({test.message})" if all_at_once else error(test.message)
        lines.append(f"if {test.condition}:\n    {action}")
    if all_at_once:
        lines.append("if problemas:\n    " + error('" ".join(problemas)'))
    total = f"PRECOS[{item}] * {shop.amount}"
    lines.append(f'return {{"total": {total}}}' if key else f"return {total}")
    tool = ToolDraft(
        shop.tool,
        parameters,
        "dict" if key else "float | str",
        "Confere uma encomenda e devolve o total em reais, ou o que há de errado com ela.",
        "\n".join(filter(None, lines)),
        given=f"PRECOS = {{{prices}}}",
        imports="import re",
    )

    def filled(mask: str) -> str:
        return "".join(str(draw.between(1, 9)) if each == "#" else each for each in mask)

    def order_with(**changes: object) -> dict[str, object]:
        values = draw.pick(offered), draw.pick(good_amounts), filled(draw.pick(good_shapes))
        return tool.named(values) | changes

    def refused(label: str, *faults: Mapping[str, object]) -> Code:
        cases = []
        for fault in faults:
            owed = {item: offered, shop.amount: limits, field: [fault.get(field)]}
            names = [each for each in order if each in fault][: None if all_at_once else 1]
            cases.append((order_with(**fault), {quoted[each]: owed[each] for each in names}))
        return code(explains, label, *cases, key=key)

    def accepted(label: str, *changes: Mapping[str, object]) -> Code:
        return tool.gives(label, *(tuple(order_with(**each).values()) for each in changes))

    def criteria() -> list[Code]:
        known, unknown = draw.pick(offered), draw.pick(shop.lacking.split())
        respelt = {"lower": [known.upper(), known.title()], "strip": [f" {known}  "]}
        fine = next((values for name, values in respelt.items() if name in spelling.source), [])
        near = [known[:-1], f"{known[:2]} {known[2:]}"]
        near += [] if "lower" in spelling.source else [known.title()]
        wrong = {item: unknown, shop.amount: draw.pick(bad_amounts), field: filled(bad_shapes[0])}
        first, second, third = ({each: wrong[each]} for each in order)
        return [
            accepted("Calcula o total", *({item: each} for each in offered)),
            accepted(
                "Aceita tudo o que as regras permitem",
                *({item: each} for each in fine),
                *({shop.amount: each} for each in good_amounts),
                *({field: filled(each)} for each in good_shapes),
            ),
            refused(f"Explica o erro em `{item}`", *({item: x} for x in [unknown, *near])),
            refused(f"Explica o erro em `{shop.amount}`", *({shop.amount: x} for x in bad_amounts)),
            refused(f"Explica o erro em `{field}`", *({field: filled(x)} for x in bad_shapes)),
            refused("Trata um pedido com vários erros", first | second, second | third, wrong),
        ]

    rules = [f"`{each}` {tests[each].words}. O erro traz {quoted[each]}." for each in order]
    return Variant(
        id=tool.name,
        title="Recusar uma encomenda e dizer por quê",
        statement=statement(
            f"{shop.who} recebe encomendas por um atendente virtual. Quando o modelo erra um "
            "argumento, só a mensagem de erro pode ensiná-lo a acertar na segunda tentativa. "
            "`PRECOS`, no código inicial, tem o preço de cada unidade, e as regras são três:",
            "\n".join(f"{at}. {rule}" for at, rule in enumerate(rules, 1)),
            subject=f"a ferramenta `{tool.signature}`, com descrição",
            demands=[
                f"devolve o total de um pedido válido (o preço vezes `{shop.amount}`), "
                + ('num dicionário como `{"total": 90.0}`' if key else "como número"),
                "para um pedido inválido, devolve "
                + ('`{"erro": "..."}`, com uma frase' if key else "um texto começado por `Erro`,")
                + " que traz o que a regra manda (os números, em algarismos)",
                "nunca levanta exceção nesses casos: confira dentro da função, e não no esquema",
                "se mais de uma regra falhar, trata de todas na mesma mensagem"
                if all_at_once
                else "se mais de uma regra falhar, trata pelo menos da que vem primeiro na lista",
            ],
        ),
        starter=tool.starter,
        answer=tool.answer,
        contract=tool.contract,
        visible=criteria(),
        concealed=criteria(),
        hints=[
            "Escreva um `if` para cada regra, e deixe a conta por último."
            + " Junte as frases numa lista, e só no fim veja se ela tem algo." * all_at_once,
            'Para listar as opções, use `", ".join(PRECOS)`. Para citar um valor, uma f-string.',
            f'Com `import re`, `re.fullmatch(r"{shape.source}", {field})` confere o texto inteiro.',
        ],
        why="Cada mensagem traz aquilo de que o modelo precisa para se corrigir: as opções, os "
        "limites ou o valor que ele mandou. Devolvida com `return`, ela entra na conversa; uma "
        "exceção pararia o agente.",
    )


FAMILY = Family("02", "erros legíveis", _write)
