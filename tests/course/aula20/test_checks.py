"""What the checks of a service must not leave behind, or hang on."""

import threading
from dataclasses import replace

import httpx
import pytest
from fastapi import FastAPI

from grader.course import COURSE
from grader.engine.runner import grade
from grader.errors import CourseError
from grader.prontas.hospedagem import banco_novo, cracha, no_ar
from tests.answers import define, editor, graded


def test_a_stream_left_halfway_leaves_no_thread_to_keep_python_from_exiting():
    source = editor("eventos_da_resposta")('{"tipo": "texto", "texto": pedaco.text}', "pedaco")
    before = set(threading.enumerate())
    assert graded("eventos_da_resposta", source).status == "incorreto"
    assert [each for each in set(threading.enumerate()) - before if not each.daemon] == []


def test_a_route_that_never_ends_is_stopped():
    source = editor("rota_de_conversa")(
        "        nome =", "        while True: pass\n        nome ="
    )
    exercise = COURSE.lesson("20").exercises[1]
    hurried = replace(exercise, checks=[replace(exercise.checks[1], seconds=0.1)])
    result = grade(hurried, define(exercise.id, source), None)
    assert "não terminou" in result.mensagens[0]


def test_a_badge_for_a_mistyped_name_is_refused():
    with pytest.raises(CourseError, match=r"'Ana'.*ana, beto, carla"):
        cracha(banco_novo(), "Ana")


def test_a_routes_exception_reaches_the_notebook_and_the_server_stops():
    app = FastAPI()
    app.get("/")(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError), no_ar(app) as http:
        status = http.get("/").status_code
    assert status == 500
    with pytest.raises(httpx.ConnectError):
        httpx.get(http.base_url, trust_env=False)
