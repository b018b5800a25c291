"""Words of a name or a description, comparable across accents, case and inflection."""

import re

from grader.text import without_accents

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_WORD = re.compile(r"[^\W\d_]+")
_LABEL = re.compile(
    r"\b(?:args?|arguments?|argumentos?|params?|parameters?|parametros?|entradas?|inputs?|saidas?"
    r"|outputs?|returns?|retorna|retorno|raises|exemplos?|examples?|descricao|description|nome"
    r"|name|o que(?: faz)?|what(?: it does)?|quando(?: nao)?(?: usar)?|when(?: not)?(?: to use)?"
    r")[ *]{0,3}:",
    re.IGNORECASE,
)
# A Snowball stemmer takes longer to import than a whole review may take.
_ENDING = re.compile(r"(?:coes|cao|oes|ao|ais|al|ies|ing|ed|[aei]rs?|[aeo]s?|s|y)$")
_SHORTEST_STEM = 3


def words(text: str) -> list[str]:
    """Lower-case words without accents, in order. `snake_case` and `camelCase` come apart."""
    spaced = _CAMEL_HUMP.sub(" ", without_accents(text))
    return _WORD.findall(spaced.casefold().replace("e-mail", "email"))


def without_labels(text: str) -> str:
    """The text, without accents, less headings such as "Entrada:" and "Args:"."""
    return _LABEL.sub(" ", without_accents(text))


def own_words(description: str, name: str) -> set[str]:
    """The distinct words of a description beyond the tool's name and the labels."""
    return set(words(without_labels(description))) - set(words(name))


def stem(word: str) -> str:
    """What "busca", "buscar" and "buscas" share. Takes one of `words`."""
    ending = _ENDING.search(word, _SHORTEST_STEM)
    # Dropping the last "s" makes "process" meet "processes".
    return word[: ending.start()].rstrip("s") if ending else word
