import pytest

from grader.engine.starter import is_starter
from grader.notebooks.cells import run_source

STARTER = '''
import json
from typing import Literal
from langchain_core.tools import tool
from pydantic import BaseModel, Field

LIMITE = 3

class Entrada(BaseModel):
    n: int = Field(default=1, ge=0)

def ajuda(x):
    return json.dumps(x)

@tool(args_schema=Entrada)
def f(n: Literal[1, 2] = 1):
    """Faz algo."""
    a = n
    b = a
    if n > LIMITE:
        a = ajuda(b)
        b = 2
    return [a, b]
'''


def still_the_starter(old, new):
    assert old in STARTER
    return is_starter(run_source(STARTER.replace(old, new), "t")["f"], STARTER, "f")


@pytest.mark.parametrize(
    "change",
    [
        ("    a = n\n", "    # nota\n\n    a = n  # outra\n"),
        ("a = n\n    b = a", "a = n; b = a"),
        ("[a, b]", "[\n        a,\n        b,\n    ]"),
        ('"""Faz algo."""', "'''\n    Faz algo.\n    '''"),
        ("import json", "json = __import__('json')"),
        ("import json", "from __future__ import annotations\nimport json"),
    ],
)
def test_layout_is_no_change(change):
    assert still_the_starter(*change)


@pytest.mark.parametrize(
    "change",
    [
        ("LIMITE = 3", "LIMITE = 4"),
        ("ge=0", "ge=1"),
        ("ge=0", "ge=0, description='Quantos'"),
        ("json.dumps", "json.loads"),
        ("Faz algo.", "Faz outra coisa."),
        ("        b = 2", "    b = 2"),
        ("n > LIMITE", "n >= LIMITE"),
        ("[1, 2] = 1", "[1, 3] = 1"),
        ("[1, 2] = 1", "[1, 2] = 2"),
        ("def f", "async def f"),
        ("@tool(args_schema=Entrada)\n", ""),
        ("[a, b]", "[a, b]\nf.handle_tool_error = True"),
        ("[a, b]", "[b, a]"),
    ],
)
def test_any_other_change_is_an_attempt(change):
    assert not still_the_starter(*change)


def test_widening_a_try_is_an_attempt():
    starter = (
        "def f(x):\n    x = g(x)\n    try:\n        return h(x)\n    except OSError:\n        pass"
    )
    wider = "def f(x):\n  try:\n    x = g(x)\n    return h(x)\n  except OSError:\n    pass"
    assert is_starter(run_source(starter, "t")["f"], starter, "f")
    assert not is_starter(run_source(wider, "t")["f"], starter, "f")
