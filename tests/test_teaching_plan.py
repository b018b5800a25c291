"""docs/plano.md adds up, and its settings are ones that `grader turma` takes."""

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
