"""A CSV as Excel or a school's system saved it."""

import codecs
import csv
import io
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.reading.names import comparable
from grader.errors import CourseError

MOST_BYTES = 20 * 2**20
_MOST_TITLE_ROWS = 20


@dataclass(frozen=True)
class Table:
    header: list[str]
    # None is blank, and none is shorter than the header.
    rows: list[list[str]]
    delimiter: str

    def columns(self, *spellings: str) -> list[int]:
        """Those with one of these titles, as `comparable` spells them, in the order asked for."""
        titles = [comparable(title) for title in self.header]
        return [at for wanted in spellings for at, title in enumerate(titles) if title == wanted]


def read_table(path: Path, is_header: Callable[[list[str]], bool]) -> Table | None:
    """It starts at the first row whose `comparable` titles `is_header` accepts."""
    csv.field_size_limit(MOST_BYTES)
    text = _text(path)
    for delimiter in ",;\t":
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        for start, header in enumerate(rows[:_MOST_TITLE_ROWS], 1):
            if len(header) > 1 and is_header([comparable(title) for title in header]):
                kept = [row for row in rows[start:] if any(map(str.strip, row))]
                padded = [row + [""] * (len(header) - len(row)) for row in kept]
                return Table(header, padded, delimiter)
    return None


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError:
        raise CourseError(f"Não consegui abrir a planilha {path}. Confira o caminho.") from None
    if len(data) > MOST_BYTES:
        raise CourseError(f"A planilha passa do limite de {MOST_BYTES // 2**20} MiB.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf")):
        raise CourseError(f'{path} está no formato do Excel. Salve-a como "CSV UTF-8" e repita.')
    # Excel's three ways to save text.
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
