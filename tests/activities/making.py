"""Teachers' notebooks for the tests, and what a student can get out of a handout."""

import base64
import io
import json
import lzma
import re
import zipfile
from functools import partial
from unittest import mock

from typer.testing import CliRunner

from grader.activities import handout
from grader.cli import app

EXAMPLE = handout._EXAMPLE
DECLARATION = """# corretor
from grader.checking import Case, Exercise, is_function, returns

Exercise(
    "dobrar",
    "Dobrar",
    "def dobrar(n): ...",
    [is_function("n"), returns("Dobra", Case({"n": 2}, 4))],
)"""
ANSWER = 'def dobrar(n):\n    return n + n + 0\n\n\nverificar("dobrar", dobrar)'
HIDDEN = """# oculto
from grader.checking import Case, hidden, returns

hidden("dobrar", returns("Dobra um grande", Case({"n": 918273}, 1836546)))"""


def write(path, *sources):
    """A source that starts with "md " is a text cell."""
    cells = [
        {"cell_type": "markdown", "source": each[3:]}
        if each.startswith("md ")
        else {"cell_type": "code", "source": each}
        for each in sources
    ]
    path.write_text(json.dumps({"cells": cells}), encoding="utf-8")
    return path


def grader(*arguments):
    # At its usual level, compressing the package takes seconds.
    with mock.patch("lzma.compress", partial(lzma.compress, preset=0)):
        done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def sources(path):
    return ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]


def edited(path, *pairs, **metadata):
    """The notebook's content, with each (old, new) replaced in its cells."""
    notebook = json.loads(path.read_bytes())
    for old, new in pairs:
        assert any(old in "".join(cell["source"]) for cell in notebook["cells"]), old
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"]).replace(old, new)
    notebook["metadata"] |= metadata
    return json.dumps(notebook).encode()


def embedded(path):
    """The files of the package that a notebook carries."""
    text = re.search(r'embutido = "(.*?)"', "\n".join(sources(path)))[1]
    with zipfile.ZipFile(io.BytesIO(lzma.decompress(base64.b64decode(text)))) as wheel:
        return {name: wheel.read(name).decode() for name in wheel.namelist()}


def everything_in(path):
    return "\n".join([path.read_text(encoding="utf-8"), *sources(path), *embedded(path).values()])
