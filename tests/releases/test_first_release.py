"""Today's course opens what release 0.1.0 stored, and grades the lessons that it handed out."""

import json
import re

import pytest
from typer.testing import CliRunner

from grader import importar_progresso, progresso, settings
from grader.cli import app
from grader.notebooks.files import folder
from grader.notebooks.handout import METADATA_KEY, read_handout
from grader.notebooks.workspace import deliver
from grader.progress import store
from tests.classroom.making import corrigir, needs_linux, read_csv
from tests.classroom.term.terms import put
from tests.releases import first_release

NUMBERS = [f"{number:02}" for number in range(14)]
# It is written for MCP's SDK 1, and tests/classroom/test_obstacles.py has what becomes of it.
WITHHELD = "11"
GRADED = [number for number in NUMBERS if number != WITHHELD]


def part(name):
    files = first_release().items()
    return {path.partition("/")[2]: data for path, data in files if path.startswith(f"{name}/")}


def notebook(edition, number):
    (content,) = (data for name, data in part(edition).items() if name.startswith(number))
    return content


def exercises(number):
    """By the notebook's own cells, and not by its record."""
    cells = json.loads(notebook("aulas", number))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return re.findall(r'^verificar\("(\w+)", \1\)$', code, re.MULTILINE)


@pytest.fixture
def data(nothing_chosen):
    put(settings.data_folder(), part("dados"))
    return settings.data_folder()


def test_its_progress_is_kept_and_still_counts(data):
    stored = json.loads(part("dados")["progresso.json"])
    assert {"formato": 1, **vars(store.current().load())} == stored
    shown = str(progresso())
    assert re.findall(r"✓ (\d\d) · ", shown) == [n for n in GRADED if n != "13"]
    assert re.findall(r"◐ (\d\d) · ", shown) == [WITHHELD, "13"]


def test_its_progress_can_be_imported(nothing_chosen, tmp_path):
    put(tmp_path, part("dados"))
    importar_progresso(str(tmp_path / "progresso.json"))
    assert store.current().load().exercicios == {e: 1 for n in NUMBERS for e in exercises(n)}


def test_its_choice_of_model_stands(data):
    chosen = settings.Choice("http://127.0.0.1:8000/v1", "modelo-x", "chave-falsa")
    assert settings.current_choice() == chosen


def test_its_lessons_are_renewed_unless_the_learner_worked_on_them(tmp_path):
    worked, mine = "02_primeira_ferramenta.ipynb", notebook("solucoes", "02")
    put(tmp_path, part("aulas") | {worked: mine})
    assert deliver(tmp_path).troubles == []
    today = {path.name: path.read_bytes() for path in folder("lessons").glob("*.ipynb")}
    expected = today | {worked: mine, "02_primeira_ferramenta_nova.ipynb": today[worked]}
    assert {path.name: path.read_bytes() for path in tmp_path.glob("*.ipynb")} == expected


def test_whoever_worked_on_its_lesson_11_is_told_on_every_start_where_to_go_on(tmp_path):
    def said():
        return CliRunner().invoke(app, ["iniciar", str(tmp_path)]).output

    put(tmp_path, part("aulas") | {"11_mcp.ipynb": notebook("solucoes", WITHHELD)})
    for _ in range(2):
        (warning,) = re.findall("Atenção: .*", said())
        assert re.search(
            "11_mcp.ipynb não roda mais.*SDK 1.*Continue em 11_mcp_nova.ipynb", warning
        )
    (tmp_path / "11_mcp_nova.ipynb").unlink()
    assert "Renomeie-o" in said()
    (tmp_path / "11_mcp.ipynb").rename(tmp_path / "antiga.ipynb")
    assert "Atenção" not in said() and (tmp_path / "11_mcp.ipynb").exists()


@pytest.mark.parametrize("number", NUMBERS)
def test_its_handout_record_is_read_in_both_places(number):
    content = json.loads(notebook("aulas", number))
    for text in (content["metadata"][METADATA_KEY], "".join(content["cells"][1]["source"])):
        handout = read_handout(text)
        assert (handout.lesson, list(handout.exercises)) == (number, exercises(number))


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    """Its own results, with those of all its lessons added by today's `corrigir`."""
    root = tmp_path_factory.mktemp("turma")
    put(root / "correcao", part("correcao"))
    sent = {f"{e}{n}.ipynb": notebook(e, n) for e in ("aulas", "solucoes") for n in GRADED}
    put(root / "entregas", sent)
    corrigir(root / "entregas", root / "correcao")
    return root / "correcao"


def entries(grades):
    return {entry["arquivo"]: entry for entry in json.loads(grades)["entregas"]}


@needs_linux
@pytest.mark.parametrize("number", GRADED)
@pytest.mark.parametrize(
    ("edition", "status", "grade"), [("solucoes", "correto", 10), ("aulas", "pendente", 0)]
)
def test_its_lessons_are_graded_on_the_exercises_they_had(output, number, edition, status, grade):
    entry = entries((output / "notas.json").read_bytes())[f"{edition}{number}.ipynb"]
    statuses = {name: result["status"] for name, result in entry["exercicios"].items()}
    assert statuses == dict.fromkeys(exercises(number), status)
    assert (entry["aula"], entry["situacao"], entry["nota"]) == (number, "corrigida", grade)
    assert entry["celulas_com_erro"] == entry["avisos"] == []


@needs_linux
def test_its_grades_and_feedback_outlast_a_new_run(output):
    before, now = (
        entries(part("correcao")["notas.json"]),
        entries((output / "notas.json").read_bytes()),
    )
    for name, entry in before.items():
        for key in ("aluno", "id", "aula", "situacao", "nota", "devolutiva"):
            assert now[name][key] == entry[key]
        assert (output / entry["devolutiva"]).read_bytes() == part("correcao")[entry["devolutiva"]]
    rows = read_csv((output / "notas.csv").read_bytes(), ";")
    counted = {(row["aluno"], row["nota"]) for row in rows if row["conta"] == "sim"}
    assert {("Ana Souza", "10,00"), ("Bia Luz", "0,00")} <= counted
