import json
import os
import random
import re
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest

import grader
from grader.course.familias import families, family
from grader.course.familias._practice import Practice, fresh, named
from grader.errors import CourseError
from grader.progress import practice, store
from grader.progress.marks import Marks
from tests.answers import define
from tests.course.familias.grading import passes
from tests.environments import ROOT


@pytest.fixture(autouse=True)
def notebook(shell):
    shell.cells = []
    shell.set_next_input = shell.cells.append
    return shell


def answer(name):
    return define(name, named(name).variant.answer)


def history(family_id="faixas"):
    return practice.histories(store.current().load())[family_id]


def did(family_id, seed, days_ago, mark):
    day = date.today() - timedelta(days_ago)
    store.current().add(Marks({f"treino/{family_id}/{seed}/{day}": mark}))


def test_the_new_cell_is_also_shown_and_runs_alone(notebook):
    sheet = grader.treinar("02")
    assert notebook.cells == [sheet.codigo]
    assert sheet.codigo in sheet._repr_markdown_()
    assert "**Pronto quando**" in sheet._repr_markdown_()
    assert notebook.run_cell(sheet.codigo).result.status == "pendente"
    assert store.current().load() == Marks()


def test_each_call_gives_another_and_the_earlier_ones_stand(notebook):
    names = []
    for _ in range(5):
        random.seed(0)
        names.append(grader.treinar("faixas").nome)
    assert len(set(names)) == 5
    assert grader.verificar(names[0], answer(names[0])).status == "correto"
    assert named(names[0]).variant.statement in grader.treinar(names[0]).markdown
    assert len(notebook.cells) == 5


def test_the_name_is_enough_on_another_machine(tmp_path):
    name = grader.treinar("faixas").nome
    program = (
        f"from grader import *\nprint(dica({name!r}))\n{named(name).variant.answer}\n"
        f"print(verificar({name!r}, {name}).status)"
    )
    elsewhere = os.environ | {"GRADER_PASTA": str(tmp_path / "outra")}
    said = subprocess.check_output([sys.executable, "-c", program], text=True, env=elsewhere)
    assert said.startswith("Dica 1 de")
    assert said.endswith("correto\n")


@pytest.mark.parametrize("chosen", families(), ids=lambda each: each.id)
def test_every_family_survives_its_practice_name(chosen):
    new = fresh(chosen, ())
    assert named(new.variant.id) == new
    first = Practice.of(chosen, 1001).variant
    assert passes(first, first.answer)


def test_the_numbers_never_run_out():
    assert fresh(family("faixas"), range(10_000)).seed >= 10_000


def test_a_mistyped_digit_is_no_other_exercise():
    name = grader.treinar("faixas").nome
    for at in range(len(name) - 4, len(name)):
        for digit in set("0123456789") - {name[at]}:
            assert named(name[:at] + digit + name[at + 1 :]) is None


def test_an_answer_after_the_solution_is_not_ones_own():
    own, copied = grader.treinar("faixas").nome, grader.treinar("faixas").nome
    assert named(copied).variant.answer.strip() in repr(grader.solucao(copied))
    grader.verificar(copied, answer(copied))
    assert history().stuck
    grader.verificar(own, answer(own))
    grader.solucao(own)
    assert (len(history().tried), history().solved) == (2, {named(own).seed})
    assert not history().stuck


def test_running_a_solved_cell_again_is_no_practice():
    did("faixas", 1, 9, 1)
    did("faixas", 1, 0, 1)
    assert history().last_day == date.today() - timedelta(9)


def test_the_choice_follows_the_need_and_says_why():
    assert "não achei" in grader.treinar().markdown
    store.current().add(Marks({"count_text": 1}))
    assert "Aula 02" in (said := grader.treinar().markdown)
    assert "ainda não o treinou" in said
    store.current().add(Marks({"web_search": 0.5}))
    assert "`web_search`, dessa aula" in grader.treinar().markdown
    did("faixas", 1, 1, 0.5)
    assert family("faixas").skill in (said := grader.treinar().markdown)
    assert "ontem, ficou sem um acerto" in said
    for each in families():
        if each.lesson <= "03":
            did(each.id, 2, 1, 1)
            did(each.id, 3, 1 if each.id != "faixas" else 30, 1 if each.id != "faixas" else 0)
    assert family("faixas").skill in (said := grader.treinar().markdown)
    assert "1 acerto nele, e treinou ontem" in said


@pytest.mark.parametrize("wanted", [2, "2", "02", " Aula 02"])
def test_a_lesson_may_be_written_in_several_ways(wanted):
    assert named(grader.treinar(wanted).nome).family.lesson == "02"


@pytest.mark.parametrize("wanted", ["00", "99", "", "count_text", True, [], "x" * 10_000, "a_1234"])
def test_anything_else_gets_the_list_of_lessons(wanted, notebook):
    with pytest.raises(CourseError, match=r"^.{,120}Há treino para as aulas 02"):
        grader.treinar(wanted)
    assert notebook.cells == []


def test_practice_is_shown_apart_and_stored_in_format_1(tmp_path):
    lessons_only = repr(grader.progresso())
    did("faixas", 1, 0, 1)
    did("faixas", 2, 0, 0.5)
    did("de_outra_versao", 3, 0, 0.5)
    store.current().add(Marks({"treino/faixas/4/2027-99-99": 1}))
    practised = "Treino de regras com faixas (aula 02): tentados 2, resolvidos 1"
    assert repr(grader.progresso()) == f"{lessons_only}\n{practised}"
    stored = json.loads(Path(os.environ["GRADER_PASTA"], "progresso.json").read_bytes())
    assert (stored["formato"], set(stored)) == (1, {"formato", "exercicios", "perguntas"})
    said = repr(grader.exportar_progresso(str(tmp_path / "meu.json")))
    assert "concluídos: 0. Perguntas acertadas: 0. Treinos resolvidos: 1." in said


def test_the_manuals_example_of_a_name_is_a_real_one():
    manual = (ROOT / "docs/alunos.md").read_text(encoding="utf-8")
    *_, earlier = re.findall(r'treinar\("(.+?)"\)', manual)
    assert grader.treinar(earlier).nome == earlier
