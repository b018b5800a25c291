"""The cells of a teacher's notebook, and the part that each plays."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from traceback import walk_tb
from typing import Any, Literal

from grader.errors import CourseError
from grader.notebooks.answers import answered_id
from grader.notebooks.cells import telling_line
from grader.notebooks.handout import SETUP_TITLE
from grader.text import summary_of

Role = Literal["text", "setup", "corretor", "oculto", "answer", "demonstration"]
_MARK = re.compile(r"^[ \t]*#+[ \t]*(corretor|oculto)[ \t]*(?:[:(–—-].*)?$", re.I | re.M)
# As in `# ocultos`, `# oculto 2` and `# testes ocultos`, but not in `# oculta o CPF`.
_NEAR_MARK = re.compile(r"\s*#+ *(?:ocultos?\b|(?:\S+ +)?ocult[oa]s?\W*$)", re.I | re.M)
CALLS_HIDDEN = re.compile(r"""\bhidden\(\s*(["']|exercise_id|\w+\.id\b)""")
_REMEDIES: dict[type, str] = {
    FileNotFoundError: (
        ". Os arquivos ao lado do notebook não vão aos alunos nem à correção: crie este numa "
        "célula acima, com `%%writefile`"
    ),
    ModuleNotFoundError: ". Instale o pacote ou, se o módulo é seu, ponha o código numa célula",
    FileExistsError: ". As células de que ela depende rodam mais de uma vez: use `exist_ok=True`",
}


@dataclass(frozen=True)
class SourceCell:
    file: str
    # Its place among all the cells, from 0.
    at: int
    source: str
    role: Role
    # The images pasted into a text, as the keyword that makes a cell with them.
    attachments: dict[str, object]

    def mistake(self, what: str) -> CourseError:
        mark = f"`# {self.role}`, " if self.role in ("corretor", "oculto") else ""
        place = f"{self.file}, {self.at + 1}ª célula ({mark}`{telling_line(self.source)}`)"
        return CourseError(f"{place}: {what[0].lower()}{what[1:]}")

    @contextmanager
    def blamed(self, what: str, label: str = "", advice: str = "") -> Iterator[None]:
        """Words what goes wrong in it. `label` is the name that its own lines run under."""
        try:
            yield
        except CourseError as error:
            raise self.mistake(str(error)) from None
        except (Exception, SystemExit) as error:
            frames = walk_tb(error.__traceback__)
            lines = [(frame.f_code.co_filename, number) for frame, number in frames]
            if isinstance(error, SyntaxError):
                lines.append((error.filename or "", error.lineno or 1))
            line = next((f" na linha {n}" for name, n in lines[::-1] if name == f"<{label}>"), "")
            why = advice if isinstance(error, NameError) else _REMEDIES.get(type(error), "")
            raise self.mistake(f"{what} levantou `{summary_of(error)}`{line}{why}.") from None


def read_cells(file: str, content: bytes) -> list[SourceCell]:
    try:
        cells = [_cell(file, *each) for each in enumerate(json.loads(content)["cells"])]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise CourseError(f"{file} não é um notebook do Jupyter, ou está corrompido.") from None
    for cell in cells:
        if cell.role not in ("oculto", "setup") and _looks_hidden(cell):
            raise cell.mistake(
                "os alunos veriam isto: o que é oculto fica numa célula de código cuja "
                "primeira linha é só `# oculto`."
            )
    return cells


def _cell(file: str, at: int, raw: dict[str, Any]) -> SourceCell:
    source = "".join(raw["source"]).replace("\r\n", "\n")
    attachments = {key: raw[key] for key in ["attachments"] if raw.get(key)}
    return SourceCell(file, at, source, role_of(raw["cell_type"], source), attachments)


def role_of(kind: str, source: str) -> Role:
    if kind != "code":
        return "text"
    if source.startswith(SETUP_TITLE):
        return "setup"
    if mark := _MARK.match(source.lstrip()):
        return "oculto" if mark[1].lower() == "oculto" else "corretor"
    return "answer" if answered_id(source) else "demonstration"


def _looks_hidden(cell: SourceCell) -> bool:
    if cell.role == "text":
        marks = _MARK.findall(cell.source.lstrip().partition("\n")[0])
    elif _NEAR_MARK.match(cell.source):
        return True
    else:
        marks = _MARK.findall(cell.source)
    return bool(CALLS_HIDDEN.search(cell.source)) or "oculto" in map(str.lower, marks)
