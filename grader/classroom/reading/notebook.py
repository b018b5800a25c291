"""The parts of a notebook that grading needs. It asks far less of the file than nbformat does."""

import json
import re
from dataclasses import dataclass
from typing import Any

from grader.errors import CourseError
from grader.notebooks.handout import METADATA_KEY

MOST_CELLS = 2_000
MOST_CODE = 1_000_000
# The set-up cell's installer, which in Colab carries the whole package.
_INSTALLER = re.compile(
    r"^try:\n +import grader\.prontas\nexcept ImportError:\n(?:[ \t].*\n|\n)*", re.MULTILINE
)
_OPENING = re.compile(rb'\A\W*"(cells|nbformat|nbformat_minor|metadata)"')


@dataclass(frozen=True)
class Notebook:
    code: list[str]
    headings: list[str]
    record: str


def is_notebook(name: str, opening: bytes) -> bool:
    """By its name or its first 200 bytes: Drive drops extensions, and browsers add their own."""
    return name.lower().endswith(".ipynb") or bool(_OPENING.match(opening))


def read_notebook(data: bytes) -> Notebook:
    if not data.strip():
        raise CourseError("O arquivo está vazio.")
    try:
        content = json.loads(data, strict=False)
    except (ValueError, RecursionError):
        raise CourseError(
            "O arquivo não é um notebook: está cortado, corrompido ou em outro formato. "
            "Peça que o aluno o baixe de novo como .ipynb."
        ) from None
    cells = content.get("cells") if isinstance(content, dict) else None
    if not isinstance(cells, list):
        raise CourseError("O arquivo é JSON, mas não tem as células de um notebook do Jupyter.")
    code = [_INSTALLER.sub("", source + "\n").rstrip("\n") for source in _sources(cells, "code")]
    if len(code) > MOST_CELLS or sum(map(len, code)) > MOST_CODE:
        raise CourseError(
            f"O notebook passa do limite de {MOST_CELLS} células de código ou de "
            f"{MOST_CODE // 10**6} MB de código."
        )
    headings = [source.lstrip()[:80] for source in _sources(cells, "markdown")]
    metadata = content.get("metadata")
    record = metadata.get(METADATA_KEY) if isinstance(metadata, dict) else None
    return Notebook(code, headings, record if isinstance(record, str) else "")


def _sources(cells: list[Any], kind: str) -> list[str]:
    return [
        _text(cell.get("source"))
        for cell in cells
        if isinstance(cell, dict) and cell.get("cell_type") == kind
    ]


def _text(source: object) -> str:
    parts = source if isinstance(source, list) else [source]
    text = "".join(part for part in parts if isinstance(part, str))
    # JSON can spell half a surrogate pair, which no report could be written with.
    return text.encode(errors="replace").decode().replace("\r\n", "\n")
