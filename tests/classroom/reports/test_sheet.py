"""Reading the teacher's sheet, and filling it in."""

import csv
import io

import pytest

from grader.classroom.reading.sheet import read_sheet
from grader.classroom.reports.sheet import fill
from grader.errors import CourseError
from tests.classroom.graded import attributed, file, moodle
from tests.classroom.making import INTEREST, write_csv

MOODLE = ["Identificador", "Nome completo", "Nota", "Nota máxima", "Comentários de feedback"]
CANVAS = [
    ["Student", "ID", "SIS User ID", "Section", "Aula 01 (71)", "Aula 10 (72)", "Final Score"],
    ["    Points Possible", "", "", "", "20.00", "5.00", "(read only)"],
    ["Sá, João", "1", "0042", "A", "", "4.00", "80"],
    ["Lima, Bia", "2", "0043", "A", "", "EX", ""],
    ["Student, Test", "3", "", "A", "", "", ""],
]
OURS = f"Correção automática: {INTEREST} 75%."
OLD = f"Correção automática: {INTEREST} 10%."


def filled(tmp_path, rows, files, *saved_as, column="", replace=False):
    sheet = read_sheet(write_csv(tmp_path / "p.csv", rows, *saved_as), column)
    classroom = attributed(files, sheet.students)
    done = fill(sheet, classroom.submissions, replace)
    return list(csv.reader(io.StringIO(done.content.decode("utf-8-sig")))), classroom, done


@pytest.mark.parametrize("saved_as", [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_moodles_sheet_however_excel_saved_it(tmp_path, saved_as):
    rows = [MOODLE, *([f"Participante{n}", "João Sá", "", "100,00", ""] for n in (1, 2, 3))]
    files = [
        file(moodle("João Sá", 1), 0.75),
        file(moodle("João Sá", 1, "b.ipynb"), 0.25),
        file(moodle("João Sá", 2), 0.3125),
        file(moodle("João Sá", 3), 0.5, situation="interrompida"),
    ]
    got, _, _ = filled(tmp_path, rows, files, *saved_as)
    assert got[1][2:] == ["75,00", "100,00", OURS]
    assert (got[0], got[2][2], got[3]) == (MOODLE, "31,25", rows[3])


@pytest.mark.parametrize(
    ("before", "replace", "after", "listed"),
    [
        (["90,00", ""], False, ["90,00", ""], ["90,00", "75,00", "--substituir"]),
        (["0", OLD], False, ["0", OLD], ["tinha 0,", "75,00"]),
        (["90,00", OLD], True, ["75,00", OURS], ["90,00", "75,00"]),
        (["75", ""], False, ["75,00", OURS], []),
        (["EX", ""], True, ["EX", ""], ["EX", "75,00"]),
        (["", "Bom; siga."], True, ["75,00", "Bom; siga."], ["Bom; siga.", OURS]),
        (["", f"<p>{OLD} Venha à aula.</p>"], False, ["75,00", f"<p>{OURS} Venha à aula.</p>"], []),
    ],
)
def test_what_the_teacher_wrote_stays(tmp_path, before, replace, after, listed):
    rows = [MOODLE, ["Participante1", "Ana", before[0], "100,00", before[1]]]
    got, classroom, _ = filled(tmp_path, rows, [file(moodle("Ana", 1), 0.75)], replace=replace)
    assert got[1][2::2] == after
    (ana,) = classroom.submissions
    assert all(each in " ".join(ana.doubts + ana.notices) for each in listed)


def test_an_english_sheet_with_no_names_that_lost_its_decimals(tmp_path):
    rows = [["Identifier", "Grade", "Maximum Grade"], ["Participant 1", "", "10"]]
    assert filled(tmp_path, rows, [file(moodle("Ana", 1), 0.75)], ";")[0][1][1] == "7.50"


@pytest.mark.parametrize("column", ["aula 01", "Aula 01 (71)"])
def test_canvas(tmp_path, column):
    files = [file("sajoao_1_900_a.ipynb", 0.75), file("a.ipynb", 1, "", "43")]
    rows, classroom, done = filled(tmp_path, CANVAS, files, column=column)
    assert [row.pop(4) for row in rows] == ["Aula 01 (71)", "20.00", "15.00", "20.00", ""]
    assert rows == [row[:4] + row[5:] for row in CANVAS]
    assert [each.student.name for each in classroom.submissions] == ["Bia Lima", "João Sá"]
    assert "“Aula 01 (71)”, de 0 a 20" in str(done) and not classroom.absences


@pytest.mark.parametrize("column", ["", "Aula 1", "Aula", "Final Score", "Section"])
def test_a_column_is_never_guessed(tmp_path, column):
    with pytest.raises(CourseError, match=r"--coluna.*Aula 01 \(71\).*Aula 10 \(72\)”\.$"):
        filled(tmp_path, CANVAS, [], column=column)


@pytest.mark.parametrize(
    "rows",
    [
        [["Student", "ID", "Aula (7)"], ["Puntos posibles", "", "20"], ["Ana Sá", "1.00", ""]],
        [["Student", "ID", "Aula (7)"], ["", "", "20"], ["Ana Sá", "1", ""]],
        [
            ["LastName", "FirstName", "ID", "A"],
            ["Points Possible", "", "", "20"],
            ["Sá", "Ana", "1"],
        ],
    ],
)
def test_canvas_in_other_shapes(tmp_path, rows):
    got, classroom, _ = filled(tmp_path, rows, [file("saana_1_900_a.ipynb", 0.5)])
    assert (got[2][-1], classroom.submissions[0].student.name) == ("10.00", "Ana Sá")


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([["a", "b"]], "não parece uma planilha"),
        ([MOODLE], "nenhum aluno"),
        ([["Identifier", "Grade", "Scale"]], "valer pontos"),
        ([MOODLE, ["Participante1", "Ana", "", "1.000", ""]], "nota máxima"),
        *(
            ([MOODLE, ["Participante1", "Ana", "", "10"], [number, "Bia", "", "10"]], words)
            for number, words in [
                ("", "linha 3: não entendi o Identificador “” de Bia"),
                ("Participante", "linha 3"),
                ("Participante 1.234", "linha 3"),
                ("Participante 1", "linhas 2 e 3: Ana e Bia"),
            ]
        ),
        ([["Student", "ID", "A"], ["Sá, Ana", "", "4"], ["Luz, Bia", "2", ""]], "linha 2.*Sá, Ana"),
        ([MOODLE, ["1", "Ana", "8", "5", "10", ""], ["2", "Bia", "", "10"]], "linha 2: sobram"),
        ([["Student", "ID", "A"], ["Ana", "1", ""], ["Bia", "1,2E+17", ""]], "linha 3"),
    ],
)
def test_a_sheet_that_cannot_be_filled(tmp_path, rows, words):
    with pytest.raises(CourseError, match=words):
        filled(tmp_path, rows, [])


def test_rows_that_are_nobodys_and_long_decimals_stay(tmp_path):
    ana = ["Participante1", "Ana", "7,50000", "10,00000", ""]
    rows = [MOODLE, ana, MOODLE, ["", "Média", "7,5", "", ""], ["", "", "7,5", "", ""]]
    got, classroom, _ = filled(tmp_path, rows, [file(moodle("Ana", 1), 0.75)])
    assert (got[1][2], got[2:], classroom.submissions[0].doubts) == ("7,50", rows[2:], [])
