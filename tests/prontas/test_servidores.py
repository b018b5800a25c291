"""A server written in a cell, served from a real process."""

import asyncio

import pytest

from grader.errors import CourseError
from grader.notebooks.answers import published
from grader.notebooks.cells import run_source
from grader.prontas.servidores import programa_do_servidor, sessao_stdio


def test_the_learners_tool_answers_and_a_cells_error_stays_short():
    async def cell():
        async with sessao_stdio(published("11", "servidor_do_caixa")) as session:
            result = await session.call_tool("calcular_troco", {"preco": 37.5, "pago": 50})
            raise CourseError(result.content[0].text)

    with pytest.raises(CourseError, match=r"^12\.5$"):
        asyncio.run(cell())


def test_a_server_that_dies_shows_its_last_words():
    builder = run_source("def criar():\n    return preços\n", "célula")["criar"]

    async def cell():
        async with sessao_stdio(builder):
            pass

    with pytest.raises(CourseError, match="name 'preços' is not defined"):
        asyncio.run(cell())


def test_a_server_in_place_of_its_function_is_refused():
    with pytest.raises(CourseError, match="sem parênteses"):
        programa_do_servidor(published("11", "servidor_do_caixa")())
