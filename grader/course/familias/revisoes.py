"""A writer and a reviewer: what counts as approval, what goes back, and when to give up."""

from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._source import Code
from grader.course.familias._stub_draft import StubDraft
from grader.course.familias._stubs import Service
from grader.course.familias._wording import Rule, statement

# fmt: off
# The function, who writes what, a request, and how a draft opens.
_TEXTS = [
    ("lapidar_anuncio", "Uma imobiliária escreve os seus anúncios", "Casa em Olinda", "Casa"),
    ("lapidar_comunicado", "Uma escola escreve os seus comunicados", "Reunião de pais", "Reunião"),
    ("lapidar_lembrete", "Uma clínica escreve os seus lembretes", "Consulta da Ana", "Consulta"),
    ("lapidar_convite", "Um teatro escreve os seus convites", "Estreia de sábado", "Estreia"),
]
_VERDICTS = [
    Rule("o parecer inteiro", "parecer"),
    Rule("a primeira linha do parecer", 'parecer.split("\\n")[0]'),
    Rule("a última linha do parecer", 'parecer.split("\\n")[-1]'),
]
_NOTES = [
    Rule("só a crítica da rodada anterior", 'criticas[-1] if criticas else ""'),
    Rule('todas as críticas até ali, da mais antiga à mais nova, unidas por `"; "`',
         '"; ".join(criticas)'),
    Rule('todas as críticas até ali, da mais nova à mais antiga, unidas por `"; "`',
         '"; ".join(reversed(criticas))'),
]
_STALLS = [
    Rule("a crítica dela for igual à da rodada anterior", "criticas[-1:] == [parecer]"),
    Rule("a crítica dela for igual à de qualquer rodada anterior", "parecer in criticas"),
    Rule("a crítica dela aparecer pela terceira vez, seguida ou não",
         "criticas.count(parecer) == 2"),
]
# fmt: on


def _write(draw: Draw) -> Variant:
    name, setting, request, opening = draw.pick(_TEXTS)
    word, width = draw.pick(["APROVADO", "LIBERADO", "ACEITO"]), draw.between(24, 32)
    verdict, notes, stall = draw.pick(_VERDICTS), draw.pick(_NOTES), draw.pick(_STALLS)
    # fmt: off
    flaw, remark = draw.pick([
        (Rule(f"tem mais de {width} caracteres", f"len(rascunho) > {width}"), "Encurte."),
        (Rule("contém `grátis`, em maiúsculas ou minúsculas", '"grátis" in rascunho.lower()'),
         "Não prometa."),
        (Rule("não termina em ponto final", 'not rascunho.endswith(".")'), "Termine a frase."),
    ])
    # fmt: on
    draft = StubDraft(
        name,
        ["pedido", "redator", "revisor", "max_rodadas"],
        [
            "criticas = []\nfor rodada in range(1, max_rodadas + 1):",
            f"    rascunho = redator(pedido, {notes.source})",
            f'    parecer = "{remark}" if {flaw.source} else revisor(rascunho)',
            f'    if {verdict.source}.strip().upper() == "{word}":',
            "        return rascunho, rodada",
            f"    if {stall.source}:\n        break",
            "    criticas.append(parecer)\nreturn None, rodada",
        ],
    )

    def criteria() -> list[Code]:
        day = draw.between(2, 2_000)
        sound = [f"{opening} nº {day + at}." for at in range(6)]
        a, b, c = draw.sample(["Seco.", "Vago.", "Sem data.", "Frio.", "Confuso."], 3)

        def row(rounds: int, *verdicts: str, drafts: list[str] = sound) -> list[object]:
            writer = Service(["pedido", "notas"], drafts[:rounds])
            return [request, writer, Service(["rascunho"], verdicts), rounds]

        alike = [word, f" {word.lower()} ", f"NÃO {word}", f"{word}, se mudar", ""]
        alike += [f"{word}\n{a}", f"{a}\n{word}"]
        suspects = [f"{opening} GRÁTIS.", f"{opening}. Venha"]
        suspects += [opening.ljust(size, "!") + "." for size in (width - 1, width)]
        return [
            draft.acts("Reconhece a aprovação, e só ela", *(row(1, each) for each in alike)),
            draft.acts(
                "Repassa as críticas até a aprovação ou o limite",
                row(5, f" {a} ", b, word),
                row(4, a, b, c, word),
                row(2, a, b, word),
                row(4, a, "", b, word),
            ),
            draft.acts(
                "Confere com código antes de gastar o revisor",
                *(row(2, word, drafts=[each, sound[0]]) for each in suspects),
            ),
            draft.acts(
                "Desiste quando as críticas se repetem",
                row(5, a),
                row(5, a, b, b, b, word),
                row(6, a, b, a, b, a, word),
                row(4, word, drafts=[f"{opening} grátis".ljust(width + 1, "!")]),
            ),
        ]

    return draft.variant(
        "Um ciclo de revisão que sabe parar",
        statement(
            f"{setting} com dois modelos. `redator(pedido, notas)` devolve um rascunho, e "
            "`revisor(rascunho)`, um parecer. Tudo é texto, e `max_rodadas` é pelo menos 1.",
            "Cada rodada produz um rascunho e termina com ele aprovado ou com uma **crítica**.",
            subject=f"a função `{draft.signature}`",
            demands=[
                'abre cada rodada chamando `redator`; `notas` é `""` na primeira e, nas outras, '
                f"{notes.words}",
                f"se o rascunho {flaw.words}, não chama `revisor`, e a crítica é `{remark}`",
                f"senão, chama `revisor` e só aprova se {verdict.words}, sem os espaços das "
                f"pontas, for `{word}`, em maiúsculas ou minúsculas; qualquer outro parecer, até "
                "um vazio, é a crítica, como veio",
                "sem aprovação, desiste depois de `max_rodadas` rodadas, ou antes, ao fim de uma "
                f"rodada, se {stall.words}",
                "devolve `(rascunho, rodadas)` assim que aprova e `(None, rodadas)` se desiste, em "
                "que `rodadas` é quantas vezes chamou `redator`",
            ],
        ),
        criteria,
        hints=[
            "Guarde as críticas numa lista. Dela saem as `notas` e a decisão de desistir.",
            "Em cada rodada, nesta ordem: escreva, obtenha o parecer (do código ou do revisor), "
            "veja se aprova, veja se desiste e só então guarde a crítica.",
            f"As notas são `{notes.source}`. Antes de guardar, desista se `{stall.source}`.",
        ],
        why="A crítica do código e a do revisor seguem o mesmo caminho. O rascunho só sai da "
        "função por um `return`, o da aprovação: um texto reprovado não tem como ser publicado.",
    )


FAMILY = Family("18", "ciclos de revisão", _write)
