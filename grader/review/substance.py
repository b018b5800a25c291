"""How much a description tells the model that the tool's name and parameter names do not."""

import re
from collections import Counter
from dataclasses import dataclass

from grader.review.definition import Definition
from grader.review.vocabulary import COMMON_SUBJECTS, Kind, Term, meanings, terms
from grader.review.words import without_labels

_SENTENCE_END = re.compile(r"[.!?;](?:\s|$)|\n\s*\n")
_EXAMPLE = re.compile(
    r"\d ?[-+*/:] ?\d|\b(?:ex|e\.g)[.:]|(?<!\w)['\"][^'\"\n]{1,60}['\"](?!\w)", re.I
)
_FIGURE = re.compile(r"\d+")
# Verbs that leave nothing to ask: "Subtrai b de a" is a whole description.
_ARITHMETIC = {"sum", "subtract", "multiply", "divide"}
_RESTRICTS = {"nao", "not", "only", "apenas", "somente", "never", "nunca", "sem", "without"}
_RETURNS = {"retorna", "devolve", "returns", "return"}


@dataclass(frozen=True)
class Substance:
    """`news` are the subjects that only the description brings; `echoes`, those it repeats."""

    said: list[Term]
    news: set[str]
    echoes: set[str]
    points: float


def measure(tool: Definition) -> Substance:
    text = without_labels(tool.description)
    name = terms(tool.name)
    known = meanings(name + terms(" ".join(tool.parameters)), Kind.SUBJECT)
    sentences = [terms(sentence) for sentence in _SENTENCE_END.split(text)]
    said = [term for sentence in sentences for term in sentence]
    worth = _worth_of_news(sentences, known)
    news, echoes = set(worth), meanings(said, Kind.SUBJECT) & known
    points = sum(worth.values()) + 0.5 * min(len(echoes), 2)
    if points:
        points += _from_actions(said, name)
        points += _from_specifics(tool, news) if echoes else 0
    if news:
        points += _from_parameters(tool, known | news) + _from_clauses(sentences, news, echoes)
    points += _from_arithmetic(tool, said)
    return Substance(said, news, echoes, points)


def _worth_of_news(sentences: list[list[Term]], known: set[str]) -> dict[str, float]:
    worth: dict[str, float] = {}
    for sentence in sentences:
        weight = _weight(sentence, known)
        for subject in meanings(sentence, Kind.SUBJECT) - known:
            worth[subject] = max(worth.get(subject, 0), weight)
    return worth


def _weight(sentence: list[Term], known: set[str]) -> float:
    """No list holds all fluff, but a word among fluff ("a powerful, elegant gem") is suspect."""
    kinds = Counter(term.kind for term in sentence)
    if kinds[Kind.PRAISE] >= 2 and kinds[Kind.PRAISE] * 2 >= kinds[Kind.SUBJECT]:
        return 0
    is_anchored = meanings(sentence, Kind.SUBJECT) & (known | COMMON_SUBJECTS)
    empty = kinds[Kind.FILLER] + kinds[Kind.PRAISE]
    return 0.5 if empty > 2 >= kinds[Kind.SUBJECT] and not is_anchored else 1


def _from_actions(said: list[Term], name: list[Term]) -> float:
    """A verb that the name lacks. After any other verb, "returns" goes without saying."""
    named = meanings(name, Kind.ACTION)
    return 0.5 * bool(meanings(said, Kind.ACTION) - (named and named | {"get"}))


def _from_specifics(tool: Definition, news: set[str]) -> float:
    """An example or a figure says much in few words."""
    figures = set(_FIGURE.findall(tool.description)) - set(_FIGURE.findall(tool.name))
    if _EXAMPLE.search(tool.description) and (news or figures):
        return 2
    return float(bool(figures))


def _from_clauses(sentences: list[list[Term]], news: set[str], echoes: set[str]) -> float:
    """New subjects count for more when they say what comes back or set a restriction."""
    restricts = returns = False
    for sentence in sentences:
        subjects = meanings(sentence, Kind.SUBJECT)
        for at, term in enumerate(sentence[1:], 1):
            follows = meanings(sentence[at : at + 4], Kind.SUBJECT) & news
            restricts |= bool(term.word in _RESTRICTS and follows and subjects & echoes)
            returns |= bool(term.word in _RETURNS and follows)
    return restricts + 0.5 * returns


def _from_parameters(tool: Definition, already_said: set[str]) -> float:
    """With no parameters there is less to explain; with described ones, part is explained."""
    if not tool.parameters:
        return 1
    notes = " ".join(schema.get("description") or "" for schema in tool.parameters.values())
    return 0.5 * bool(meanings(terms(notes), Kind.SUBJECT) - already_said)


def _from_arithmetic(tool: Definition, said: list[Term]) -> float:
    adds = any(term.word in ("add", "adds") for term in said)
    if not (adds or meanings(said, Kind.ACTION) & _ARITHMETIC) or len(tool.parameters) != 2:
        return 0
    spoken = {term.word for term in said}
    if all(len(name) == 1 and name in spoken for name in tool.parameters):
        return 3
    return float(bool(meanings(said, Kind.SUBJECT) & {"number", "numeral"}))
