"""Shortening a history: how it is weighed, what never leaves, and what leaves first."""

import textwrap
from types import SimpleNamespace

from grader.course.aula17._history import SYMPTOMS, Cut, keeps, spares_the_original
from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._source import Code, code
from grader.course.familias._stub_draft import StubDraft
from grader.course.familias._wording import Rule, statement

# fmt: off
_DESKS = [
    ("enxugar_na_clinica", "O agente de uma clínica remarca consultas"),
    ("enxugar_na_imobiliaria", "O agente de uma imobiliária agenda visitas"),
    ("enxugar_na_rodoviaria", "O agente de uma rodoviária vende passagens"),
    ("enxugar_na_cooperativa", "O agente de uma cooperativa renegocia dívidas"),
]
_WEIGHTS = [
    Rule("o número de caracteres do seu `.content`, mais 5", "len(m.content) + 5"),
    Rule("o número de caracteres do seu `.content`, em dobro se ela é um resultado",
         'len(m.content) * (2 if m.type == "tool" else 1)'),
    Rule("o número de caracteres do seu `.content`, mais 20 para cada ferramenta que ela pede",
         'len(m.content) + 20 * len(getattr(m, "tool_calls", []))'),
    Rule("o número de caracteres do seu `.content` (a de sistema é a exceção, e pesa zero)",
         '0 if m.type == "system" else len(m.content)'),
]
_PINS = [
    Rule("a primeira fala do cliente", 'min(i for i in todos if blocos[i][0].type == "human")'),
    Rule("a penúltima fala do cliente", '[i for i in todos if blocos[i][0].type == "human"][-2]'),
    Rule("o passo mais recente", "max(i for i in todos if len(blocos[i]) > 1)"),
    Rule("a resposta mais recente",
         'max(i for i in todos if blocos[i][-1].type == "ai")'),
]
_ORDERS = [
    Rule("primeiro os passos e depois os demais, em cada grupo do mais antigo ao mais novo",
         "len(blocos[i]) == 1"),
    Rule("primeiro o que não é fala e depois as falas, em cada grupo do mais antigo ao mais "
         "novo", 'blocos[i][0].type == "human"'),
    Rule("do mais pesado ao mais leve e, no empate, o mais antigo antes", "-pesos[i]"),
    Rule("primeiro as respostas e depois os demais, em cada grupo do mais antigo ao mais novo",
         'blocos[i][-1].type != "ai"'),
]
# fmt: on
_TYPES = {"s": "system", "h": "human", "a": "ai", "c": "ai", "t": "tool"}


def _stand_ins(plot: str) -> list[SimpleNamespace]:
    """As much of LangChain's messages as an answer reads, so that making a variant loads none."""
    messages: list[SimpleNamespace] = []
    for at, word in enumerate(plot.split()):
        if word[0] == "t":
            next(m for m in reversed(messages) if m.type == "ai").tool_calls.append(at)
        content = "." * int(word[1:])
        messages.append(
            SimpleNamespace(at=at, type=_TYPES[word[0]], content=content, tool_calls=[])
        )
    return messages


def _write(draw: Draw) -> Variant:
    name, who = draw.pick(_DESKS)
    weight, pin, order = draw.pick(_WEIGHTS), draw.pick(_PINS), draw.pick(_ORDERS)
    body = f"""\
        blocos = []
        for m in mensagens:
            if m.type == "tool":
                blocos[-1].append(m)
            else:
                blocos.append([m])
        pesos = [sum({weight.source} for m in bloco) for bloco in blocos]
        todos = range(len(blocos))
        fixos = {{0, len(blocos) - 1, {pin.source}}}
        ficam = list(todos)
        for i in sorted(todos, key=lambda i: {order.source}):
            if i not in fixos and sum(pesos[j] for j in ficam) > limite:
                ficam.remove(i)
        return [m for i in ficam for m in blocos[i]]"""
    draft = StubDraft(name, ["mensagens", "limite"], [textwrap.dedent(body)])
    weigh = StubDraft("pesar", ["lista"], [f"return sum({weight.source} for m in lista)"]).function

    def staircase(roles: str) -> list[Cut]:
        """Each limit at which one more block has to leave, and the one just above it."""
        sizes = draw.sample(range(4, 40), len(roles.split()))
        plot = " ".join(f"{role}{size}" for role, size in zip(roles.split(), sizes, strict=True))
        given = kept = _stand_ins(plot)
        cuts: list[Cut] = []
        while True:
            before, fits = kept, weigh(kept)
            kept = draft.function(given, fits - 1)
            cuts += [(plot, fits, [m.at for m in before]), (plot, fits - 1, [m.at for m in kept])]
            if len(kept) == len(before):
                return cuts

    def criteria() -> list[Code]:
        single = staircase("s h a h c t c t a h a h")
        parallel = staircase("s h c t t a h c t t t a h")
        # The client broke in after a step, so the latest `ai` message is no reply.
        plot = "s9 h12 a15 h8 c6 t21 h11"
        cut_in = plot, 1, [m.at for m in draft.function(_stand_ins(plot), 1)]
        fixed = single[-1], parallel[-1], cut_in
        return [
            code(keeps, "Pesa as mensagens e só descarta até caber", *single[:3], *parallel[:2]),
            code(keeps, "Descarta os blocos na ordem pedida", *single[3:-2:2]),
            code(keeps, "Um passo fica ou sai inteiro", *parallel[3:-2:2]),
            code(keeps, "Os blocos fixos ficam, mesmo acima do limite", *fixed),
            code(spares_the_original, parallel[-1][:2]),
        ]

    return draft.variant(
        "Enxugar o histórico por blocos",
        statement(
            f"{who}, e as conversas já não cabem no contexto. O histórico é uma lista de "
            "mensagens do LangChain que começa na de sistema e termina numa fala do cliente. Ele "
            "tem sempre pelo menos duas falas, uma resposta e um passo.",
            "Divida-o em **blocos**. Um **passo**, que é uma mensagem `ai` que pede ferramentas "
            "mais todos os resultados dela, é um bloco só. Cada uma das outras mensagens é um "
            "bloco: a de sistema, uma **fala** do cliente ou uma **resposta** (`ai`, sem pedidos). "
            f"O **peso** de uma mensagem é {weight.words}. O de um bloco é a soma dos pesos das "
            "suas mensagens.",
            subject=f"a função `{draft.signature}`",
            demands=[
                "devolve uma lista com as mensagens que ficam, na ordem da conversa, sem alterar "
                "a que recebeu",
                "descarta blocos inteiros, um por vez, só enquanto o peso total passar de `limite`",
                f"segue esta ordem de descarte: {order.words}",
                "nunca descarta, mesmo que passem do limite, estes três blocos: a mensagem de "
                f"sistema, a última fala do cliente e {pin.words}",
            ],
        ),
        criteria,
        hints=[
            'Monte uma lista de listas: a mensagem com `.type == "tool"` entra no último bloco, e '
            "qualquer outra abre um novo.",
            f"O peso de uma mensagem `m` é `{weight.source}`. Guarde as posições dos três blocos "
            "fixos, para pulá-los.",
            "Ordene as posições dos blocos com `sorted(..., key=...)`, que conserva a ordem nos "
            "empates. Tire uma por vez enquanto não couber, e junte as que sobraram.",
        ],
        why="A regra de corte muda de um produto para outro. O que não muda é a unidade: tratando "
        "o pedido e os resultados como um bloco, nenhuma regra deixa um órfão.",
        symptoms=SYMPTOMS,
    )


FAMILY = Family("17", "corte de histórico", _write)
