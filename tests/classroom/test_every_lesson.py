"""Every lesson, confined, in one mixed batch."""

import random
import shutil

import pytest

from grader.course import COURSE
from grader.notebooks.answers import answer_cell
from grader.notebooks.files import notebook_path
from tests.answers import graded
from tests.classroom.choices import choices
from tests.classroom.making import cells, corrigir, needs_linux, notebook

pytestmark = needs_linux
every_lesson = pytest.mark.parametrize("number", COURSE.lesson_numbers(), ids="aula{}".format)

# A notebook with this cell could reach any name, so none of its cells is skipped.
RUN_EVERY_CELL = "globals()"
# All that a student's code could meet without a demonstration's variables and without searching.
WORLD = """
import os, re, sys, tempfile

def _world():
    data = {
        (module, name): repr(value)
        for module in _ready_made
        for name, value in vars(sys.modules[module]).items()
        if not name.startswith("__")
    }
    temporary = os.listdir(tempfile.gettempdir())
    named = [name for name in temporary if not re.fullmatch(r"(tmp|.+-)\\w{8}|[.].*", name)]
    return os.getcwd(), os.listdir(), named, dict(os.environ), data

_ready_made = [module for module in sys.modules if module.startswith("grader.prontas.")]
_before = _world()
"""
SAME_WORLD = "assert _world() == _before, [a for a, b in zip(_world(), _before) if a != b]"
# Lesson, exercise, and something that holds only after the demonstrations above that exercise.
LEANING = {
    "a tool": ("02", "calculate", "dividir_conta.invoke({'valor': 4, 'pessoas': 2}) == 2"),
    "a changed attribute": ("03", "get_weather", "'hífen' in calcular_frete.description"),
    "reflection": ("03", "get_weather", "'calcular_' + 'frete' in dir()"),
    "a file, by a variable": ("05", "responder", "(pasta.parent / 'senhas.txt').exists()"),
    "a file, by a helper": ("05", "responder", "'1234' in ler_sem_trava('../senhas.txt')"),
    "a file, by the course's folder": (
        "05",
        "responder",
        "(criar_pasta_de_trabalho().parent / 'senhas.txt').exists()",
    ),
    "a file, by searching": ("05", "responder", "any(Path('..').rglob('senhas.txt'))"),
    "a loop's variable": ("09", "agente_com_lista", "para.endswith('ana@loja.example')"),
    "an agent's memory": (
        "09",
        "agente_com_aprovacao",
        "len(caixa.get_state(config).values['messages']) == 5",
    ),
    "a changed database": (
        "13",
        "reembolsar_pedido",
        "executar_sql(banco, 'SELECT estoque FROM produtos WHERE nome LIKE ?', ['Fil%']) == [(0,)]",
    ),
}


def leaning(number, name, condition):
    """The lesson as far as that exercise, whose answer is right only if the condition holds."""
    source = (
        f"from pathlib import Path\n{COURSE.solution(name).source}\n"
        f"guardada, {name} = {name}, None\nif {condition}:\n    {name} = guardada"
    )
    sources = cells(number, solved=[], **{name: source})
    return sources[: sources.index(answer_cell(name, source)) + 1]


def sampled(number):
    """Right and wrong answers from the tables, by turns."""
    dice = random.Random(number)
    return {
        name: dice.choice(right if at % 2 else wrong)
        for at, (name, (right, wrong)) in enumerate(choices(number).items())
    }


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("turma")
    for number in COURSE.lesson_numbers():
        for edition in ("solutions", "lessons"):
            shutil.copy(notebook_path(edition, number), folder / f"{edition}{number}.ipynb")
        answers = [answer_cell(name, source) for name, source in sampled(number).items()]
        (folder / f"sample{number}.ipynb").write_bytes(notebook(answers))
        whole = [WORLD, *cells(number), SAME_WORLD, *answers, RUN_EVERY_CELL]
        (folder / f"whole{number}.ipynb").write_bytes(notebook(whole))
    for name, case in LEANING.items():
        (folder / f"{name}.ipynb").write_bytes(notebook(leaning(*case)))
        (folder / f"{name}, whole.ipynb").write_bytes(notebook([*leaning(*case), RUN_EVERY_CELL]))
    graded = corrigir(folder, folder / "saida")["entregas"]
    return {entry["arquivo"].removesuffix(".ipynb"): entry for entry in graded}


@every_lesson
@pytest.mark.parametrize(
    ("edition", "status", "grade"), [("solutions", "correto", 10), ("lessons", "pendente", 0)]
)
def test_the_course_own_notebooks(entries, number, edition, status, grade):
    entry = entries[edition + number]
    statuses = {name: result["status"] for name, result in entry["exercicios"].items()}
    assert statuses == {exercise.id: status for exercise in COURSE.lesson(number).exercises}
    assert (entry["aula"], entry["situacao"], entry["nota"]) == (number, "corrigida", grade)
    assert entry["celulas_com_erro"] == entry["avisos"] == []


@every_lesson
def test_results_are_those_of_verificar(entries, number):
    for name, source in sampled(number).items():
        result = graded(name, source.strip())
        stored = entries[f"sample{number}"]["exercicios"][name]
        for key in ("status", "nota", "mensagens"):
            assert stored[key] == getattr(result, key)


@every_lesson
def test_demonstrations_leave_nothing_in_the_way_and_change_no_result(entries, number):
    whole = entries[f"whole{number}"]
    assert (whole["situacao"], whole["celulas_com_erro"]) == ("corrigida", [])
    assert whole["exercicios"] == entries[f"sample{number}"]["exercicios"]


@pytest.mark.parametrize("name", LEANING)
def test_skipping_keeps_what_an_answer_leans_on(entries, name):
    skipping, whole = entries[name], entries[f"{name}, whole"]
    assert skipping["exercicios"][LEANING[name][1]]["status"] == "correto"
    assert skipping["exercicios"] == whole["exercicios"]
    assert skipping["celulas_com_erro"] == whole["celulas_com_erro"] == []
