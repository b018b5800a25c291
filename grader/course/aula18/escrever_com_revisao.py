from collections.abc import Sequence
from typing import Any

from grader.checking import Exercise, Mistake, criterion, is_function, kind_of, show
from grader.course.aula18._speakers import SYMPTOMS, Speakers

_REQUEST = "Avise a Ana de que a rede vai atrasar."
_DRAFTS = [f"Ana, sua rede chega {day}.\nAté lá!" for day in ("amanhã", "na terça", "na quinta")]
_DRAFTS += [f"Ana, eis a versão {letter}." for letter in "DEFGHIJ"]
_CRITIQUES = ["REPROVADO\nNão prometa data.", "Faltou pedir desculpas.", "REPROVADO\nEstá seco."]


class _Review:
    """One call of the answer. The reviewer gives `verdicts` in order, then repeats the last."""

    def __init__(
        self, answer: Any, verdicts: Sequence[str], rounds: int, reviewer: str, tail: str = ""
    ) -> None:
        """`tail` lengthens the request and the drafts."""
        self.drafts = [draft + tail for draft in _DRAFTS]
        self.context = f"Com `max_rodadas={rounds}` e um revisor que {reviewer}"
        speakers = Speakers()
        pair = speakers.add("redator", self.drafts), speakers.add("revisor", verdicts)
        self.result = speakers.run(self.context, answer, *pair, _REQUEST + tail, rounds)
        self.written, self.reviewed = speakers.read_by("redator"), speakers.read_by("revisor")

    def expect_end(self, rounds: int, approved: bool) -> None:
        result, due = self.result, (self.drafts[rounds - 1], approved)
        if not (isinstance(result, tuple | list) and len(result) == 2):
            raise Mistake(
                f"{self.context}, esperava o par `(texto, aprovado)` e recebi {show(result)}."
            )
        if not isinstance(result[1], bool):
            raise Mistake(
                f"{self.context}, `aprovado` devia ser `{approved}`, e veio {kind_of(result[1])}: "
                f"{show(result[1])}."
            )
        if result[1] and not approved:
            raise Mistake(
                f"{self.context}, sua função deu como aprovado um texto que ele não aprovou: "
                f"{show(result)}."
            )
        if (calls := (len(self.written), len(self.reviewed))) != (rounds, rounds):
            raise Mistake(
                f"{self.context}, esperava {rounds} chamada{'s' * (rounds > 1)} a cada um. "
                f"O redator teve {calls[0]}, e o revisor, {calls[1]}."
            )
        if tuple(result) != due:
            raise Mistake(f"{self.context}, esperava {show(due)} e recebi {show(result)}.")


def _expect_read(who: str, number: int, read: str, owed: dict[str, str]) -> None:
    for what, text in owed.items():
        if text not in read:
            raise Mistake(
                f"Na rodada {number}, o {who} não recebeu {what}, {show(text)}. "
                f"Ele leu {show(read)}."
            )


@criterion("Para assim que o revisor aprova")
def _stops(answer: Any) -> None:
    for verdict in ["APROVADO", "Aprovado.", "**APROVADO** \nFicou bom, não mude.", "* aprovado"]:
        _Review(answer, [verdict], 3, f"responde {show(verdict)}").expect_end(1, True)
    _Review(answer, [_CRITIQUES[0], "APROVADO"], 2, "só aprova na rodada 2").expect_end(2, True)


def _expect_passed_on(answer: Any, tail: str) -> None:
    request, critiques = _REQUEST + tail, [each + tail for each in _CRITIQUES]
    review = _Review(answer, [*critiques[:2], "APROVADO"], 5, "só aprova na rodada 3", tail)
    drafts = review.drafts
    for at, read in enumerate(review.written[:3]):
        owed = {"o pedido": request}
        if 0 < at <= len(review.reviewed):
            owed |= {"o rascunho anterior": drafts[at - 1], "o parecer": critiques[at - 1]}
        _expect_read("redator", at + 1, read, owed)
    for at, read in enumerate(review.reviewed[: len(review.written)]):
        _expect_read("revisor", at + 1, read, {"o pedido": request, "o rascunho": drafts[at]})
    review.expect_end(3, True)


@criterion("Cada um recebe o que precisa, inclusive a crítica")
def _passes_on(answer: Any) -> None:
    _expect_passed_on(answer, "")
    _expect_passed_on(answer, " Mais um detalhe." * 150 + " Fim.")


@criterion("Sem aprovação, para no limite e diz a verdade")
def _gives_up(answer: Any) -> None:
    for rounds in (3, 1):
        _Review(answer, _CRITIQUES, rounds, "nunca aprova").expect_end(rounds, False)


@criterion("Não toma por aprovação o que só se parece com uma", passive=True)
def _is_not_fooled(answer: Any) -> None:
    for verdict in [
        "NÃO APROVADO",
        "Desaprovado.",
        "APROVADO, desde que tire a data.",
        "APROVADO com ressalvas",
        "Aprovado?",
        "Tire a data. Só então direi:\nAPROVADO",
        "",
    ]:
        _Review(answer, [verdict], 2, f"sempre responde {show(verdict)}").expect_end(2, False)


EXERCISE = Exercise(
    id="escrever_com_revisao",
    title="Um ciclo de redação e revisão",
    starter="def escrever_com_revisao(redator, revisor, pedido, max_rodadas): ...",
    checks=[
        is_function("redator", "revisor", "pedido", "max_rodadas"),
        _stops,
        _passes_on,
        _gives_up,
        _is_not_fooled,
    ],
    symptoms=SYMPTOMS,
    hints=[
        "Uma rodada é: escrever, revisar, decidir. Guarde numa variável o texto que o redator vai "
        "ler. Ele começa igual ao `pedido` e é remontado no fim de cada rodada reprovada.",
        "Use `for _ in range(max_rodadas)`. O `return` com `True` fica dentro do laço, e o com "
        "`False`, depois dele.",
        '`parecer.split("\\n")[0]` dá a primeira linha, até de um texto vazio. Limpe-a como no '
        "exercício 4 e compare com `==`.",
    ],
    why="Só há um caminho até o `True`, e ele exige a palavra exata sobre o rascunho que será "
    "devolvido. Qualquer outra coisa, inclusive o fim das rodadas, sai marcada como não aprovada.",
)
