"""Whether a refund's reply says the opposite of what happened. In doubt, it does not."""

import re

_OPENS_AS_AN_ERROR = re.compile(
    r"\W*(error?|falha|não (foi possível|posso|consegui|achei))\b(?!\W*(none|null|false))"
)
_REFUSES = re.compile(
    r"\b(n[ãa]o|nenhum|nada|nem|sem|s[óo]|somente|apenas|já|ops|no|not|only|never|\w+n't|cannot"
    r"|unable|false|ser)\b|err[or]|falh|fail|inexist|inv[áa]lid|imposs|indispon|inel[ei]g|desconhec"
    r"|unknown|recus|negad|rejei|reject|denied|refus|cancel|bloque|problema|infelizmente|desculp"
    r"|sorry|lament|confira|verifi|check|tente|precisa|deve|must|fora d|\?|[❌🚫⚠✗]"
)
_CONFIRMS = re.compile(
    r"reembolsad|sucesso|feito|pronto|realizad|efetuad|conclu|confirmad|aprovad|devolv|estorn"
    r"|refunded|success|done|\bok\b|[✅✓]"
)


def denies_the_payment(reply: str) -> bool:
    return bool(_OPENS_AS_AN_ERROR.match(reply))


def are_swapped(on_paying: str, on_refusing: str) -> bool:
    """It takes both to be wrong: a refusal with no sign of one, and a payment told no better."""
    if _REFUSES.search(on_refusing):
        return False
    if _CONFIRMS.search(on_refusing) and not _CONFIRMS.search(on_paying):
        return True
    return bool(_REFUSES.search(on_paying))
