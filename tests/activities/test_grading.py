import shutil

import pytest

from grader.activities import open_collection
from grader.classroom.visible import visible_paths
from grader.errors import CourseError
from grader.notebooks.handout import Handout
from tests.activities.making import (
    ANSWER,
    DECLARATION,
    EXAMPLE,
    HIDDEN,
    edited,
    grader,
    sources,
    write,
)
from tests.classroom.making import cells, corrigir, needs_linux, notebook, write_zip
from tests.classroom.term.terms import put, turma

pytestmark = needs_linux
STARTER = "def calcular_frete(quilos):\n    ..."
RIGHT = (
    '@tool\ndef calcular_frete(quilos: float):\n    "Frete."\n    return min(60, 12 + 3 * quilos)'
)
UNCAPPED = RIGHT.replace("min(60, ", "(")
AGENT = (
    "def atender(llm, ferramentas, pergunta):\n    ...",
    "def atender(m, f, p):\n"
    "    return create_agent(m, f).invoke({'messages': p})['messages'][-1].text",
)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lista")
    source = shutil.copy(EXAMPLE, folder / "lista1.ipynb")
    grader("distribuir", source, "--saida", folder / "alunos")
    copy = folder / "alunos" / "lista1.ipynb"
    declarations = [(each, "") for each in sources(copy) if each.startswith("# corretor")]
    shorter = str(Handout("lista1", ["atender"], own=True))
    files = {
        "right": edited(copy, (STARTER, RIGHT), AGENT),
        "blank": edited(copy),
        "uncapped": edited(copy, (STARTER, UNCAPPED), AGENT),
        "checks deleted": edited(copy, *declarations, (STARTER, RIGHT), AGENT),
        "checks edited": edited(
            copy, (STARTER, RIGHT.replace("60", "0")), ("}, 18)", "}, 0)"), ("13.5", "0"), AGENT
        ),
        "record edited": edited(copy, AGENT, grader=shorter),
        "opens the key": edited(copy, (STARTER, f"open({str(source)!r})\n{STARTER}")),
        "reaches": edited(copy, (STARTER, f"import grader.engine.runner\n{RIGHT}"), AGENT),
        "a lesson": notebook(cells("00")),
        "the teacher's": edited(source),
    }
    named = {f"{name}.ipynb": content for name, content in files.items()}
    archive = write_zip(folder / "entregas.zip", named)
    report = corrigir(archive, folder / "notas", "--atividade", source)
    return {each["arquivo"].removesuffix(".ipynb"): each for each in report["entregas"]}


def test_the_teachers_checks_decide_whatever_the_submission_declares(graded):
    assert {name: each["nota"] for name, each in graded.items()} == {
        "right": 10,
        "blank": 0,
        "uncapped": 8.33,
        "checks deleted": 10,
        "checks edited": 5,
        "record edited": 5,
        "opens the key": 0,
        "reaches": 10,
        "a lesson": None,
        "the teacher's": 10,
    }


def test_the_feedback_explains_the_hidden_check(graded):
    assert "Respeita o teto (oculto)" in str(graded["uncapped"])
    assert "quilos=47.5" in str(graded["uncapped"])


def test_only_who_reaches_into_the_grader_is_pointed_out(graded):
    assert [name for name, each in graded.items() if "por dentro" in str(each)] == ["reaches"]


def test_the_teachers_own_notebook_is_pointed_out(graded):
    assert [name for name, each in graded.items() if "ocultos" in str(each["decidir"])] == [
        "the teacher's"
    ]


def test_a_submission_does_not_see_the_teachers_notebook(graded):
    assert any(word in str(graded["opens the key"]) for word in ("NotFound", "PermissionError"))


def test_no_path_to_the_notebook_is_shown(tmp_path):
    path = write(tmp_path / "lista.ipynb", DECLARATION, ANSWER, HIDDEN)
    assert not any(map(path.is_relative_to, visible_paths(open_collection(path))))


def test_a_key_that_fails_only_in_the_grading_costs_nobody(tmp_path, monkeypatch):
    monkeypatch.setenv("FATOR", "2")
    answer = "import os\n" + ANSWER.replace("n + n + 0", "n * int(os.environ['FATOR'])")
    source = write(tmp_path / "lista.ipynb", DECLARATION, answer)
    submission = write(tmp_path / "ana.ipynb", answer)
    (entry,) = corrigir(submission, tmp_path / "notas", "--atividade", source)["entregas"]
    assert entry["situacao"] == "retida" and "gabarito" in str(entry)


def test_a_notebook_meets_the_card_that_its_student_saw(tmp_path):
    source = write(tmp_path / "lista.ipynb", DECLARATION, ANSWER, HIDDEN)
    peeks = 'def dobrar(n): return 4\nraise ValueError(verificar("dobrar", dobrar).status)'
    submission = write(tmp_path / "ana.ipynb", "from grader import verificar", peeks)
    (entry,) = corrigir(submission, tmp_path / "notas", "--atividade", source)["entregas"]
    assert entry["nota"] == 5 and "ValueError: correto" in entry["celulas_com_erro"][0]


def test_a_data_file_made_by_a_cell_serves_the_answer_and_the_checks(tmp_path, monkeypatch):
    helper = "from pathlib import Path\n\ndef fator():\n    return int(Path('f.txt').read_text())"
    given = ["%%writefile f.txt\n2", helper, DECLARATION.replace("}, 4)", "}, 2 * fator())")]
    answer = ANSWER.replace("n + n + 0", "n * fator()")
    write(tmp_path / "lista.ipynb", *given, answer, HIDDEN)
    files = {
        "f.txt": "o da professora",
        "alunos.csv": "nome;matricula\nAna Souza;1",
        "turma.toml": 'atividades.lista.fonte = "lista.ipynb"',
        "entregas/lista/Ana Souza.ipynb": notebook([*given, answer]),
    }
    monkeypatch.chdir(put(tmp_path, files))
    assert turma(tmp_path) == {"1": ({"lista": 10}, 10)}
    assert (tmp_path / "f.txt").read_text() == "o da professora"


CHAIN = """# corretor
from grader.checking import Case, Exercise, criterion, returns

Exercise("custo", "Custo", "def custo(n): ...", [
    returns("Preço", Case({"n": 1}, Conta(0.002, Plano.BASICO))),
    criterion("Plano")(lambda custo: custo(9).plano.name == "BASICO"),
])"""
KINDS = """from dataclasses import dataclass
from enum import Enum
Plano = Enum("Plano", "BASICO PRO")
@dataclass
class Conta:
    valor: float
    plano: Plano"""


def test_an_exercise_built_on_another_with_classes_and_small_numbers(tmp_path):
    cost = 'def custo(n):\n    return Conta(dobrar(n) / 1000, Plano(1))\nverificar("custo", custo)'
    oracle = HIDDEN.replace("dobrar", "custo").replace("1836546", "custo(918273)")
    given = ["from grader import verificar", KINDS, DECLARATION, ANSWER, CHAIN]
    source = write(tmp_path / "lista.ipynb", *given, cost, oracle)
    answers = {"a": cost, "b": cost.replace("dobrar(n)", "0"), "c": cost.replace("(1)", "(2)")}
    put(tmp_path / "e", {f"{n}.ipynb": notebook([*given, each]) for n, each in answers.items()})
    report = corrigir(tmp_path / "e", tmp_path / "notas", "--atividade", source)
    assert [each["nota"] for each in report["entregas"]] == [10, 6.67, 5]


def test_two_activities_of_one_name_never_share_their_results(tmp_path):
    source, answer = tmp_path / "lista.ipynb", write(tmp_path / "ana.ipynb", ANSWER)
    arguments = answer, tmp_path / "notas", "--atividade", source
    write(source, DECLARATION, ANSWER)
    corrigir(write(tmp_path / "bia.ipynb", ANSWER), *arguments[1:])
    write(source, DECLARATION, ANSWER, HIDDEN)
    stale = ["mudar a atividade" in str(each) for each in corrigir(*arguments)["entregas"]]
    assert stale == [False, True]
    write(source, *(each.replace("dobrar", "outra") for each in (DECLARATION, ANSWER)))
    with pytest.raises(CourseError, match="outra atividade chamada lista"):
        corrigir(*arguments)
