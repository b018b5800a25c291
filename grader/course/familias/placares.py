"""Scoring a test set: which call counts, when arguments are right, and what is reported."""

from typing import Any

from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._source import Code
from grader.course.familias._stub_draft import StubDraft
from grader.course.familias._wording import Rule, statement

_MARGIN = ". Diferenças de até 0,01 não contam"

# fmt: off
# The function, whose assistant it is, two tools, a text parameter with its values, and a number.
_SHOPS = [
    ("avaliar_sorveteria", "de uma sorveteria", "pedir_sorvete", "ver_sabor", "sabor",
     ["coco", "umbu", "cajá"], "bolas"),
    ("avaliar_cinema", "de um cinema", "comprar_ingresso", "ver_sessao", "dia",
     ["sexta", "sábado", "domingo"], "lugares"),
    ("avaliar_feira", "de uma banca de feira", "separar_fruta", "ver_oferta", "fruta",
     ["manga", "caju", "pinha"], "quilos"),
]
_CHOICES = [
    Rule("Só vale a resposta com uma única chamada: com duas ou mais, mesmo iguais, a escolha está "
         "errada.", "valem = chamadas"),
    Rule("Se vierem várias chamadas, só a primeira conta.", "valem = chamadas[:1]"),
    Rule("Se vierem várias chamadas, só a última conta.", "valem = chamadas[-1:]"),
    Rule("Chamadas repetidas, idênticas no nome e nos argumentos, contam como uma. Se ainda assim "
         "houver mais de uma, a escolha está errada.",
         'pares = [(c["name"], c["args"]) for c in chamadas]\n'
         "    valem = [c for i, c in enumerate(chamadas) if pares.index(pares[i]) == i]"),
]
_ARGUMENTS = [
    Rule("trazem todos os do gabarito, com os mesmos valores; os que vierem a mais não contam",
         "all(args.get(k) == v for k, v in gabarito.items())"),
    Rule("são os mesmos do gabarito, nem mais nem menos, sem contar maiúsculas nem espaços nas "
         "pontas dos textos",
         "args.keys() == gabarito.keys() and all(\n"
         "        args[k].strip().lower() == v.lower() if isinstance(v, str) else args[k] == v\n"
         "        for k, v in gabarito.items()\n    )"),
    Rule("são iguais aos do gabarito, depois de descartados os que vieram com o valor `None`",
         "{k: v for k, v in args.items() if v is not None} == gabarito"),
    Rule("são iguais aos do gabarito, depois de descartado o argumento `obs`, se vier",
         '{k: v for k, v in args.items() if k != "obs"} == gabarito'),
]
_REPORTS = [
    Rule('um dicionário que diz quantos casos estão certos, em `"certos"`, quantos erram a '
         'escolha, em `"escolha"`, e quantos erram só os argumentos, em `"argumentos"`',
         'return {\n    "certos": vereditos.count(CERTO),\n'
         '    "escolha": vereditos.count(ESCOLHA),\n'
         '    "argumentos": vereditos.count(ARGUMENTOS),\n}'),
    Rule('um dicionário com duas frações de 0 a 1: `"escolha"`, a dos casos com a escolha certa, e '
         '`"precisao"`, a dos casos certos entre os que têm a escolha certa (0, se não há nenhum)'
         + _MARGIN,
         "escolhas = len(vereditos) - vereditos.count(ESCOLHA)\nreturn {\n"
         '    "escolha": escolhas / len(vereditos),\n'
         '    "precisao": vereditos.count(CERTO) / escolhas if escolhas else 0,\n}'),
    Rule("uma nota de 0 a 10, a média dos casos: o certo vale 10, o que erra só os argumentos "
         "vale {partial}, e o que erra a escolha, 0" + _MARGIN,
         "pontos = 10 * vereditos.count(CERTO) + {partial} * vereditos.count(ARGUMENTOS)\n"
         "return pontos / len(vereditos)"),
    Rule('um dicionário com duas listas de perguntas, na ordem dos casos: `"escolha"`, as que '
         'erram a escolha, e `"argumentos"`, as que erram só os argumentos',
         'julgados = list(zip(casos, vereditos))\nreturn {\n'
         '    "escolha": [c["pergunta"] for c, v in julgados if v == ESCOLHA],\n'
         '    "argumentos": [c["pergunta"] for c, v in julgados if v == ARGUMENTOS],\n}'),
]
# fmt: on
_VERDICT = """    esperadas = [] if caso["ferramenta"] is None else [caso["ferramenta"]]
    if [c["name"] for c in valem] != esperadas:
        vereditos.append(ESCOLHA)
    elif all(conferem(c["args"], caso["argumentos"]) for c in valem):
        vereditos.append(CERTO)
    else:
        vereditos.append(ARGUMENTOS)"""

Answered = tuple[dict[str, Any], list[dict[str, Any]]]


def _write(draw: Draw) -> Variant:
    name, whose, order, look, key, values, count = draw.pick(_SHOPS)
    choice, arguments, partial = draw.pick(_CHOICES), draw.pick(_ARGUMENTS), draw.between(3, 6)
    report = Rule(*(each.replace("{partial}", str(partial)) for each in draw.pick(_REPORTS)))
    draft = StubDraft(
        name,
        ["casos", "respostas"],
        [
            "def conferem(args, gabarito):",
            f"    return isinstance(args, dict) and {arguments.source}\n",
            'CERTO, ESCOLHA, ARGUMENTOS = "tudo certo", "escolha errada", "argumentos errados"',
            "vereditos = []\nfor caso, chamadas in zip(casos, respostas):",
            f"    {choice.source}",
            _VERDICT,
            report.source,
        ],
    )

    def criteria() -> list[Code]:
        (value, another), size = draw.sample(values, 2), draw.between(2, 9)
        key_sheet = {key: value, count: size}
        asked = {"pergunta": f"Quero {size}: {value}", "ferramenta": order, "argumentos": key_sheet}
        thanks: dict[str, Any] = {"pergunta": "Valeu!", "ferramenta": None, "argumentos": {}}
        priced = {"pergunta": f"E {another}?", "ferramenta": look, "argumentos": {key: another}}
        capital = {**asked, "argumentos": {**key_sheet, key: value.title()}}

        def answered(case: dict[str, Any], *calls: tuple[str, object]) -> Answered:
            made = enumerate(calls, 1)
            return case, [{"name": tool, "args": args, "id": f"c{at}"} for at, (tool, args) in made]

        def row(*cases: Answered) -> list[object]:
            return [[case for case, _ in cases], [calls for _, calls in cases]]

        right, astray = (order, key_sheet), (look, key_sheet)
        miscounted = (order, {**key_sheet, count: size + 1})
        changes: list[dict[str, object]] = [
            {"obs": "já"},
            {"cupom": None},
            {"cupom": 0},
            {key: f" {value.upper()}"},
        ]
        tries = [*({**key_sheet, **each} for each in changes), {key: value}, f'{{"{key}": ']
        reordered = (order, dict(reversed(key_sheet.items())))
        hit, miss, slip = (answered(asked, each) for each in (right, astray, miscounted))
        several = [(right, right), (right, astray), (astray, right), (right, miscounted)]
        return [
            draft.acts("Distingue os três vereditos", row(hit), row(miss), row(slip)),
            draft.acts(
                "Julga os casos e as respostas sem chamada",
                *map(row, [answered(thanks), answered(thanks, right), answered(asked)]),
            ),
            draft.acts(
                "Julga as respostas com várias chamadas",
                *(row(answered(asked, *each)) for each in several),
                row(answered(asked, right, reordered, right)),
                slip=("Sua função só olha a primeira chamada.", choice.source, _CHOICES[1].source),
            ),
            draft.acts(
                "Compara os argumentos como o enunciado pede",
                *(row(answered(asked, (order, each))) for each in tries),
                row(answered(capital, right)),
                row(answered(asked, reordered)),
            ),
            draft.acts(
                "Fecha o placar de vários casos",
                row(*draw.sample([answered(thanks), slip, answered(priced)], 3)),
                row(answered(priced, (look, {})), slip, answered(thanks), miss, hit),
                row(miss, hit, miss),
            ),
        ]

    return draft.variant(
        "Corrigir a prova de um assistente",
        statement(
            f"O assistente {whose} fez uma prova, e você escreve o avaliador. `casos` é uma lista "
            "com pelo menos um caso, e `respostas` traz, na mesma ordem, a lista de chamadas de "
            "cada um:",
            f'```python\ncaso = {{"pergunta": "E {values[0]}?", "ferramenta": "{look}", '
            f'"argumentos": {{"{key}": "{values[0]}"}}}}\nchamadas = [{{"name": "{look}", '
            f'"args": {{"{key}": "{values[0]}"}}, "id": "c1"}}]\n```',
            "A **escolha** está certa quando o modelo chama a ferramenta do caso ou, se ela é "
            f"`None`, quando não chama nada. {choice.words}",
            f"O gabarito fica em `argumentos`. Os **argumentos** da chamada estão certos quando "
            f"{arguments.words}. Se o JSON veio quebrado, "
            "`args` é um texto, e eles estão errados. Um caso está **certo** quando acerta a "
            "escolha e, se houve chamada, os argumentos.",
            subject=f"a função `{draft.signature}`",
            demands=[
                "julga cada caso por essas regras",
                f"devolve {report.words}",
            ],
        ),
        criteria,
        hints=[
            "Separe o trabalho em dois: primeiro dê a cada caso um de três vereditos, depois "
            "monte o resultado a partir da lista de vereditos.",
            "Antes de olhar os argumentos, confira se são um dicionário, com "
            "`isinstance(args, dict)`. E lembre que a lista de chamadas pode vir vazia.",
            "Compare a lista dos nomes das chamadas que contam com a lista esperada, que é "
            '`[]` ou `[caso["ferramenta"]]`.',
        ],
        why="Cada caso recebe um único veredito, e os argumentos só são olhados se a escolha está "
        "certa. Comparar listas de nomes resolve de uma vez a falta de chamada, a chamada a mais "
        "e o caso em que o certo é não chamar nada.",
    )


FAMILY = Family("12", "placar de uma avaliação", _write)
