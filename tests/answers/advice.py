"""Whether a card's advice tells the learner to write what their code already has."""

import ast
import re

ORDER = re.compile(
    r"\b(?:use|ponha|passe|escreva|acrescente|chame|devolva|declare|importe|anote|leia|falta"
    r"|troque .*? por)\b((?:`[^`]*`|[^.;])*)",
    re.IGNORECASE,
)
# What comes after these is what to stop doing.
CONTRAST = re.compile(r"\b(?:sem|e não|em vez d|no lugar d)")


def squeezed(code):
    return re.sub(r"\s", "", code).replace('"', "'")


def is_specific(code):
    """A bare name, such as `await` or `content`, may stand in one place and lack in another."""
    return not re.fullmatch(r"\w*", code)


def already_followed(advice, source):
    written = squeezed(ast.unparse(ast.parse(source)))
    for order in ORDER.findall(advice):
        asked = [squeezed(code) for code in re.findall(r"`([^`]+)`", CONTRAST.split(order)[0])]
        patterns = [".*".join(map(re.escape, code.split("..."))) for code in asked]
        if any(map(is_specific, asked)) and all(re.search(each, written) for each in patterns):
            return True
    return False
