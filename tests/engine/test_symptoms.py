"""A generic symptom names its cause only for the mistake that it proves."""

import textwrap

import pytest

from grader.checking import Crash, call, unawaited_in_silence
from grader.engine.symptoms import cause_of
from grader.notebooks.cells import run_source

HEAD = """
import asyncio
from langchain.agents import create_agent
from langchain.agents.middleware import before_model
from langchain_core.messages import AIMessage
from grader import roteiro
async def um(x): return {"x": x}
async def varios(x): return [x]
async def f():
"""


def cause(body):
    with pytest.raises(Crash) as caught, unawaited_in_silence():
        call(run_source(HEAD + textwrap.indent(body, "    "), "t")["f"])
    return cause_of(caught.value.error)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("await asyncio.gather([um(1), um(2)])", "asterisco"),
        ("await asyncio.gather((um(1), um(2)))", "asterisco"),
        ("await asyncio.gather(um(x) for x in 'ab')", "asterisco"),
        ("await asyncio.gather(map(um, 'ab'))", "asterisco"),
        ("await asyncio.gather(*[await um(x) for x in 'ab'])", "valores prontos"),
        ("await asyncio.gather(*[await varios(x) for x in 'ab'])", "valores prontos"),
        ("await asyncio.gather(*[await varios(x) for x in 'a'])", "valores prontos"),
        ("await [um(1)]", "ali há uma lista"),
        ("await {}", "ali há outra coisa"),
        ("await um(1)['x']", "confira os parênteses"),
        ("AIMessage('a')['content']", "com ponto"),
        ("'a' + AIMessage('a')", "`.content`"),
        ("create_agent(roteiro('a'), ['um'])", "sem aspas"),
        ("create_agent(roteiro('a')).invoke('Oi')", "recebe um dicionário"),
    ],
)
def test_the_cause_that_an_exception_proves(body, words):
    assert words in cause(body)


@pytest.mark.parametrize(
    "body",
    [
        "await asyncio.gather(um, varios)",
        "um(1).result()",
        "um.name",
        "{}['mensagem']",
        "[] + AIMessage('a')",
        "AIMessage('a', 'b', 'c')",
        "create_agent(roteiro('a'), middleware=[before_model(lambda *_: 'x')])"
        ".invoke({'messages': 'Oi'})",
    ],
)
def test_a_lookalike_gets_no_cause(body):
    assert cause(body) == ""
