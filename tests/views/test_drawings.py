"""The cycle and the architecture of lesson 04."""

import re

from grader import arquitetura, ciclo
from grader.views.cycle import STEPS


def step_shown(cycle):
    return int(re.search(r"Passo (\d) de 6", cycle.explanation.value)[1])


def test_the_buttons_walk_the_cycle_and_wrap_around():
    cycle = ciclo()
    walked = []
    for _ in range(7):
        walked.append((step_shown(cycle), cycle.forward.description))
        cycle.forward.click()
    assert walked == [*((n, "Próximo") for n in range(1, 6)), (6, "Recomeçar"), (1, "Próximo")]
    cycle.back.click()
    cycle.back.click()
    assert step_shown(cycle) == 6


def test_a_number_jumps_to_its_step_and_marks_only_its_arrow():
    cycle = ciclo()
    for number, button in enumerate(cycle.numbers, 1):
        button.click()
        assert step_shown(cycle) == number
        assert re.findall(r'current="step".*?>(\d)\. ', cycle.drawing.value) == [str(number)]
        assert cycle.drawing.value.count("dashed") == 6 - number


def test_two_cycles_keep_their_own_place():
    first, second = ciclo(), ciclo()
    first.forward.click()
    assert (step_shown(first), step_shown(second)) == (2, 1)


def test_every_step_is_readable_without_widgets():
    bundle = ciclo()._repr_mimebundle_()
    assert bundle["text/html"].count("<details") == len(STEPS)
    for step in STEPS:
        assert step.story in bundle["text/plain"] and step.story in bundle["text/html"]


def test_no_arrow_skips_the_program():
    assert all("Seu programa" in (step.sender, step.receiver) for step in STEPS)


def test_the_drawings_survive_an_untrusted_notebook():
    for html in (arquitetura()._repr_html_(), ciclo()._repr_mimebundle_()["text/html"]):
        assert not re.search(r"<(style|script|svg|img)", html)
        assert html.index("Modelo") < html.index("Seu programa")
