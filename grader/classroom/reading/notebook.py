"""The parts of a notebook that grading needs. It asks far less of the file than nbformat does."""

import ast
import json
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from grader.classroom.reading.script import is_script, split_script
from grader.errors import CourseError
from grader.notebooks.handout import METADATA_KEY

MOST_CELLS = 2_000
MOST_CODE = 1_000_000
_OPENING = re.compile(rb'\A\W*"(cells|nbformat|nbformat_minor|metadata)"')


@dataclass(frozen=True)
class Notebook:
    code: list[str]
    # The text cells, raw ones too.
    texts: list[str]
    record: str = ""
    # The minor version of the Python 3 that it was saved with. Colab does not say.
    python: int | None = None
    # The exercises whose last saved card is green. Anyone can edit that, so it earns nothing.
    shown_right: frozenset[str] = frozenset()

    @property
    def headings(self) -> list[str]:
        return [text.lstrip()[:80] for text in self.texts]


def is_notebook(name: str, opening: bytes) -> bool:
    """By its name or its first 200 bytes: Drive drops extensions, and browsers add their own."""
    return name.lower().endswith(".ipynb") or bool(_OPENING.match(opening)) or is_script(opening)


def defines(source: str, name: str) -> bool:
    """Judged by the text alone, which need not be valid Python."""
    definition = rf"^[ \t]*(?:(?:async +)?def +{name}\b|class +{name}\b|{name} *(?::.*)?=(?!=))"
    return name in source and bool(re.search(definition, source, re.MULTILINE))


def read_notebook(data: bytes) -> Notebook:
    if not data.strip():
        raise CourseError("O arquivo está vazio.")
    if is_script(data[:200]):
        _check_size(1, len(data) // 3)  # Text and the embedded package are not code.
        code, texts = split_script(_text(data.decode("utf-8-sig", errors="replace")))
        return Notebook(_runnable(code), texts)
    try:
        content = json.loads(data, strict=False)
    except (ValueError, RecursionError):
        raise CourseError(
            "O arquivo não é um notebook: está cortado, corrompido ou em outro formato. "
            "Peça que o aluno o baixe de novo como .ipynb."
        ) from None
    cells = _field(content, "cells")
    if not isinstance(cells, list):
        raise CourseError("O arquivo é JSON, mas não tem as células de um notebook do Jupyter.")
    code_cells = [cell for cell in cells if _field(cell, "cell_type") == "code"]
    others = [cell for cell in cells if _field(cell, "cell_type") in ("markdown", "raw")]
    version = _text(_field(content, "metadata", "language_info", "version"))
    return Notebook(
        _runnable([_text(cell.get("source")) for cell in code_cells]),
        [_text(cell.get("source")) for cell in others],
        _text(_field(content, "metadata", METADATA_KEY)),
        int(found[1]) if (found := re.match(r"3\.(\d\d?)\b", version)) else None,
        _shown_right(code_cells),
    )


def _runnable(sources: list[str]) -> list[str]:
    code = [_without_installer(source).rstrip("\n") for source in sources]
    _check_size(len(code), sum(map(len, code)))
    return code


def _check_size(cells: int, characters: int) -> None:
    if cells > MOST_CELLS or characters > MOST_CODE:
        raise CourseError(
            f"O notebook passa do limite de {MOST_CELLS} células de código ou de "
            f"{MOST_CODE // 10**6} MB de código."
        )


def _without_installer(source: str) -> str:
    """What runs only where the package is missing never runs here, and may hold the whole of it."""
    if "import grader" not in source or "ImportError" not in source or source.count("\n") > 500:
        return source
    with (
        suppress(SyntaxError, ValueError, RecursionError, MemoryError),
        warnings.catch_warnings(action="ignore"),
    ):
        for node in ast.parse(source).body:
            match node:
                case ast.Try(body, orelse=[], finalbody=[]) if all(map(_asks_for_the_course, body)):
                    lines = source.split("\n")
                    return "\n".join(lines[: node.lineno - 1] + lines[node.end_lineno :])
    return source


def _asks_for_the_course(statement: ast.stmt) -> bool:
    match statement:
        case ast.Import([ast.alias(name, None)]):
            return name.startswith("grader.")
        case ast.Expr(ast.Call(called)):
            return ast.unparse(called) == "grader.notebooks.preparo.conferir"
    return False


def _shown_right(cells: list[Any]) -> frozenset[str]:
    saved = (_field(cell, "outputs") for cell in cells)
    outputs = (output for each in saved if isinstance(each, list) for output in each)
    texts = (_text(_field(output, "data", "text/plain")) for output in outputs)
    cards = (re.match(r"([✓✗]) (\w+): ", text) for text in texts)
    last = {card[2]: card[1] for card in cards if card}
    return frozenset(name for name, sign in last.items() if sign == "✓")


def _field(value: object, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(source: object) -> str:
    parts = source if isinstance(source, list) else [source]
    text = "".join(part for part in parts if isinstance(part, str))
    # JSON can spell half a surrogate pair, which no report could be written with.
    return text.encode(errors="replace").decode().replace("\r\n", "\n")
