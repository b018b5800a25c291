"""A table as Excel or a school's system saved it."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from grader.classroom.reading.names import comparable
from grader.errors import CourseError

MOST_BYTES = 20 * 2**20
_MOST_TITLE_ROWS = 20
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf"
# Excel's three ways to save text. UTF-16 is known by its byte order mark.
_ENCODINGS = ("utf-8", "windows-1252", "utf-16le", "utf-16be")

IsHeader = Callable[[list[str]], bool]


@dataclass(frozen=True)
class Table:
    header: list[str]
    # None is blank, and none is shorter than the header.
    rows: list[list[str]]
    # Each row's number, as a spreadsheet shows it.
    lines: list[int]
    delimiter: str

    def columns(self, *spellings: str) -> list[int]:
        """Those with one of these titles, as `comparable` spells them, in the order asked for."""
        titles = [comparable(title) for title in self.header]
        return [at for wanted in spellings for at, title in enumerate(titles) if title == wanted]

    @cached_property
    def _shortest(self) -> int:
        return min(map(len, self.rows))

    def refuse_shifted(self, path: Path, at: int) -> None:
        """A separator inside a name or a grade moves every cell after it."""
        extra = self.rows[at][len(self.header) :]
        # Some programs end every row with a separator.
        if extra and (any(extra) or len(self.rows[at]) > self._shortest):
            raise CourseError(
                f"{path}, linha {self.lines[at]}: sobram colunas. Um nome ou um número que tem "
                f"“{self.delimiter}” vai entre aspas."
            )


def read_table(path: Path, is_header: IsHeader) -> Table | None:
    """It starts at the first row whose `comparable` titles `is_header` accepts."""
    csv.field_size_limit(MOST_BYTES)
    # The blank line that is added is lost only inside a quotation that never ends.
    text = read_text(path) + "\r\n\r\n"
    for delimiter in ",;\t":
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        if table := _table(rows, is_header, delimiter):
            if rows[-1]:
                raise CourseError(f"{path}, linha {len(rows)}: há aspas que abrem e não fecham.")
            return table
    return None


def read_table_or_workbook(path: Path, is_header: IsHeader) -> Table | None:
    if not (data := _bytes(path)).startswith(_ZIP):
        return read_table(path, is_header)
    try:
        tabs = dict(_tabs(data))
    except Exception:  # openpyxl lets out whatever its parsers raise.
        raise CourseError(
            f"Não consegui ler {path} como .xlsx de até {MOST_BYTES // 2**20} MiB. Salve-a como "
            '"CSV UTF-8" e repita.'
        ) from None
    tables = {name: table for name, rows in tabs.items() if (table := _table(rows, is_header, ","))}
    if len(tables) > 1:
        raise CourseError(f"Mais de uma aba de {path} serve: {', '.join(tables)}. Deixe só uma.")
    return next(iter(tables.values()), None)


def read_text(path: Path) -> str:
    # It tries the encodings in order. Detectors that go by statistics misread short files.
    from bs4.dammit import UnicodeDammit

    if not (data := _bytes(path)):
        return ""
    if data.startswith((_ZIP, _OLD_EXCEL)):
        raise CourseError(
            f'{path} está no formato do Excel ou do LibreOffice. Salve-a como "CSV UTF-8" e repita.'
        )
    read = UnicodeDammit(data, user_encodings=list(_ENCODINGS[:2]))
    if read.original_encoding not in _ENCODINGS or read.contains_replacement_characters:
        raise CourseError(f"Não entendi os acentos de {path}. Salve o arquivo em UTF-8 e repita.")
    return read.unicode_markup or ""


def _bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError:
        raise CourseError(f"Não consegui abrir {path}. Confira o caminho.") from None
    if len(data) > MOST_BYTES:
        raise CourseError(f"{path} passa do limite de {MOST_BYTES // 2**20} MiB.")
    return data


def _table(rows: list[list[str]], is_header: IsHeader, delimiter: str) -> Table | None:
    for start, header in enumerate(rows[:_MOST_TITLE_ROWS], 1):
        if len(header) > 1 and is_header([comparable(title) for title in header]):
            kept = {
                line: row + [""] * (len(header) - len(row))
                for line, row in enumerate(rows[start:], start + 1)
                if any(map(str.strip, row))
            }
            return Table(header, list(kept.values()), list(kept), delimiter)
    return None


def _tabs(data: bytes) -> Iterator[tuple[str, list[list[str]]]]:
    import openpyxl

    if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MOST_BYTES:
        raise ValueError
    with warnings.catch_warnings(action="ignore"):
        for tab in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True):
            if tab.sheet_state == "visible":
                # Schools' systems often declare the wrong size.
                tab.reset_dimensions()
                yield tab.title, [list(map(_shown, row)) for row in tab.iter_rows()]


def _shown(cell: Any) -> str:
    """A whole number keeps the leading zeros of its format."""
    if isinstance(cell.value, int | float) and cell.value % 1 == 0:
        zeros = re.fullmatch("0*", cell.number_format or "")
        return str(int(cell.value)).zfill(len(zeros[0]) if zeros else 0)
    return "" if cell.value is None else str(cell.value)
