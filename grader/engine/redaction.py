"""What a card must not show: the learner's secrets, and a check's random folders and ports."""

import os
import re

HIDDEN = "***"
_SECRET_NAME = r"(?i:secret|segredo|senha|passw|credencia|credential|authorization|api_?key|cookie)"
# These also name harmless things: a dict's key, a count of tokens.
_DOUBTFUL_NAME = r"(?i:key|chave|token)"
_KEY = re.compile(r"\b(?:sk-|gsk_|AIza|hf_|ghp_|xox[abp]-|Bearer +)[\w.-]{8,}")
_RANDOM = re.compile(r"(?<![\w/-])(?=[\w-]*\d)(?=[\w-]*[A-Za-z])[A-Za-z0-9]{24,}(?![\w/-])")
_ASSIGNED = re.compile(rf"""((?:{_SECRET_NAME}|(?i:token))\w*["']?\s*[:=]\s*)(["'])(.+?)\2""")

_aliases: dict[str, str] = {}
_environment: list[str] | None = None


def alias(real: object, shown: str) -> None:
    """Until this grading ends, cards say `shown` for `real`, which changes from run to run."""
    _aliases[str(real)] = shown


def forget_aliases() -> None:
    _aliases.clear()


def forget_environment() -> None:
    global _environment
    _environment = None


def redacted(text: str) -> str:
    global _environment
    if _environment is None:
        _environment = [value for name, value in os.environ.items() if is_secret(name, value)]
    for real in sorted(_aliases, key=len, reverse=True):
        text = text.replace(real, _aliases[real])
    for secret in _environment:
        text = text.replace(secret, HIDDEN) if len(secret) >= 8 else text
    return _RANDOM.sub(HIDDEN, _KEY.sub(HIDDEN, text))


def redacted_code(line: str) -> str:
    return redacted(_ASSIGNED.sub(rf"\1\2{HIDDEN}\2", line))


def is_secret(name: object, value: object) -> bool:
    if not (isinstance(name, str) and isinstance(value, str | bytes | int)):
        return False
    if re.search(_SECRET_NAME, name):
        return not isinstance(value, bool)
    return bool(re.search(_DOUBTFUL_NAME, name) and re.fullmatch(r"(?=.*\d)\S{12,}", str(value)))
