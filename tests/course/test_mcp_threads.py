"""The SDK runs a plain tool on a pool of threads that is older than the check."""

import dataclasses
import sys
import traceback

from grader.course import COURSE
from grader.engine import runner
from grader.notebooks.cells import run_source

NAME = "servidor_do_caixa"


def test_a_looping_tool_is_stopped_even_after_an_earlier_call():
    exercise, solution = COURSE.find_exercise(NAME)[1], COURSE.solution(NAME)
    assert runner.grade(exercise, solution.defined("antes"), None)
    *others, last = exercise.checks
    hasty = dataclasses.replace(exercise, checks=[*others, dataclasses.replace(last, seconds=0.3)])
    looping = solution.source.replace("return pago - preco", "while True: pass")
    result = runner.grade(hasty, run_source(looping, "célula")[NAME], None)
    assert "não terminou" in result.mensagens[0]
    frames = [f for top in sys._current_frames().values() for f, _ in traceback.walk_stack(top)]
    assert "calcular_troco" not in [frame.f_code.co_name for frame in frames]
