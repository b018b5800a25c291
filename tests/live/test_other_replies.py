"""No lesson may crash because a live model answered otherwise. One lesson: `-k aula04`.

Scripts on loopback play the models, since the real one would only repeat its recordings.
"""

import json

import pytest

from grader.authoring.execute import execute
from grader.course import COURSE
from grader.model.plain import serving
from grader.model.script import Call, Script
from grader.notebooks.files import notebook_path

pytestmark = pytest.mark.live
FILLERS = {"string": "x", "number": 2, "integer": 2, "boolean": True, "array": [], "object": {}}


def filled(schema):
    return {
        name: spec.get("enum", [FILLERS.get(spec.get("type"), "x")])[0]
        for name, spec in schema.get("properties", {}).items()
    }


def offered(request):
    first_round = request["messages"][-1]["role"] != "tool"
    return [each["function"] for each in request.get("tools", [])] if first_round else []


def words(request):
    schema = request.get("response_format", {}).get("json_schema", {}).get("schema")
    return json.dumps(filled(schema)) if schema else "Não sei."


def eager(request):
    """Calls every tool at once, with arguments of the right type and the wrong value."""
    calls = [Call(each["name"], filled(each.get("parameters", {}))) for each in offered(request)]
    return calls or words(request)


def clumsy(request):
    """Calls a tool with no arguments, and one that does not exist."""
    tools = offered(request)
    return [Call(tools[0]["name"], {}), Call("inventada", {"x": 1})] if tools else words(request)


@pytest.fixture(autouse=True)
def real_model():
    """Replaces the folder's fixture: these tests bring their own service."""


@pytest.mark.parametrize("respond", [words, eager, clumsy])
@pytest.mark.parametrize("number", COURSE.lesson_numbers(), ids=lambda number: f"aula{number}")
def test_the_solution_runs_to_its_end(number, respond):
    with serving(Script(respond=respond).model()) as url:
        ran = execute(notebook_path("solutions", number), {"GRADER_URL": url, "GRADER_MODELO": "m"})
    assert all(cell.execution_count for cell in ran.cells if cell.cell_type == "code")
