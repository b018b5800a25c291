"""docs/plano.md adds up, `grader turma` takes its settings, and the glossary fits the lessons."""

import re

import pytest

from grader.classroom.term.policy import read_policy
from grader.course import COURSE
from tests.environments import ROOT

PLAN = (ROOT / "docs" / "plano.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("hours", [60, 20])
def test_a_schedule_has_its_hours(hours):
    schedule = PLAN.split(f"## Cronograma de {hours} horas")[1].split("\n## ")[0]
    assert sum(map(int, re.findall(r"^\|[^|]+\| (\d+) \|", schedule, re.MULTILINE))) == hours


def test_every_lesson_has_its_advice():
    assert set(COURSE.lesson_numbers()) <= set(re.findall(r"^\| (\d\d) \| \D", PLAN, re.MULTILINE))


@pytest.mark.parametrize(
    ("block", "lessons", "shares"),
    [
        (0, 18, {"00": 0, "01": 0, "13": 10, "prova1": 20, "prova2": 20, "projeto": 20}),
        (1, 8, {"00": 0, "13": 20, "prova1": 40}),
    ],
)
def test_the_weights_give_the_shares_in_its_table(tmp_path, block, lessons, shares):
    path = tmp_path / "turma.toml"
    path.write_text(re.findall(r"```toml\n(.*?)```", PLAN, re.DOTALL)[block], encoding="utf-8")
    weights = {name: rule.weight for name, rule in read_policy(path).rules.items()}
    total = lessons + sum(weights.values())
    assert {name: 100 * weight / total for name, weight in weights.items()} == shares


def test_the_glossary_sends_each_term_to_a_lesson_that_uses_it():
    glossary = (ROOT / "docs" / "glossario.md").read_text(encoding="utf-8")
    # The lessons show these two by their names in code.
    in_code = {"Chamada de ferramenta": "tool_calls", "Streaming": "stream"}
    for entry in glossary.split("\n## ")[1:]:
        term, numbers = entry.split("\n")[0], re.findall(r"\(Aula\s(\d\d)", entry)
        assert numbers, term
        for number in numbers:
            lesson = COURSE.notebook(number).read_text(encoding="utf-8")
            assert in_code.get(term, term).lower() in lesson.lower(), (term, number)
