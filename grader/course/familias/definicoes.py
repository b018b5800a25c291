"""A tool's definition written by hand, as JSON Schema, in one of two providers' formats."""

import json
from typing import Any, NamedTuple

from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._schemas import admits, describes, is_definition, requires
from grader.course.familias._source import Code, code
from grader.course.familias._wording import joined, statement


class _Service(NamedTuple):
    tool: str
    who: str
    does: str
    # "name: meaning", for a text, a choice, an integer, a number, a list and a boolean.
    meanings: tuple[str, str, str, str, str, str]
    options: list[str]


# fmt: off
_SERVICES = [
    _Service("reservar_quarto", "Uma pousada", "reserva um quarto",
             ("hospede: o nome do hóspede", "quarto: o tipo de quarto", "noites: quantas noites",
              "sinal: o sinal, em reais", "pedidos: os pedidos especiais", "cafe: se inclui café"),
             ["simples", "duplo", "chalé"]),
    _Service("enviar_pacote", "Uma transportadora", "agenda a coleta de um pacote",
             ("endereco: onde coletar", "servico: o tipo de entrega", "volumes: quantos volumes",
              "peso: o peso, em kg", "itens: o que vai dentro", "seguro: se vai com seguro"),
             ["normal", "expressa", "econômica"]),
    _Service("marcar_banho", "Um pet shop", "marca o banho de um animal",
             ("animal: o nome do animal", "porte: o porte dele", "sessoes: quantas sessões",
              "peso: o peso, em kg", "cuidados: os cuidados especiais", "tosa: se inclui tosa"),
             ["pequeno", "médio", "grande"]),
    _Service("emitir_cobranca", "Uma loja", "emite uma cobrança",
             ("cliente: o nome do cliente", "meio: o meio de pagamento",
              "parcelas: quantas parcelas", "valor: o valor, em reais",
              "produtos: o que foi vendido", "avisar: se avisa o cliente"),
             ["pix", "boleto", "cartão"]),
    _Service("alugar_quadra", "Um clube", "aluga uma quadra",
             ("socio: o nome do sócio", "piso: o piso da quadra", "horas: quantas horas",
              "caucao: a caução, em reais", "materiais: o que emprestar", "luz: se acende a luz"),
             ["areia", "saibro", "grama"]),
]
# fmt: on


class _Kind(NamedTuple):
    accepts: str
    schema: dict[str, Any]
    good: list[object]
    bad: list[object]
    # What it may have for a default; None where it is always required.
    default: object = None


def _kinds(draw: Draw, options: list[str]) -> list[_Kind]:
    """In the order of a service's meanings."""
    size, top, most, items = (draw.between(*each) for each in [(3, 9), (2, 9), (5, 15), (3, 6)])
    size, top = size * 10, top * 10
    # fmt: off
    return [
        _Kind(f"um texto de 2 a {size} caracteres",
              {"type": "string", "minLength": 2, "maxLength": size},
              ["ab", "a" * size], ["a", "a" * (size + 1), 12]),
        _Kind(f"só {joined((f'`{each}`' for each in options), 'ou')}",
              {"type": "string", "enum": options},
              [*options], ["outro", "", 1], draw.pick(options)),
        _Kind(f"um inteiro de 1 a {most}", {"type": "integer", "minimum": 1, "maximum": most},
              [1, most], [0, most + 1, 1.5, "2"], draw.between(1, 2)),
        _Kind(f"um número maior que 0, até {top}, com ou sem decimais",
              {"type": "number", "exclusiveMinimum": 0, "maximum": top},
              [0.5, 0.001, top], [0, -1, top + 0.5, "10"]),
        _Kind(f"uma lista de até {items} textos",
              {"type": "array", "items": {"type": "string"}, "maxItems": items},
              [[], ["a"] * items], [["a"] * (items + 1), [1], "a"]),
        _Kind("verdadeiro ou falso", {"type": "boolean"}, [True, False], ["sim", 1], draw.coin()),
    ]
    # fmt: on


def _python(value: object, margin: str = "") -> str:
    """A dict of dicts with one key to a line, as a person would lay it out."""
    if isinstance(value, dict) and len(value) > 1:
        inner = margin + "    "
        lines = (f'{inner}"{key}": {_python(each, inner)},\n' for key, each in value.items())
        return "{\n" + "".join(lines) + margin + "}"
    return repr(value) if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)


def _write(draw: Draw) -> Variant:
    service = draw.pick(_SERVICES)
    style = draw.pick(["OpenAI", "Anthropic"])
    every = _kinds(draw, service.options)
    # Two that are always required, and two with a default.
    positions = draw.sample([0, 3, 4], 2) + draw.sample([1, 2, 5], 2)
    meanings = dict(service.meanings[at].split(": ") for at in positions)
    kinds = {name: every[at] for name, at in zip(meanings, positions, strict=True)}
    required = list(kinds)[: draw.between(2, 3)]
    defaults = {name: kind.default for name, kind in kinds.items() if name not in required}
    properties = {
        name: kind.schema
        | ({"default": defaults[name]} if name in defaults else {})
        | {"description": f"{meanings[name].capitalize()}: {kind.accepts.replace('`', '')}."}
        for name, kind in kinds.items()
    }
    schema = {"type": "object", "properties": properties, "required": required}
    definition: dict[str, object] = {
        "name": service.tool,
        "description": f"{service.does.capitalize()}. Use só depois de o cliente confirmar.",
        "parameters" if style == "OpenAI" else "input_schema": schema,
    }
    layout = "`name`, `description` e `input_schema`"
    if style == "OpenAI":
        definition = {"type": "function", "function": definition}
        layout = '`"type": "function"` e, em `function`, `name`, `description` e `parameters`'

    def criteria() -> list[Code]:
        stray = draw.between(1000, 99_999)
        return [
            code(admits, f"Diz o que `{name}` aceita", name, kind.good, [*kind.bad, stray])
            for name, kind in kinds.items()
        ]

    name = f"definicao_{service.tool}"
    rows = [
        f"| `{each}` | {meanings[each]} | {kind.accepts} | "
        + (f"`{_python(defaults[each])}` |" if each in defaults else "é obrigatório |")
        for each, kind in kinds.items()
    ]
    return Variant(
        id=name,
        title="Escrever uma definição à mão",
        statement=statement(
            f"{service.who} fala com o modelo sem LangChain, e precisa da definição de "
            f"`{service.tool}`, a ferramenta que {service.does}. Escreva só a definição, sem "
            "função. Os parâmetros são quatro:",
            "\n".join(["| Parâmetro | O que é | Aceita | Padrão |", "|---|---|---|---|", *rows]),
            "Do JSON Schema, podem ser úteis `enum`, `default`, `minimum` e `maximum` (que incluem "
            "o limite), `exclusiveMinimum` (que o exclui), `minLength`, `maxLength`, `items` e "
            "`maxItems`.",
            subject=f"o dicionário `{name}`",
            demands=[
                f"está no formato da {style}, com {layout}",
                'traz um JSON Schema válido, com `"type": "object"` e só esses quatro parâmetros',
                "dá a cada um o seu `type` e os limites da tabela, nem mais nem menos",
                "marca os obrigatórios, e dá aos outros o seu padrão",
                "descreve a ferramenta e cada parâmetro",
            ],
        ),
        starter=f"{name} = {{}}\n",
        answer=f"{name} = {_python(definition)}\n",
        contract=[
            code(is_definition, service.tool, list(kinds), style),
            code(describes, "Descreve a ferramenta e cada parâmetro", *kinds),
            code(requires, "Marca os obrigatórios e os padrões", required, defaults),
        ],
        visible=criteria(),
        concealed=criteria(),
        hints=[
            "Monte de fora para dentro: o formato do provedor, depois o esquema, com `type`, "
            "`properties` e `required`, e por fim um dicionário para cada parâmetro.",
            "Os tipos do JSON são `string`, `integer`, `number`, `boolean`, `array` e `object`. "
            "Numa lista, `items` é outro esquema: o de cada elemento.",
            f"O primeiro parâmetro começa assim: `{json.dumps(kinds[required[0]].schema)}`.",
        ],
        why="É este dicionário que o `@tool` escreve por você. `required` fica ao lado de "
        "`properties`, e não dentro de cada parâmetro; os limites se repetem na descrição porque "
        "há serviços que os descartam do esquema.",
    )


FAMILY = Family("03", "definições em JSON", _write)
