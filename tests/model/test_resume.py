"""Cells that are cut short, in a real IPython shell."""

import pytest

from grader import settings
from grader.model.refusals import LiveError
from tests.model.hosted import free_tier

CELL = "respostas = [llm.invoke(pergunta) for pergunta in perguntas]"


@pytest.fixture
def lesson(shell, live_service, clock):
    free_tier(live_service, clock, a_day=3)
    shell.run_cell("from grader import conectar\nllm = conectar()\nperguntas = list('aabac')")
    assert isinstance(shell.run_cell(CELL).error_in_exec, LiveError)
    live_service.a_day = 100
    return shell


def asked_by(cell, shell, service):
    before = len(service.answered)
    shell.run_cell(cell).raise_error()
    return len(service.answered) - before


def test_the_cell_goes_on_says_so_and_then_starts_afresh(lesson, live_service, capsys):
    assert asked_by(CELL, lesson, live_service) == 2
    replies = lesson.user_ns["respostas"]
    assert [reply.content for reply in replies[:3]] == ["Resposta 1", "Resposta 2", "Resposta 3"]
    assert len({reply.content for reply in replies}) == 5
    reused = ["reaproveitada" in reply.response_metadata["model_name"] for reply in replies]
    assert reused == [True, True, True, False, False]
    assert capsys.readouterr().out.count("Reaproveito as respostas") == 1
    assert asked_by(CELL, lesson, live_service) == 5
    assert list(settings.data_folder().glob("retomadas/*")) == []


def test_progress_adds_up_over_several_cuts(lesson, live_service):
    live_service.a_day = 4
    assert not lesson.run_cell(CELL).success
    live_service.a_day = 100
    assert asked_by(CELL, lesson, live_service) == 1


def test_another_cell_asks_again_and_takes_nothing_away(lesson, live_service):
    assert asked_by("llm.invoke('a')", lesson, live_service) == 1
    assert asked_by(CELL, lesson, live_service) == 2


@pytest.mark.parametrize(
    "change",
    [
        "perguntas = list('vwxyz')",
        "llm = llm.bind(temperature=1)",
        "import os; os.environ['GRADER_MODELO'] = 'outro'",
    ],
)
def test_another_question_or_model_gets_no_old_reply(change, lesson, live_service):
    lesson.run_cell(change)
    assert asked_by(CELL, lesson, live_service) == 5


def test_the_learners_own_error_keeps_nothing(lesson, live_service):
    cell = "llm.invoke('z'); 1 / zero"
    lesson.run_cell(cell)
    lesson.run_cell("zero = 1")
    assert asked_by(cell, lesson, live_service) == 1


@pytest.mark.parametrize("text", ["{", '{"formato": 2, "respostas": []}', '{"formato": 1}'])
def test_a_file_that_cannot_be_read_means_asking_again(text, lesson, live_service):
    (stored,) = settings.data_folder().glob("retomadas/*")
    stored.write_text(text, encoding="utf-8")
    assert asked_by(CELL, lesson, live_service) == 5
