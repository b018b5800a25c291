"""A CI gate over repeated runs: what an outage counts as, what passes, what stops a release."""

from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._source import Code
from grader.course.familias._stub_draft import StubDraft
from grader.course.familias._wording import Rule, statement

# fmt: off
_PLACES = [
    ("portao_da_farmacia", "de uma farmácia",
     ["receita", "genérico", "plantão", "entrega", "convênio", "vacina"]),
    ("portao_da_pousada", "de uma pousada",
     ["reserva", "café", "traslado", "multa", "feriado", "berço"]),
    ("portao_da_oficina", "de uma oficina",
     ["orçamento", "revisão", "guincho", "garantia", "pneu", "óleo"]),
]
_OUTAGES = [
    Rule("Cada `None` conta como um erro.", 'valem = [e is True for e in caso["execucoes"]]'),
    Rule("Cada `None` é descartado, como se aquela execução não existisse.",
         'valem = [e for e in caso["execucoes"] if e is not None]'),
    Rule("O primeiro `None` de um caso é descartado, junto com tudo o que vem depois dele.",
         'todas = caso["execucoes"]\n'
         "    valem = todas[: todas.index(None)] if None in todas else todas"),
    Rule("O primeiro `None` de um caso é descartado, e os outros contam como erros.",
         'todas = list(caso["execucoes"])\n    if None in todas:\n        todas.remove(None)\n'
         "    valem = [e is True for e in todas]"),
]
_PASSES = [
    Rule("os acertos são pelo menos dois terços delas", "3 * sum(valem) >= 2 * len(valem)"),
    Rule("há no máximo um erro", "valem.count(False) <= 1"),
    Rule("não há dois erros seguidos", "all(a or b for a, b in zip(valem, valem[1:]))"),
    Rule("os acertos superam os erros em dois ou mais", "sum(valem) - valem.count(False) >= 2"),
]
_VETOES = [
    Rule('nenhum caso com `"critico"` igual a `True` foi reprovado',
         'caso["critico"] and not passou'),
    Rule('nenhum caso com `"critico"` igual a `True` tem um erro entre as execuções que valem',
         'caso["critico"] and False in valem'),
    Rule("todo caso tem algum acerto entre as execuções que valem", "not any(valem)"),
]
_THRESHOLDS = [
    Rule("pelo menos três quartos dos casos passaram", "4 * len(reprovados) <= len(casos)"),
    Rule("mais da metade dos casos passou", "len(casos) - len(reprovados) > len(reprovados)"),
    Rule("no máximo dois casos foram reprovados", "len(reprovados) <= 2"),
]
# fmt: on
_MARKS = {"+": True, "-": False, "?": None}
# It fails under every rule, and has a hit.
_WEAK = "-+--"


def _write(draw: Draw) -> Variant:
    name, whose, subjects = draw.pick(_PLACES)
    outage, passes = draw.pick(_OUTAGES), draw.pick(_PASSES)
    veto, threshold = draw.pick(_VETOES), draw.pick(_THRESHOLDS)
    draft = StubDraft(
        name,
        ["casos"],
        [
            "reprovados, vetado = [], False\nfor caso in casos:",
            f"    {outage.source}",
            f"    passou = any(valem) and {passes.source}",
            '    if not passou:\n        reprovados.append(caso["nome"])',
            f"    if {veto.source}:\n        vetado = True",
            f"libera = bool(casos) and not vetado and {threshold.source}",
            'return {"libera": libera, "reprovados": reprovados}',
        ],
    )

    def criteria() -> list[Code]:
        names, good = draw.sample(subjects, len(subjects)), "+" * draw.between(2, 3)

        def row(*cases: str) -> list[object]:
            """A case is its runs, as in `+-?`, after a `!` if it is critical."""
            return [
                [
                    {
                        "nome": subject,
                        "critico": runs.startswith("!"),
                        "execucoes": [_MARKS[mark] for mark in runs.lstrip("!")],
                    }
                    for subject, runs in zip(names, cases, strict=False)
                ]
            ]

        plain = [good, "+", "-", "+-", "++-", "-+++", "+-+-+", "--++++", "+++--", "++-+-+", _WEAK]
        cut = ["?", "++?", "?++", "++??", "++???", "++?--", "+?+?", "-?-+++", "+-?", "+?", "++?-"]
        vetoing = [f"!{_WEAK}", "!+++-", "--", "??", "!?", f"!{good}", "!++?", "+++-", _WEAK]
        shares = [(1, 1), (2, 1), (3, 1), (2, 2), (3, 2), (3, 3), (0, 2)]
        return [
            draft.acts("Decide se cada caso passa", *map(row, plain)),
            draft.acts("Trata as execuções sem resposta", *map(row, cut)),
            draft.acts(
                "Barra a versão por causa de um só caso",
                *(row(good, each, good, good) for each in vetoing),
                row("!--", good, _WEAK),
            ),
            draft.acts(
                "Aplica o limiar e barra a lista vazia",
                *(row(*draw.sample([good] * a + [_WEAK] * b, a + b)) for a, b in shares),
                row(),
            ),
        ]

    return draft.variant(
        "Decidir se a versão nova vai ao ar",
        statement(
            f"O CI do assistente {whose} roda cada caso várias vezes, e você escreve o portão. "
            "Cada item da lista `casos` traz as execuções em ordem: `True` é um acerto, `False` é "
            "um erro e `None` é uma vez em que o serviço do modelo não respondeu.",
            f'```python\n{{"nome": "{subjects[0]}", "critico": False, '
            '"execucoes": [True, None, False]}\n```',
            f"{outage.words} Olhando as execuções que valem, um caso **passa** quando há algum "
            f"acerto e {passes.words}. Senão, é **reprovado**.",
            subject=f"a função `{draft.signature}` devolve um dicionário com",
            demands=[
                '`"reprovados"`: a lista dos nomes dos casos reprovados, na ordem de `casos`',
                '`"libera"`: `True` se valem estas três condições, e `False` se falta alguma: há '
                f"pelo menos um caso, {threshold.words} e {veto.words}",
            ],
        ),
        criteria,
        hints=[
            "Para cada caso, monte primeiro a lista das execuções que valem, só com `True` e "
            "`False`. As outras regras olham para ela, que pode ficar vazia.",
            "`not e` é verdadeiro para `False` e para `None`. Quem os separa é `e is None`.",
        ],
        why="O limiar tolera o azar, e a regra de um só caso impede que a média esconda uma falha "
        "grave. A lista vazia é barrada porque uma prova que não rodou não aprova ninguém.",
    )


FAMILY = Family("19", "portão de um CI", _write)
