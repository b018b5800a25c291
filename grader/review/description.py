"""Findings about a description: what makes it useless, or what would make it better."""

import re

from grader.engine.values import listed
from grader.review.definition import Definition
from grader.review.finding import Finding, Topic
from grader.review.substance import Substance, measure
from grader.review.vocabulary import (
    COMMON_SUBJECTS,
    Kind,
    Term,
    is_portuguese,
    meanings,
    terms,
)

# In points of substance: about one for each subject that the description adds.
_THIN, _ENOUGH, _RICH = 2, 2.5, 5
_LONGEST = 2000
_SAYS_WHEN = re.compile(r"\b(?:use|usar|utilize|chame|call|quando|when\w*|[uú]til|useful)\b", re.I)
_ENGLISH_NAME = re.compile(r"(?:get|fetch|search|find|list|check|read|lookup)(?![a-z])")
_REMEDY = (
    "Diga o que a ferramenta faz, com o quê e o que devolve, como em “Consulta um CEP de 8 "
    "dígitos e devolve rua, bairro e cidade”."
)


def description_findings(tool: Definition) -> list[Finding]:
    if not tool.description.strip():
        cause = "Falta a descrição (numa função, a docstring), e o modelo não vê o seu código."
        return [_poor(cause, 0)]
    substance = measure(tool)
    if fault := _noise(tool, substance) or _emptiness(substance):
        return [fault]
    return _refinements(tool, substance)


def _poor(cause: str, ceiling: float) -> Finding:
    return Finding(Topic.DESCRIPTION, f"{cause} {_REMEDY}", cost=0.3, ceiling=ceiling)


def _noise(tool: Definition, substance: Substance) -> Finding | None:
    """Text that may hold many different words and still describe nothing."""
    content = [term for term in substance.said if term.kind is not Kind.GRAMMAR]
    gibberish = [term.word for term in content if term.kind is Kind.GIBBERISH]
    if gibberish and len(gibberish) * 3 >= len(content):
        shown = listed(list(dict.fromkeys(gibberish)), 3)
        return _poor(f"A descrição tem texto sem sentido ({shown}), que não orienta o modelo.", 0.1)
    if _is_repetitive(content):
        return _poor("A descrição repete as mesmas palavras, e repetir não informa o modelo.", 0.3)
    if len(content) >= 5 and _is_word_list(tool, substance):
        return _poor(
            "A descrição é uma fila de palavras soltas: o modelo não sabe o que ela faz.", 0.4
        )
    if substance.points >= _THIN and _is_off_topic(tool, substance):
        return _poor(
            "Não achei na descrição uma ação nem algo ligado ao nome ou aos parâmetros, e é por "
            "ela que o modelo decide se chama a ferramenta.",
            0.4,
        )
    return None


def _is_repetitive(content: list[Term]) -> bool:
    said = [term.word for term in content]
    # Long texts reuse words honestly, but seldom the same three in a row.
    units = said if len(said) < 30 else list(zip(said, said[1:], said[2:], strict=False))
    return len(said) >= 4 and len(set(units)) <= 0.4 * len(units)


def _is_word_list(tool: Definition, substance: Substance) -> bool:
    """Nothing makes a sentence of the words: no connective, opening verb or punctuation."""
    joined = meanings(substance.said, Kind.GRAMMAR)
    introduced = substance.said[0].kind is Kind.ACTION or re.search(r"[:(]", tool.description)
    is_headline = substance.echoes and re.match(r"\s*\w+ [^,.]+[.,]", tool.description)
    return not (joined or introduced or is_headline)


def _is_off_topic(tool: Definition, substance: Substance) -> bool:
    said, name = substance.said, terms(tool.name)
    if substance.echoes or meanings(said, Kind.ACTION) or substance.news & COMMON_SUBJECTS:
        return False
    named_after = meanings(name, Kind.SUBJECT)
    if named_after and named_after <= COMMON_SUBJECTS:  # Its translation would have been seen.
        return True
    if _ENGLISH_NAME.match(tool.name) and is_portuguese([term.word for term in said]):
        return False
    # An unknown first word may well be the verb; an article is not.
    return said[0].kind is Kind.GRAMMAR or not meanings(said, Kind.GRAMMAR)


def _emptiness(substance: Substance) -> Finding | None:
    if substance.points >= _ENOUGH:
        return None
    if substance.points >= _THIN:
        return _poor("A descrição dá o assunto, mas deixa o modelo adivinhar o resto.", 0.6)
    ceiling = 0.2 + 0.15 * substance.points
    filler = list(
        dict.fromkeys(t.word for t in substance.said if t.kind in (Kind.FILLER, Kind.PRAISE))
    )
    if len(filler) >= 2 and not substance.echoes:
        return _poor(
            f"A descrição serviria para qualquer ferramenta: {listed(filler, 4)} não dizem ao "
            "modelo quando escolher esta.",
            ceiling,
        )
    return _poor(
        "A descrição diz pouco além do nome e dos parâmetros, que o modelo já vê: ele fica sem "
        "saber quando chamar a ferramenta e o que esperar dela.",
        ceiling,
    )


def _refinements(tool: Definition, substance: Substance) -> list[Finding]:
    found = []
    if substance.points < _RICH and not _SAYS_WHEN.search(tool.description):
        message = (
            "A descrição basta para a ferramenta sozinha. Ao lado de outras parecidas, o modelo "
            "escolhe melhor se você acrescentar quando usá-la e quando não."
        )
        found.append(Finding(Topic.DESCRIPTION, message, cost=0.05))
    if len(tool.description) > _LONGEST:
        message = (
            f"A descrição tem {len(tool.description)} caracteres e vai inteira em cada chamada ao "
            "modelo, tirando espaço da conversa. Deixe só o que ajuda a escolher e a preencher."
        )
        found.append(Finding(Topic.DESCRIPTION, message, cost=0.05))
    return found
