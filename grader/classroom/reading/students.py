"""Whose a file is: the LMS's word, else the notebook's `NOME`, else the path."""

import ast
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

Lms = Literal["moodle", "canvas"]

_MOODLE = re.compile(r"(?:^|/)([^/]*?)_(\d+)_assignsubmission_(?:file|onlinetext)")
_CANVAS = re.compile(
    r"(?:^|/)(?!aula_)([^/\sA-Z]+?)_(LATE_|late_)?([1-9]\d*)_(?:([1-9]\d*)_|(?:link|text)\.html$)"
)
_TEXT = r"""(?:'[^'\n]*'|"[^"\n]*")"""
_NAME = re.compile(rf"^NOME *(?:: *str *)?= *[fr]?({_TEXT})(?!['\"])", re.MULTILINE)
_LESSON_FILE = re.compile(r"(c[óo]pia de |copy of )*(\d\d_|aula|untitled|notebook)", re.IGNORECASE)


@dataclass(frozen=True)
class Student:
    name: str
    lms: Lms | None = None
    number: str = ""
    late: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return (self.lms, self.number) if self.lms else ("", comparable(self.name))


def comparable(name: str) -> str:
    """The same for a name in any case, order or accenting: "Souza, Ana" is "ana souza"."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    surname, _, given = "".join(letters).casefold().partition(",")
    return " ".join(re.findall(r"[^\W_]+", f"{given} {surname}"))


def named_by_lms(paths: Sequence[str]) -> dict[str, Student]:
    students = {}
    canvas = {path: found for path in paths if (found := _CANVAS.search(path))}
    # No two of Canvas's files share a number, as `trabalho_1_2027_ana` and `..._bia` would.
    numbers = Counter(
        found.group(3, 4) for found in {_outer(f): f for f in canvas.values()}.values()
    )
    for path in paths:
        if found := _MOODLE.search(path):
            students[path] = Student(_clean(found[1]), "moodle", found[2])
        elif (found := canvas.get(path)) and (not found[4] or numbers[found.group(3, 4)] == 1):
            students[path] = Student(_clean(found[1]), "canvas", found[3], bool(found[2]))
    return students


def _outer(found: re.Match[str]) -> str:
    """The name of the file that Canvas made, which may be a zip with others inside."""
    return found.string[found.start(1) :].partition("/")[0]


def signed_name(code: Sequence[str]) -> str:
    """The last `NOME` that was filled in."""
    names = [""]
    for literal in _NAME.findall("\n".join(code)):
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            names += filter(None, [_clean(ast.literal_eval(literal))])
    return names[-1]


def named_by_path(path: str) -> str:
    """A file that kept the lesson's name is known by its folder."""
    file = PurePosixPath(path)
    if file.parent.name and _LESSON_FILE.match(file.name):
        return _clean(file.parent.as_posix().removesuffix(".zip"))
    return _clean(re.sub(r"(?i)\.ipynb$", "", path))


def _clean(name: str) -> str:
    printable = "".join(c if c.isprintable() else " " for c in name[:200])
    return unicodedata.normalize("NFC", " ".join(printable.split()))
