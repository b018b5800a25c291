"""Runs into the same folder, one after another."""

import json

import pytest

from grader.classroom.reading.sheet import read_sheet
from grader.classroom.reports.contents import GradedClass
from grader.classroom.reports.folder import Folder
from grader.course import COURSE
from tests.classroom.graded import attributed, file, grades, moodle
from tests.classroom.making import read_csv, write_csv

ANA, BIA = "Ana Souza", "Bia Lima"


@pytest.fixture
def run(tmp_path):
    def write(*files, names=(ANA, BIA)):
        header = ["Identificador", "Nome completo", "Nota", "Nota máxima"]
        rows = [[f"Participante {at}", name, "", "10,00"] for at, name in enumerate(names, 1)]
        sheet = read_sheet(write_csv(tmp_path / "m.csv", [header, *rows]), "") if names else None
        classroom = attributed(list(files), sheet and sheet.students)
        return Folder(tmp_path / "out", []).write(GradedClass(classroom, COURSE, sheet))

    return write


def text(written, name):
    return (written.folder / name).read_text(encoding="utf-8")


def falls(written):
    return [each for each in written.remarks if each.startswith("Atenção")]


@pytest.mark.parametrize("path", [f"{ANA}.ipynb", f"{ANA} v2.ipynb"])
@pytest.mark.parametrize("marks", [(0.9, 0.5), (0.5, 0.9)])
@pytest.mark.parametrize("names", [(ANA, BIA), ()], ids=["sheet", "no sheet at first"])
def test_the_best_attempt_counts_whenever_it_came(run, path, marks, names):
    run(file(f"{ANA}.ipynb", marks[0], ANA), names=names)
    for _ in range(2):
        written = run(file(path, marks[1], ANA))
        assert grades(written.classroom) == [(ANA, 9)] and not falls(written)
        assert [s.notices for s in written.classroom.submissions] == [
            ["Reenvio: são 2 entregas."]
        ] * 2
    filled = read_csv((written.folder / "planilha_preenchida.csv").read_bytes())
    assert [row["Nota"] for row in filled] == ["9,00", ""]
    entries = json.loads(text(written, "notas.json"))["entregas"]
    assert all(("Vale outro" in text(written, e["devolutiva"])) != e["conta"] for e in entries)


@pytest.mark.parametrize(
    ("later", "said"),
    [
        (file(f"{ANA}.ipynb", 0.5, digest="same"), "agora tem 5,00"),
        (file(f"{ANA}.ipynb", 0.9, BIA, digest="same"), "ficou sem nota"),
        (file(f"{ANA} v2.ipynb", None, situation="retida"), "ficou sem nota"),
    ],
)
def test_a_grade_that_falls_is_told(run, later, said):
    run(file(f"{ANA}.ipynb", 0.9, digest="same"))
    written = run(later)
    (fall,) = falls(written)
    assert ANA in fall and "tinha 9,00" in fall and said in fall
    assert fall in text(written, "relatorio.html")


def test_two_signatures_are_no_resubmission_across_runs_either(run):
    names = ["Maria Silva Santos"]
    run(file("a.ipynb", 0.5, "Maria Silva"), names=names)
    written = run(file("b.ipynb", 1, "Maria Santos"), names=names)
    assert not grades(written.classroom) and not written.classroom.absences and falls(written)


def test_notices_and_absences_are_those_of_all_the_results(run):
    run(file(moodle(ANA, 1)))
    wrong = file(moodle(ANA, 1, "b.ipynb"), None, situation="outra_aula", other_lesson="01")
    written = run(wrong, file(moodle(BIA, 2), 0.5))
    assert grades(written.classroom) == [(ANA, 10), (BIA, 5)] and not written.classroom.absences
    first = text(written, "relatorio.html")
    for page in (first, text(run(file("Caio.ipynb"), names=()), "relatorio.html")):
        assert "Só entregou" not in page and "<p>Ninguém.</p>" in page


def test_a_partner_is_not_absent_after_a_later_run(run):
    run(file(moodle(ANA, 1), 1, f"{ANA} e {BIA}"))
    written = run(file(moodle(ANA, 1, "b.ipynb"), 0.5))
    assert not written.classroom.absences and "cita também" in text(written, "relatorio.html")
    assert "cita também" not in text(run(file(moodle(BIA, 2))), "relatorio.html")


def test_namesakes_are_told_apart(run):
    page = text(run(file(moodle(ANA, 2), 0.1), names=(ANA, ANA, BIA)), "relatorio.html")
    needing, _, absent = page.partition("Quem precisa de ajuda")[2].partition("Quem não entregou")
    assert f"{ANA} (nº 2)" in needing and f"2 alunos: {ANA} (nº 1), {BIA}." in absent
