"""The folded cell that every lesson opens with. Its code is `setup_cell.py.jinja`.

Where the course and the lesson's libraries are installed it does nothing. Elsewhere it installs
them. The course comes from a wheel that the cell carries, from the published repository, or from
the address or ZIP that it asks for.
"""

import base64
import lzma
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2
import nbformat

import grader
from grader.authoring.repository import ADDRESS_PARTS, stamped_repository
from grader.notebooks.extras import of_lesson
from grader.notebooks.handout import METADATA_KEY, SETUP_TITLE, Handout, read_handout
from grader.notebooks.preparo import RESTART_VARIABLE

SETUP_ID = "preparacao"
# In the metadata of a notebook that is no lesson: the extra of pyproject.toml that it needs.
_EXTRA_KEY = "grader_extra"


@dataclass(frozen=True)
class Bundle:
    """A wheel as text that a cell can hold."""

    filename: str
    text: str

    @classmethod
    def of(cls, filename: str, wheel: bytes) -> "Bundle":
        return cls(filename, base64.b64encode(lzma.compress(wheel)).decode("ascii"))


def folded() -> dict[str, object]:
    """The metadata that hides a cell's code, on Colab and in JupyterLab."""
    return {"cellView": "form", "jupyter": {"source_hidden": True}}


def setup_cell(
    handout: Handout | None, bundle: Bundle | None = None, extra: str = ""
) -> nbformat.NotebookNode:
    heading = f"{SETUP_TITLE}\n# {handout}" if handout else SETUP_TITLE
    extra = of_lesson(handout.lesson) if handout and not handout.own else extra
    code = _template().render(
        needs=", ".join(f'"{each}"' for each in (grader.__version__, extra) if each),
        restart=RESTART_VARIABLE,
        address_parts=ADDRESS_PARTS,
        bundle=bundle,
        repository=stamped_repository(),
    )
    source = f"{heading}\n{code}"
    cell: nbformat.NotebookNode = nbformat.v4.new_code_cell(source, id=SETUP_ID, metadata=folded())
    return cell


def with_setup_cell(
    notebook: nbformat.NotebookNode, bundle: Bundle | None = None
) -> nbformat.NotebookNode:
    """Renew the set-up cell of a built notebook, whose first cell is its title."""
    title, *rest = (cell for cell in notebook.cells if not cell.source.startswith(SETUP_TITLE))
    handout = read_handout(notebook.metadata.get(METADATA_KEY, ""))
    extra = notebook.metadata.get(_EXTRA_KEY, "")
    notebook.cells = [title, setup_cell(handout, bundle, extra), *rest]
    return notebook


@cache
def _template() -> jinja2.Template:
    text = Path(__file__).with_name("setup_cell.py.jinja").read_text(encoding="utf-8")
    return jinja2.Environment(trim_blocks=True).from_string(text)
