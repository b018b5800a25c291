"""Words of a name or a description, comparable across accents and case."""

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


def words(text: str) -> list[str]:
    """Lower-case words without accents, in order. `snake_case` and `camelCase` come apart."""
    spaced = _CAMEL_HUMP.sub(" ", without_accents(text))
    return _WORD.findall(spaced.casefold().replace("e-mail", "email"))


def own_words(description: str, name: str) -> set[str]:
    """The distinct words of a description beyond the tool's name and labels such as "Entrada:"."""
    return set(words(_LABEL.sub(" ", without_accents(description)))) - set(words(name))
