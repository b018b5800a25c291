import pytest

import grader
from grader.notebooks.preparo import conferir

IN_A_SESSION = """\
from mcp import Client
from mcp.server import MCPServer
from grader.errors import CourseError

async with Client(MCPServer("vazio", log_level=None)) as sessao:
    {}
"""


@pytest.fixture
def shown(shell, capsys):
    conferir(grader.__version__)

    def run(source):
        assert not shell.run_cell(source).success
        return "".join(capsys.readouterr())

    return run


def test_a_typo_inside_a_session_is_shown_alone_and_at_its_line(shown):
    text = shown(IN_A_SESSION.format("await sessao.list_tool()"))
    *_, cause, place = text.strip().splitlines()
    assert "AttributeError" in cause and "linha 6 da célula" in place
    assert "ExceptionGroup" not in text and "anyio" not in text and "contextlib" not in text


def test_the_courses_own_error_keeps_its_one_line(shown):
    assert shown(IN_A_SESSION.format('raise CourseError("Falta algo.")')).strip() == "Falta algo."


def test_several_errors_are_all_shown(shown):
    text = shown('raise ExceptionGroup("g", [ExceptionGroup("h", [KeyError(), OSError()])])')
    assert "| KeyError" in text and "| OSError" in text


def test_another_handler_is_left_in_place(shell):
    shell.set_custom_exc((KeyError,), lambda *_, **__: None)
    conferir(grader.__version__)
    assert shell.custom_exceptions == (KeyError,)
