"""The installed package as a wheel again, for a set-up cell to carry. It needs no checkout."""

import base64
import hashlib
import io
import json
import zipfile
from collections.abc import Callable, Iterator
from importlib.metadata import distribution
from pathlib import Path

from grader.authoring.setup_cell import Bundle
from grader.notebooks.files import Edition, folder

_NAME = "curso_ferramentas_llm"
_PACKAGE = Path(__file__).parents[1]
_EDITIONS: tuple[Edition, ...] = ("lessons", "solutions")
_WHEEL = "Wheel-Version: 1.0\nGenerator: grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def package_bundle(leaves_out: Callable[[str], object] = lambda _: False) -> Bundle:
    """`leaves_out` is asked about each file, by its path in the wheel."""
    installed = distribution(_NAME)
    stem = f"{_NAME}-{installed.version}"
    files = {name: content for name, content in _package_files() if not leaves_out(name)}
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL.encode()
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    record = f"{stem}.dist-info/RECORD"
    files[record] = "".join([*(_listed(*each) for each in files.items()), f"{record},,\n"]).encode()
    wheel = io.BytesIO()
    # Compressed later as one stream, a lesson and its solution cost little more than one of them.
    with zipfile.ZipFile(wheel, "w") as stored:
        for name, content in files.items():
            stored.writestr(zipfile.ZipInfo(name), content)
    return Bundle.of(f"{stem}-py3-none-any.whl", wheel.getvalue())


def _package_files() -> Iterator[tuple[str, bytes]]:
    notebooks = {folder(edition): edition for edition in _EDITIONS}
    for path in sorted(_PACKAGE.rglob("*")):
        name = path.relative_to(_PACKAGE.parent)
        is_stray = any(part.startswith((".", "__pycache__")) for part in name.parts)
        if path.is_file() and not is_stray and path.parent not in notebooks:
            yield name.as_posix(), path.read_bytes()
    for place, edition in notebooks.items():
        for path in sorted(place.glob("[0-9][0-9]_*.ipynb")):
            yield f"grader/notebooks/{edition}/{path.name}", _without_outputs(path)


def _without_outputs(path: Path) -> bytes:
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode()


def _listed(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"
