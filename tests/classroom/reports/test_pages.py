import io
import re
import zipfile
from collections import Counter
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.reading.students import Student
from grader.classroom.reports import pages
from grader.classroom.reports.contents import GradedClass, render
from grader.classroom.reports.stored import Stored
from grader.classroom.reports.summary import summarise
from grader.course import COURSE
from grader.engine.result import Criterion, Result
from tests.classroom.graded import attributed, file, moodle
from tests.classroom.making import INTEREST, RIGHT, WRONG, read_csv

ROSTER = [Student(name, "moodle", str(at)) for at, name in enumerate(["Ana", "Bia", "Caio", "Eva"])]


def missing(letters, who=""):
    criteria = [Criterion(c, c not in letters, f"Causa de {c}{who}\nLinha 3") for c in "ABCD"]
    wrong = Result(INTEREST, "incorreto", 1 - len(letters) / 4, [], criteria)
    return {INTEREST: wrong, "calculate": Result("calculate", "pendente", 0)}


def a_class():
    return attributed(
        [
            file(moodle("Ana", 0), results=missing("ABCD"), code=WRONG),
            file(moodle("Ana", 0, "b.ipynb"), 1, code=RIGHT),
            file(moodle("Bia", 1), results=missing("AD", " em Bia"), code=WRONG),
            file(moodle("Caio", 2), results=missing("BCD"), code=WRONG),
        ],
        ROSTER,
    )


def rendered(classroom):
    return render(GradedClass(classroom, COURSE), Stored()).files


def test_the_summary_counts_every_failure_of_the_files_that_count():
    (summary,) = summarise(a_class(), COURSE)
    assert [(gap.criterion, gap.students) for gap in summary.gaps][:2] == [("D", 2), ("A", 1)]
    assert summary.gaps[0].explanations == [
        ("Causa de D em Bia", ["Bia"]),
        ("Causa de D", ["Caio"]),
    ]
    assert [each.student.name for each in summary.needing_help] == ["Caio", "Bia"]
    assert summary.absent == ["Eva"]
    same = [(each.published, each.students) for each in summary.exercises[0].same_answers]
    assert same == [(True, ["Ana"]), (False, ["Bia", "Caio"])]


def test_the_figures_can_be_worked_out_from_the_table():
    (summary,) = summarise(a_class(), COURSE)
    rows = read_csv(rendered(a_class())["notas.csv"], ";")
    counted = [row for row in rows if row["conta"] == "sim"]
    assert fmean(float(row["nota"].replace(",", ".")) for row in counted) == summary.mean
    missed = Counter(c for row in counted for c in row["nao_atendidos"].split(" | ") if c)
    assert missed == {f"{gap.exercise}: {gap.criterion}": gap.students for gap in summary.gaps}
    assert [row["pendentes"] for row in counted] == ["", "calculate", "calculate"]
    assert [row["aluno"] for row in rows if row["situacao"] == "sem_entrega"] == ["Eva"]


def test_a_feedback_page_accounts_for_every_point():
    files = rendered(a_class())
    page = files["devolutivas/aula-02-caio-2.html"].decode()
    assert re.findall(r'"loss">−([\d,]+)', page) == ["1,25", "1,25", "1,25", "5,00"]
    assert ">1,25</span> de 10" in page and all(f"Causa de {c}" in page for c in "BCD")
    assert "Vale outro arquivo" not in page
    assert "com nota 10,00: Ana_0" in files["devolutivas/aula-02-ana-0.html"].decode()


def test_rounded_points_still_add_up():
    results = missing("ABCD") | dict.fromkeys("xy", Result("x", "correto", 1))
    page = pages.feedback(file("a.ipynb", results=results), None, COURSE).decode()
    assert re.findall(r'"loss">−([\d,]+)', page) == ["0,62", "0,62", "0,63", "0,63", "2,50"]


def test_no_grade_is_shown_for_a_withheld_submission():
    files = rendered(attributed([file("Ana.ipynb", 0.5, situation="retida", notices=["É 3.14."])]))
    assert "Sem nota" in files["devolutivas/aula-02-ana.html"].decode()
    assert "É 3.14." in files["relatorio.html"].decode().partition('id="decidir"')[2]
    (row,) = read_csv(files["notas.csv"], ";")
    assert (row["situacao"], row["nota"], row["conta"]) == ("retida", "", "não")


def test_a_fault_of_the_grader_is_left_out_of_the_grade():
    each = file("Ana.ipynb", 2 / 3, notices=["O corretor falhou."])
    each.results["calculate"] = Result("calculate", "erro_do_corretor", 0.0)
    assert each.grade == 6.67 and each.questions


@pytest.mark.parametrize(
    ("label", "signed", "sent"),
    [("Ana Sá", "", True), ("Equipe 2", "", False), ("Os Feras", "Ana Sá e Bia Luz", False)],
)
def test_without_the_sheet_a_groups_page_is_not_sent_to_a_number(label, signed, sent):
    files = rendered(attributed([file(moodle(label, 1), 1, signed)]))
    assert ("devolutivas_moodle.zip" in files) == sent
    assert (b"fora do zip" in files["relatorio.html"]) != sent
    if sent:
        names = zipfile.ZipFile(io.BytesIO(files["devolutivas_moodle.zip"])).namelist()
        assert names == ["Ana Sá_1_assignsubmission_file_/feedback.html"]


def test_students_text_stays_text():
    text = '=1+1;"<script>x</script>/../..'
    result = Result(INTEREST, "incorreto", 0.5, [text], [Criterion(text, False, f"`{text}`")])
    fields = {"results": {INTEREST: result}, "failures": [text], "doubts": [text]}
    both = [
        file(f"={n}", 0.5, text, f"={n}", code=f"{WRONG}  # <script>", **fields) for n in (1, 2)
    ]
    files = rendered(attributed(both))
    html = [content for name, content in files.items() if name.endswith(".html")]
    assert len(html) == 3
    assert all(b"<script" not in page and b"&lt;script" in page for page in html)
    assert files["notas.csv"].startswith(b"\xef\xbb\xbf")
    row = read_csv(files["notas.csv"], ";")[0]
    assert row["aluno"] == f"'{text}" and not any(cell.startswith("=") for cell in row.values())


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.lists(st.text(max_size=6) | st.just("ANA") | st.just("ana 2"), max_size=6))
def test_page_names_are_safe_and_distinct(names):
    taken = ["devolutivas/aula-02-ana.html"]
    found = pages.page_names([file(name) for name in names], taken) + taken
    assert len(set(found)) == len(found)
    assert all(re.fullmatch(r"devolutivas/aula-[a-z0-9_-]+\.html", name) for name in found)


def test_a_criterion_that_was_met_but_waits_is_no_gap():
    criteria = [Criterion("Soma", False, "Errou."), Criterion("Sem eval", False, em_espera=True)]
    results = {INTEREST: Result(INTEREST, "incorreto", 0, [], criteria)}
    files = rendered(attributed([file("Ana.ipynb", results=results)]))
    assert read_csv(files["notas.csv"], ";")[0]["nao_atendidos"] == f"{INTEREST}: Soma"
    assert b"Sem eval" not in files["relatorio.html"]
    page = files["devolutivas/aula-02-ana.html"].decode()
    assert "−5,00</strong> Cumprido, mas ainda sem valer ponto: Sem eval" in page
