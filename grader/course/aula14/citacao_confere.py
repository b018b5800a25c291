"""Every criterion has a true quote and a false one, so that a constant earns nothing."""

from typing import Any, NamedTuple

from grader.checking import Check, Exercise, call, criterion, during, expect, is_function

_RULES, _MINUTES = "ata.pdf, p. 1", "ata.pdf, p. 12"
_SOURCES = [(_RULES, "A piscina fecha às 22h."), (_MINUTES, "A sauna abre só no sábado.")]
_TWO_PARTS = [(_RULES, "O salão tem forno"), (_RULES, "Cada morador leva o gás")]
_UNTIDY = [(_RULES, "Atenção: o Salão\nfecha  cedo, às 22h; depois, silêncio!")]
_NUMBERS = [(_RULES, "Pague em 17 dias a multa de 1.200 reais e a taxa de 19,90 por mês")]
_WORDS = [(_RULES, "É impossível alugar a vaga para visitantes")]


class _Quote(NamedTuple):
    passages: list[tuple[str, str]]
    text: str
    # Why it is false; empty for a true one.
    flaw: str = ""
    source: str = _RULES


def _judges(label: str, *quotes: _Quote) -> Check:
    @criterion(label)
    def check(answer: Any) -> None:
        for passages, text, flaw, source in quotes:
            context = f"Com `trechos={passages}`, `fonte={source!r}` e `citacao={text!r}`"
            with during(context):
                received = call(answer, list(passages), source, text)
            expect(received, not flaw, f"{context} ({flaw})" if flaw else context)

    return check


EXERCISE = Exercise(
    id="citacao_confere",
    title="Conferir uma citação",
    starter="def citacao_confere(trechos, fonte, citacao): ...",
    checks=[
        is_function("trechos", "fonte", "citacao"),
        _judges(
            "Aceita a frase copiada e recusa a alterada",
            _Quote(_SOURCES, "A piscina fecha às 22h."),
            _Quote(_SOURCES, "sauna abre só", source=_MINUTES),
            _Quote([(_RULES, "No dia a dia a piscina abre cedo")], "dia a piscina abre"),
            _Quote(_SOURCES, "A piscina fecha às 23h.", "o horário é outro"),
            _Quote(_SOURCES, "A sauna abre no sábado.", "falta uma palavra no meio", _MINUTES),
            _Quote(_SOURCES, "fecha A piscina", "a ordem é outra"),
            _Quote(_SOURCES, "A piscina fecha às 22h. Ou mais tarde.", "o fim foi inventado"),
        ),
        _judges(
            "Procura em cada trecho da fonte citada, e só neles",
            _Quote(_SOURCES, "A sauna abre", "a frase é de outra fonte"),
            _Quote(_SOURCES, "A piscina fecha", "a frase é de outra fonte", _MINUTES),
            _Quote(_SOURCES, "A piscina fecha", "essa fonte não está nos trechos", "lei.pdf, p. 1"),
            _Quote(_SOURCES, "A piscina fecha", "a fonte está incompleta", "ata.pdf"),
            _Quote(_SOURCES, "A piscina fecha", "a fonte tem outra grafia", _RULES.upper()),
            _Quote([], "A piscina fecha", "não há trechos"),
            _Quote(_TWO_PARTS, "salão tem forno"),
            _Quote(_TWO_PARTS, "leva o gás"),
            _Quote(_TWO_PARTS, "tem forno Cada morador", "a citação emenda dois trechos"),
        ),
        _judges(
            "Releva maiúsculas, espaços e a pontuação do fim das palavras",
            _Quote(_UNTIDY, "O salão fecha cedo"),
            _Quote(_UNTIDY, " atenção  o\nSALÃO "),
            _Quote(_UNTIDY, "cedo às 22h depois silêncio"),
            _Quote(_UNTIDY, "o salão, fecha cedo? Às 22h."),
            _Quote(_UNTIDY, "fecha cedo , às 22h ..."),
            _Quote([(_RULES, "Atenção ! Piso molhado?! Não corra")], "atenção piso molhado não"),
            _Quote(_UNTIDY, "o salão não fecha cedo", "há uma palavra a mais"),
        ),
        _judges(
            "Só vale palavra inteira e número inteiro",
            _Quote(_NUMBERS, "multa de 1.200 reais e a taxa de 19,90"),
            _Quote(_NUMBERS, "7 dias a multa", "`7` é só um pedaço de `17`"),
            _Quote(_NUMBERS, "multa de 1200 reais", "`1200` não está escrito como `1.200`"),
            _Quote([(_RULES, "Sobram 17 dias úteis, e não 7 dias úteis")], "7 dias úteis"),
            _Quote(_WORDS, "possível alugar a vaga", "`possível` é só um pedaço de `impossível`"),
            _Quote(_WORDS, "vaga para visita", "`visita` é só um pedaço de `visitantes`"),
            _Quote(_NUMBERS, "200 reais e a taxa", "`200` é só um pedaço de `1.200`"),
            _Quote(_NUMBERS, "a taxa de 19", "`19` é só um pedaço de `19,90`"),
            _Quote(_NUMBERS, "a taxa de 1990", "`1990` não é `19,90`"),
            _Quote([(_RULES, "A multa é de 5% ao mês")], "multa é de 5", "`5` não é `5%`"),
        ),
        _judges(
            "Exige pelo menos três palavras",
            _Quote(_SOURCES, "piscina fecha às"),
            _Quote(_SOURCES, "piscina fecha", "são só duas palavras"),
            _Quote(_SOURCES, "piscina fecha .", "são só duas palavras"),
            _Quote(_SOURCES, "", "a citação está vazia"),
            _Quote(_SOURCES, ". . .", "não há palavra nenhuma"),
        ),
    ],
    hints=[
        "Compare palavras, e não letras. Escreva uma função que transforma um texto numa lista de "
        "palavras arrumadas, e use-a nos dois lados.",
        '`texto.lower().split()` separa as palavras, e `palavra.rstrip(".,;:!?")` tira a pontuação '
        "do fim sem estragar `19,90`. Descarte as que ficarem vazias.",
        "Falta saber se uma lista aparece, seguida, dentro da outra. Compare fatias, "
        "`lista[i : i + n]`, ou junte cada lista com espaços, ponha mais um em cada ponta e use "
        "`in`.",
    ],
    why="Os dois lados passam pela mesma arrumação, que só apaga o que não muda a frase. Depois a "
    "comparação é exata, palavra por palavra: um “quase igual” aceitaria 17 no lugar de 7.",
)
