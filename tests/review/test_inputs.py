"""Every way of handing over a tool, and every way of getting that wrong."""

import copy
import functools
from enum import Enum
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, InjectedToolArg, StructuredTool, Tool, tool
from mcp.server.mcpserver import Context
from mcp.types import ListToolsResult
from mcp.types import Tool as McpTool
from pydantic import BaseModel, Field

from grader.errors import CourseError
from grader.review import advice, review

TEXT = "Devolve rua, bairro e cidade de um CEP de 8 dígitos. Use quando pedirem um endereço."
SCHEMA = {"type": "object", "properties": {"cep": {"type": "string"}}, "required": ["cep"]}
HEAD = {"name": "consultar_cep", "description": TEXT}


def documented(function):
    function.__doc__ = TEXT
    return function


@documented
def consultar_cep(cep: str) -> str:
    raise AssertionError("a review never runs the tool")


@documented
async def buscar_cep(cep: "str", config: RunnableConfig, loja: Annotated[str, InjectedToolArg]):
    raise AssertionError("a review never runs the tool")


@documented
def ver_cep(cep: str, ctx: Context): ...


class CepTool(BaseTool):
    name: str = "consultar_cep"
    description: str = TEXT

    def _run(self, cep: str) -> str:
        raise AssertionError("a review never runs the tool")


class ConsultarCep(BaseModel):
    __doc__ = TEXT
    cep: str


class Correios:
    @documented
    def consultar_cep(self, cep: str) -> str:
        raise AssertionError("a review never runs the tool")


SHAPES = {
    "function": consultar_cep,
    "async function with injected arguments": buscar_cep,
    "method": Correios().consultar_cep,
    "partial": functools.partial(consultar_cep),
    "decorated": tool(consultar_cep),
    "decorated async": tool(buscar_cep),
    "structured": StructuredTool.from_function(consultar_cep),
    "json args_schema": StructuredTool(**HEAD, args_schema=SCHEMA, func=consultar_cep),
    "subclass": CepTool(),
    "pydantic model": ConsultarCep,
    "openai chat": {"type": "function", "function": {**HEAD, "parameters": SCHEMA}},
    "openai responses": {"type": "function", **HEAD, "parameters": SCHEMA, "strict": True},
    "anthropic": {**HEAD, "input_schema": SCHEMA},
    "mcp": {**HEAD, "inputSchema": SCHEMA},
    "mcp object": McpTool(**HEAD, input_schema=SCHEMA),
    "mcp function": ver_cep,
    "mcp reply": ListToolsResult(tools=[McpTool(**HEAD, input_schema=SCHEMA)]),
    "list": [consultar_cep],
    "dict of functions": {"consultar_cep": consultar_cep},
    "mcp listing": {"tools": [{**HEAD, "inputSchema": SCHEMA}]},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_sound_tool_has_no_finding_in_any_shape(shape):
    result = review(SHAPES[shape])
    assert (result.status, result.nota, result.mensagens) == ("correto", 1, [])
    assert all(criterion.atendido for criterion in result.criterios)


def test_a_function_and_its_tool_get_the_same_findings():
    class Porte(Enum):
        PEQUENO = "p"

    @documented
    def cotar_frete(
        cep,
        peso: Annotated[float, Field(gt=0, le=30, description="Peso em quilos")],
        porte: Porte,
        modo: Literal["pac", "sedex"] | None,
        seguro: Annotated[bool, "Cobre extravio"],
        tipo: str,
        volumes: int = Field(3, ge=1),
    ): ...

    untyped, limits = advice(cotar_frete)
    assert "`cep`" in untyped and "`peso: maximum=30`" in limits
    assert advice(cotar_frete) == advice(tool(cotar_frete))


def test_odd_functions_are_reviewed():
    def sem_nada(x, *args, **kwargs): ...

    told = " ".join(advice(sem_nada))
    assert "Falta a descrição" in told and "`kwargs` não diz" in told and "tipo de `x`:" in told
    assert "não tem nome" in " ".join(advice(lambda x: x))


def test_the_old_single_string_tool_is_asked_for_named_parameters():
    assert "nome e tipo" in advice(Tool(**HEAD, func=consultar_cep))[0]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (None, "NoneType"),
        ("consultar_cep", "sem aspas"),
        ([], "vazia"),
        ({}, "`name`"),
        ({"function": 3}, "`name`"),
        ({"name": 3}, "`name` precisa ser um texto"),
        ({"name": "a", "description": ("b",)}, "`description` precisa ser um texto"),
        ([consultar_cep, 7], "Item 2"),
        (CepTool, "CepTool()"),
    ],
)
def test_what_is_no_tool_gets_a_clear_error(wrong, cause):
    with pytest.raises(CourseError) as error:
        review(wrong)
    assert cause in str(error.value)


def test_a_parameter_that_json_cannot_hold_gets_a_clear_error():
    @tool
    @documented
    def consultar(correios: Correios): ...

    with pytest.raises(CourseError, match="tipos que existam em JSON"):
        review(consultar)


def test_a_schema_that_contains_itself_is_reported():
    schema = {"type": "object", "properties": {}}
    schema["properties"].update(a=schema, b=schema)
    assert "contém a si mesmo" in advice({**HEAD, "parameters": schema})[0]


KEYWORDS = "type properties required enum const anyOf items description default minimum pattern"
WORDS = st.sampled_from(
    [*KEYWORDS.split(), "object", "string", "null", "$ref", "data", "tipo", "a"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | WORDS | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)
PROPERTIES = st.dictionaries(
    WORDS | st.text(), st.dictionaries(WORDS, JSON, max_size=2), max_size=2
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.text(),
    st.text() | st.just(TEXT),
    JSON | st.fixed_dictionaries({"type": st.just("object"), "properties": PROPERTIES}),
)
def test_any_definition_gets_a_steady_result_and_is_left_alone(name, description, schema):
    definition = {"name": name, "description": description, "input_schema": schema}
    before = copy.deepcopy(definition)
    result = review(definition)
    assert 0 <= result.nota <= 1
    assert (result.status == "correto") == (result.nota >= 0.7)
    assert result.nota == 1 or result.mensagens
    assert review(definition) == result
    assert review([definition]).nota == result.nota
    assert definition == before
