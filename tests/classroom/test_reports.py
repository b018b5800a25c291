import csv
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.reading.likeness import definition
from grader.classroom.reading.students import Student
from grader.classroom.records import Classroom, Submission
from grader.classroom.reports import pages
from grader.classroom.reports.folder import Folder
from grader.classroom.reports.sheet import fill, read_sheet
from grader.classroom.reports.summary import summarise
from grader.engine.result import Criterion, Result
from grader.errors import CourseError
from tests.classroom.making import INTEREST, RIGHT, WRONG

MOODLE = [
    ["Identificador", "Nome completo", "Nota", "Nota máxima", "Comentários de feedback"],
    ["Participante1", "João Sá", "", "100,00", ""],
    ["Participante2", "João Sá", "", "100,00", "Bom; continue, João."],
    ["Participante3", "Bia", "70,00", "100,00", ""],
    ["Participante4", "Caio", "", "100,00", ""],
]
CANVAS = [
    ["Student", "ID", "SIS User ID", "Section", "Aula 2 (71)", "Aula 20 (72)", "Final Score"],
    ["    Points Possible", "", "", "", "20.00", "5.00", "(read only)"],
    ["Sá, João", "1", "0042", "A", "", "4.00", "80"],
    ["Lima, Bia", "2", "0043", "A", "", "", ""],
]


def submission(name, mark, number="", lms="moodle", situation="corrigida", code=None, said="Erro"):
    status = "correto" if mark == 1 else "incorreto"
    result = Result(INTEREST, status, mark, [said], [Criterion("Dá o montante", mark == 1)])
    student = Student(name, lms if number else None, number)
    definitions = {INTEREST: definition(INTEREST, [code])} if code else {}
    return Submission(student, f"{name}.ipynb", situation, "02", {INTEREST: result}, definitions)


def filled(tmp_path, rows, submissions, delimiter=",", encoding="utf-8-sig", column=""):
    with open(tmp_path / "p.csv", "w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    sheet = fill(read_sheet(tmp_path / "p.csv", column), Classroom(submissions))
    return list(csv.reader(io.StringIO(sheet.content.decode("utf-8-sig")))), sheet.notices


@pytest.mark.parametrize(
    ("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_moodles_sheet_however_excel_saved_it(tmp_path, delimiter, encoding):
    submissions = [
        submission("João Sá", 0.75, "1"),
        submission("João Sá", 0.25, "1"),
        submission("João Sá", 1, "2"),
        submission("Bia", 0.5, "3", situation="interrompida"),
        submission("Davi", 1, "9"),
    ]
    rows, notices = filled(tmp_path, MOODLE, submissions, delimiter, encoding)
    assert rows[1][2:] == ["75,00", "100,00", f"Correção automática: {INTEREST} 75%."]
    assert rows[2][2:] == ["100,00", "100,00", "Bom; continue, João."]
    assert [rows[0], *rows[3:]] == [MOODLE[0], *MOODLE[3:]]
    assert ["Davi" in notices[0], "Bia" in notices[1]] == [True, True]


def test_an_english_sheet_that_lost_its_decimals(tmp_path):
    rows = [["Identifier", "Grade", "Maximum Grade"], ["Participant 1", "", "10"]]
    assert filled(tmp_path, rows, [submission("Ana", 0.75, "1")], ";")[0][1][1] == "7.50"


def test_a_name_finds_a_row_only_when_it_is_unique(tmp_path):
    rows, notices = filled(tmp_path, MOODLE, [submission("joao sa", 1), submission("CAIO", 0.5)])
    assert [row[2] for row in rows[1:]] == ["", "", "70,00", "50,00"]
    assert len(notices) == 1


def test_a_canvas_sheet_in_another_language_with_formatted_numbers(tmp_path):
    rows = [["Student", "ID", "Aula (7)"], ["Puntos posibles", "", "20"], ["Ana", "1.00", ""]]
    assert filled(tmp_path, rows, [submission("ana", 0.5, "1", "canvas")])[0][2][2] == "10.00"


def test_canvas_sheet(tmp_path):
    submissions = [submission("sajoao", 0.75, "1", "canvas"), submission("Bia Lima", 1)]
    rows, _ = filled(tmp_path, CANVAS, submissions, column="aula 2")
    assert [row.pop(4) for row in rows] == ["Aula 2 (71)", "20.00", "15.00", "20.00"]
    assert rows == [row[:4] + row[5:] for row in CANVAS]
    with pytest.raises(CourseError, match=r"--coluna.*Aula 20 \(72\)"):
        filled(tmp_path, CANVAS, submissions)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([["a", "b"]], "não parece uma planilha"),
        (MOODLE[:1], "nenhum aluno"),
        ([["Identifier", "Grade", "Scale"]], "valer pontos"),
        ([MOODLE[0], ["Participante1", "Ana", "", "1.000", ""]], "nota máxima"),
    ],
)
def test_a_sheet_that_cannot_be_filled(tmp_path, rows, words):
    with pytest.raises(CourseError, match=words):
        filled(tmp_path, rows, [])


def test_a_fault_of_the_grader_is_left_out_of_the_grade():
    each = submission("Ana", 2 / 3)
    each.results["calculate"] = Result("calculate", "erro_do_corretor", 0.0)
    assert each.grade == 6.67 and each.doubtful


def test_the_summary():
    (summary,) = summarise(
        [
            submission("Ana", 0.2, "1", code=WRONG),
            submission("Ana", 1, "1", code=RIGHT),
            submission("Bia", 0.5, "2", code=WRONG, said="Recebi 1.\nSome o principal."),
            submission("Caio", 0.5, "3", code=WRONG, said="Recebi 2.\nSome o principal."),
            submission("Davi", 0, "4", situation="interrompida"),
        ]
    )
    assert (summary.median, summary.histogram) == (5, [0, 0, 0, 0, 0, 2, 0, 0, 0, 1])
    exercise = summary.exercises[0]
    assert [mistake.students for mistake in exercise.mistakes] == [["Bia", "Caio"]]
    matches = [(match.published, match.students) for match in exercise.matches]
    assert matches == [(True, ["Ana"]), (False, ["Bia", "Caio"])]


def test_students_text_stays_text(tmp_path):
    text = '=1+1;"<script>x</script>/../..'
    code = f"{RIGHT}  # <script>"
    both = [submission(text, 0.5, code=code, said=f"`{text}`") for _ in range(2)]
    both[0].failures.append(text)
    Folder(tmp_path, []).write(Classroom(both), None)
    html = list(tmp_path.rglob("*.html"))
    assert len(html) == 3
    for page in html:
        assert b"<script" not in page.read_bytes() and b"&lt;script" in page.read_bytes()
    table = (tmp_path / "notas.csv").read_bytes()
    assert table.startswith(b"\xef\xbb\xbf")
    row = next(csv.DictReader(io.StringIO(table.decode("utf-8-sig")), delimiter=";"))
    assert (row["aluno"], row["arquivo"][0], row["nota"]) == (f"'{text}", "'", "5,00")


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.lists(st.text(max_size=6) | st.just("ANA") | st.just("ana 2"), max_size=6))
def test_page_names_are_safe_and_distinct(names):
    found = pages.page_names([submission(name, 1) for name in names])
    assert len(set(found)) == len(names)
    assert all(re.fullmatch(r"devolutivas/aula-[a-z0-9_-]+\.html", name) for name in found)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_rerun_replaces_its_own_files_and_no_others(tmp_path):
    Folder(tmp_path, []).write(Classroom([submission("Ana", 1, "1")]), None)
    (tmp_path / "devolutivas" / "minha.html").write_bytes(b"do professor")
    Folder(tmp_path, []).write(Classroom([submission("Bia", 1)]), None)
    names = {"notas.json", "notas.csv", "relatorio.html", "minha.html", "aula-02-bia.html"}
    assert set(contents(tmp_path)) == names
    assert json.loads(contents(tmp_path)["notas.json"])["formato"] == 1


def test_a_failed_rerun_leaves_the_earlier_reports_whole(tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    Folder(tmp_path, []).write(Classroom([submission("Ana", 1)]), None)
    before = contents(tmp_path)
    monkeypatch.setattr(pages, "report", full_disk)
    with pytest.raises(CourseError, match="No space"):
        Folder(tmp_path, []).write(Classroom([submission("Ana", 0)]), None)
    assert contents(tmp_path) == before


def test_no_input_is_overwritten(tmp_path):
    for source in (tmp_path / "planilha_preenchida.csv", tmp_path / "devolutivas" / "a"):
        with pytest.raises(CourseError, match="por cima"):
            Folder(tmp_path, [source])
    (tmp_path / "notas.csv").write_bytes(b"do professor")
    with pytest.raises(CourseError, match="já existe"):
        Folder(tmp_path, [])
