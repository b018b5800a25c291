"""A student, and what a file says about whose it is."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from grader.classroom.reading.names import comparable, plain_id, printable

Lms = Literal["moodle", "canvas"]

# The default group of a group assignment has no number.
_MOODLE = re.compile(r"(?:^|/)([^/]*?)(?:_(\d+))?_assignsubmission_(?:file|onlinetext)")
# `bia_2027_1_aula` has a year and a semester, not a user and an attachment.
_CANVAS = re.compile(
    r"(?:^|/)(?!aula_)([^/\sA-Z]+?)_(LATE_|late_)?(?!20\d\d_[12]_)([1-9]\d*)_"
    r"(?:([1-9]\d*)_|(?:link|text)\.html$)"
)
_GROUP = re.compile(r"(grupo|equipe|time|dupla|trio|group|team)\b.*", re.IGNORECASE)
_TYPED = r"""(?:"[^"\n]*"|'[^'\n]*'|[^#;\n])*"""
_BETWEEN_TEXTS = re.compile(r"""["'”]\s*(?:,|\be\b|\band\b)\s*["'“]""")
_QUOTES = re.compile(r"""["“”]|^'+|'+$""")


@dataclass(frozen=True)
class Student:
    name: str
    lms: Lms | None = None
    number: str = ""
    # The matrícula, then whatever else the school's sheet identifies the student by.
    ids: tuple[str, ...] = ()
    group: str = ""
    # As Canvas lists the student, "Souza, Ana", and so names the student's files.
    sortable: str = field(default="", compare=False)

    @property
    def enrolment(self) -> str:
        return self.ids[0] if self.ids else ""

    @property
    def key(self) -> tuple[str, str]:
        """With the name, because Moodle's numbers change from one assignment to the next."""
        return comparable(self.name), self.number or plain_id(self.enrolment)

    @property
    def in_full(self) -> str:
        number = self.enrolment or self.number
        return f"{self.name} (nº {number})" if number else self.name


@dataclass(frozen=True)
class Label:
    """What an LMS put in a file's path. The name may be a group's, and in Moodle the number too."""

    lms: Lms
    name: str
    number: str
    late: bool = False

    @property
    def sounds_like_a_group(self) -> bool:
        return bool(_GROUP.fullmatch(self.name)) or not self.number


@dataclass(frozen=True)
class Clues:
    label: Label | None = None
    # The part of the path that a person chose.
    path: str = ""
    name: str = ""
    enrolment: str = ""


def clues_in_paths(paths: Sequence[str]) -> dict[str, Clues]:
    canvas = {path: found for path in paths if (found := _CANVAS.search(path))}
    # In Canvas a user has one name, and an attachment is one file, which may be a zip.
    names, files = defaultdict(set), defaultdict(set)
    for path, each in canvas.items():
        names[each[3]].add(each[1])
        files[each[4] or path].add(path[each.start(1) :].partition("/")[0])
    clues = {}
    for path in paths:
        if found := _MOODLE.search(path):
            clues[path] = Clues(
                Label("moodle", printable(found[1]), found[2] or ""), path[found.end() :]
            )
        elif (found := canvas.get(path)) and (
            len(names[found[3]]) == len(files[found[4] or path]) == 1
        ):
            label = Label("canvas", printable(found[1]), found[3], bool(found[2]))
            clues[path] = Clues(label, path[found.end() :])
        else:
            clues[path] = Clues(path=path)
    return clues


def filled_in(variable: str, code: Sequence[str]) -> str:
    """What the last cell to fill in `NOME` or `MATRICULA` gives it. A pair writes two values."""
    spelling = variable.replace("I", "[IÍ]")
    assignment = re.compile(rf"(?:^|; *){spelling}_?\d? *(?:: *\w+ *)?=(?!=)({_TYPED})", re.M)
    # `NOME2` is a partner only beside `NOME`.
    for cell in (each for each in reversed(code) if re.search(rf"\b{spelling}\b", each)):
        typed = assignment.findall(cell)
        if values := dict.fromkeys(filter(None, (printable(_value(each)) for each in typed))):
            return printable(" e ".join(values))
    return ""


def _value(typed: str) -> str:
    """The name is as plain where Python refuses its quotes, or the lack of them."""
    typed = typed.strip()[:500]
    if re.fullmatch(r"\d[\d ./,-]*", typed):
        return typed
    try:
        with warnings.catch_warnings(action="ignore"):
            return _constants(ast.parse(typed, mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        text = _QUOTES.sub("", _BETWEEN_TEXTS.sub(" e ", typed))
        return "" if re.search(r"[(\[{]", text) else text


def _constants(expression: ast.expr) -> str:
    match expression:
        case ast.Constant(str(text)):
            return text
        case ast.Constant(int(number)):
            return str(number)
        case ast.BinOp(left, ast.Add(), right):
            return _constants(left) + _constants(right)
        case ast.Call(ast.Attribute(inner), []) | ast.JoinedStr([inner]):
            return _constants(inner)
        case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts) | ast.BoolOp(_, parts):
            return " e ".join(filter(None, map(_constants, parts)))
    return ""
