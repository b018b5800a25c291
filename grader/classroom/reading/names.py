"""People's names and enrolment numbers, made comparable."""

import functools
import re
import unicodedata

from grader.text import without_accents

_PARTICLES = frozenset(["da", "das", "de", "do", "dos", "e"])
# What people call a file, as opposed to what they call themselves.
_FILE_WORD = re.compile(
    r"\d+|v\d|aulas?|copia|copy|of|untitled|notebook|final|trabalho|atividade|tarefa|exercicios?"
    r"|lista|prova|entregas?|respostas?|resolvid[ao]|corrigid[ao]|versao|turma|curso|python"
    r"|ferramentas?|agentes?|ipynb|py|zip|txt|json|pdf|docx?|odt|html|png|jpe?g|rar|tar|t?gz"
)
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Za-z]{2})")


@functools.lru_cache(maxsize=2**13)
def comparable(name: str) -> str:
    """The same for a name in any case, order or accenting: "Souza, Ana" is "ana souza"."""
    return " ".join(re.findall(r"[^\W_]+", given_name_first(without_accents(name).casefold())))


def given_name_first(name: str) -> str:
    surname, _, given = name.partition(",")
    return f"{given} {surname}".strip()


def words(text: str) -> list[str]:
    """Those that tell people apart. "AnaSouza02" has three."""
    spaced = _JOINT.sub(" ", without_accents(text))
    return [word for word in comparable(spaced).split() if word not in _PARTICLES]


def is_file_word(word: str) -> bool:
    return bool(_FILE_WORD.fullmatch(word))


def share_a_word(one: str, other: str) -> bool:
    return not set(words(one)).isdisjoint(words(other))


def may_be_one_person(one: str, other: str) -> bool:
    """A surname in common is not enough. A blank name may be anyone's."""
    ours, theirs = words(one), words(other)
    return not (ours and theirs) or ours[0] in theirs or theirs[0] in ours


def plain_id(enrolment: str) -> str:
    """The same with or without punctuation, and the leading zeros that Excel drops."""
    return comparable(enrolment).replace(" ", "").lstrip("0")


def printable(text: str) -> str:
    kept = "".join(c if c.isprintable() else " " for c in text[:200])
    return unicodedata.normalize("NFC", " ".join(kept.split()))
