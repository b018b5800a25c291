"""Who gets a file, who waits for it, and whether the lines on the panel settle it."""

import html
import re

import pytest

from tests.classroom.making import read_csv
from tests.classroom.term.terms import FIRST, LATE, ON_TIME, put, turma, work, worksheet

pytestmark = pytest.mark.usefixtures("graded")
ROSTER = "nome;matricula\nAna Souza;001\nAna Souza;002\nBruno Lima;003\nCarla Dias;004"
HALF = FIRST[:1]


def sent(name, number):
    return f"{name}_{number}_assignsubmission_file/aula.ipynb"


def grades(folder, files=(), toml=""):
    put(folder, {"alunos.csv": ROSTER} | ({"turma.toml": toml} if toml else {}))
    put(folder / "entregas/00", dict(files))
    return [notas.get("00", "excused") for notas, _ in turma(folder).values()]


def choose(folder, meaning, nth=0):
    """Copies a line from the panel, as the teacher would."""
    page = (folder / "resultado/painel.html").read_text(encoding="utf-8")
    header = re.findall(r'deve ser <code class="line">(.*?)<', page)
    line = re.findall(rf'{meaning}[^<]*</span><code class="line">(.*?)<', page)[nth]
    with (folder / "ajustes.csv").open("a", encoding="utf-8") as file:
        file.writelines(f"{html.unescape(each)}\n" for each in [*header, line])


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.ipynb": work(name="Ana Souza")}, [None, None, 0, 0]),
        ({"a.ipynb": work(name="Ana Souza", enrolment="2")}, [0, 10, 0, 0]),
        ({"a.ipynb": work(name="Bru"), "Carla Dias.ipynb": work(solved=HALF)}, [None] * 3 + [5]),
        ({"a.ipynb": work(name="Zeca Prado", enrolment="999")}, [0, 0, 0, 0]),
        ({sent("Zeca Prado", 7): work(name="Zeca Prado")}, [0, 0, 0, 0]),
        ({sent("Cacá Dias", 7): work(name="Cacá Dias")}, [0, 0, 0, None]),
        ({sent("Os Pítons", 7): work(name="Bruno Lima")}, [None] * 4),
        ({"Bruno Lima.ipynb": work(name="Carla Dias")}, [0, 0, None, None]),
        (
            {"a.ipynb": work(name="Ana"), "b.ipynb": work(solved=HALF, enrolment="1")},
            [None, None, 0, 0],
        ),
        (
            {"a.ipynb": work(solved=HALF, name="Ana"), "b.ipynb": work(enrolment="1")},
            [10, None, 0, 0],
        ),
        ({"Bruno Lima.pdf": b"%PDF", "enunciado.pdf": b"%PDF"}, [0, 0, None, 0]),
        ({"Bruno Lima.pdf": b"%PDF", "Bruno Lima.ipynb": work()}, [0, 0, 10, 0]),
        ({"turma.zip": b"cut short", "Bruno Lima.ipynb": work()}, [None, None, 10, None]),
        ({"Bruno Lima.ipynb": work("01"), "Carla Dias.ipynb": b"{"}, [0, 0, None, None]),
        ({"Bruno Lima.ipynb": work(extra=["# retida"])}, [0, 0, None, 0]),
    ],
    ids=[
        *("namesakes", "namesake with matrícula", "nickname", "stranger", "stranger in Moodle"),
        *(
            "nickname in Moodle",
            "group with no sheet",
            "two names",
            "may be better",
            "cannot be better",
            "only a pdf",
        ),
        *("a pdf too", "damaged zip", "wrong lesson, unreadable", "withheld"),
    ],
)
def test_whoever_may_own_a_file_waits(tmp_path, files, expected):
    assert grades(tmp_path, files) == expected


def test_the_courses_solutions_beside_a_students_notebook_do_not_count(tmp_path):
    files = {"Bruno Lima/a.ipynb": work(solved=HALF), "Bruno Lima/solutions/b.ipynb": work()}
    assert grades(tmp_path, files) == [0, 0, 5, 0]
    assert "notebook de soluções" in (tmp_path / "resultado/painel.html").read_text("utf-8")


@pytest.mark.parametrize(("choice", "grade"), [("Fez junto", 10), ("Não fez", 0)])
def test_a_partner_waits_for_the_teacher(tmp_path, choice, grade):
    files = {
        "notas.csv": worksheet((13, "Bruno Lima", "3", "", ON_TIME, "")),
        sent("Bruno Lima", 13): work(name="Bruno Lima e Carla Dias"),
    }
    assert grades(tmp_path, files) == [0, 0, 10, None]
    choose(tmp_path, choice)
    assert grades(tmp_path) == [0, 0, 10, grade]
    assert "Para você decidir" not in (tmp_path / "resultado/painel.html").read_text("utf-8")


def test_another_signature_needs_the_teachers_word(tmp_path):
    files = {
        "a.ipynb": work(solved=HALF, name="Bruno Lima"),
        "Bruno Lima.ipynb": work(name="Bruno"),
    }
    assert grades(tmp_path, files) == [0, 0, None, 0]
    choose(tmp_path, "É de Bruno")
    assert grades(tmp_path) == [0, 0, 10, 0]


def test_a_grade_that_falls_is_told(tmp_path, capsys):
    for solved in (FIRST, HALF):
        grades(tmp_path, {"a.ipynb": work(solved=solved, enrolment="2")})
    assert "Ana Souza (nº 002) tinha 10,00 em 00, e agora tem 5,00" in capsys.readouterr().out


def test_the_panels_lines_settle_each_doubt(tmp_path):
    files = {
        '=a; "b".ipynb': work(name="Ana Souza"),
        "x.ipynb": work(name="Professora"),
        "Bruno Lima.ipynb": b"{",
    }
    assert grades(tmp_path, files) == [None] * 4
    choose(tmp_path, "É de Ana Souza", 1)
    assert grades(tmp_path) == [None, 10, None, None]
    choose(tmp_path, "Não é de ninguém")
    choose(tmp_path, "Dispensar")
    assert grades(tmp_path) == [0, 10, "excused", 0]
    assert "Para você decidir" not in (tmp_path / "resultado/painel.html").read_text("utf-8")


def test_a_sheet_with_no_matriculas_is_joined_by_names_and_by_what_each_row_sent(tmp_path):
    rows = [
        (11, "Ana Souza", "", "", LATE, ""),
        (12, "Ana Souza", "", "", ON_TIME, ""),
        (13, "BRUNO LIMA", "", "", "Nenhum envio - Tarefa está atrasada há: 2 dias", ""),
        (14, "Zeca Prado", "", "", ON_TIME, ""),
        (15, "Carla Dias", "", "", "", ""),
    ]
    files = {
        "notas.csv": worksheet(*rows),
        sent("Ana Souza", 11): work(enrolment="002"),
        sent("Ana Souza", 12): work(solved=HALF),
        sent("Zeca Prado", 14): work(),
        "Bruno Lima.ipynb": work(),
    }
    assert grades(tmp_path, files, "[atividades.00]\natraso = 0.2") == [None, 8, 10, 0]
    choose(tmp_path, "É de Ana Souza")
    assert grades(tmp_path) == [5, 8, 10, 0]
    filled = read_csv((tmp_path / "resultado/atividades/00/planilha_preenchida.csv").read_bytes())
    assert [row["Nota"] for row in filled] == ["80,00", "50,00", "100,00", "", "0,00"]


def test_a_group_with_a_namesake_waits_and_one_with_a_dropout_does_not(tmp_path):
    rows = [
        (11, "Ana Souza", "", "G1", ON_TIME, ""),
        (13, "Bruno Lima", "", "G1", ON_TIME, ""),
        (14, "Carla Dias", "", "G2", ON_TIME, ""),
        (15, "Zeca Prado", "", "G2", ON_TIME, ""),
    ]
    files = {"notas.csv": worksheet(*rows), sent("G1", 1): work(), sent("G2", 2): work(solved=HALF)}
    assert grades(tmp_path, files) == [None, None, None, 5]
    choose(tmp_path, "É de Ana Souza")
    choose(tmp_path, "É de Bruno")
    assert grades(tmp_path) == [10, 0, 10, 5]


def test_of_two_files_the_better_after_lateness_counts(tmp_path):
    files = {
        "limabruno_7_70_aula.ipynb": work(solved=HALF),
        "limabruno_LATE_7_71_aula.ipynb": work(name="Bruno Lima"),
        "diascarla_LATE_8_80_aula.ipynb": work(),
    }
    assert grades(tmp_path, files, "[atividades.00]\natraso = 0.6") == [0, 0, 5, 4]


def test_what_the_teacher_entered_in_the_sheet_stays_there_and_is_asked_about(tmp_path):
    rows = [(13, "Bruno Lima", "3", "", ON_TIME, "90"), (14, "Carla Dias", "4", "", "", "EX")]
    files = {"notas.csv": worksheet(*rows), sent("Bruno Lima", 13): work(solved=HALF)}
    assert grades(tmp_path, files) == [0, 0, 5, 0]
    filled = read_csv((tmp_path / "resultado/atividades/00/planilha_preenchida.csv").read_bytes())
    assert [row["Nota"] for row in filled] == ["90", "EX"]
    choose(tmp_path, "Vale a planilha")
    assert grades(tmp_path) == [0, 0, 9, 0]
    choose(tmp_path, "Dispensar")
    assert grades(tmp_path) == [0, 0, 9, "excused"]


def test_who_is_missing_from_a_zip_older_than_the_sheet_waits(tmp_path):
    sheet = worksheet((13, "Bruno Lima", "3", "", LATE, ""))
    assert grades(tmp_path, {"notas.csv": sheet}) == [0, 0, None, 0]
    assert "não achei o arquivo" in (tmp_path / "resultado/painel.html").read_text("utf-8")
    choose(tmp_path, "Fica com 0")
    assert grades(tmp_path) == [0] * 4


def gradebook(*groups):
    rows = [
        "Student,ID,SIS User ID,Aula (9)",
        *('"Souza, Ana",11,001,', '"Souza, Ana",12,002,'),
        *('"Lima, Bruno",13,003,', '"Dias, Carla",14,004,'),
    ]
    return "\n".join(map(",".join, zip(rows, ["Grupo", *groups], strict=True)) if groups else rows)


@pytest.mark.parametrize("sheet", [{}, {"notas.csv": gradebook()}], ids=["no sheet", "sheet"])
@pytest.mark.parametrize("name", ["", "Bruno Lima"])
def test_nobody_gets_a_zero_while_a_canvas_group_is_unknown(tmp_path, sheet, name):
    files = {"ospitons_13_70_aula.ipynb": work(name=name), "diascarla_14_80_aula.ipynb": work()}
    assert grades(tmp_path, files | sheet) == [None, None, None, 10]


@pytest.mark.parametrize("label", ["ospítons", "osptons"])
def test_a_column_added_to_the_canvas_gradebook_names_the_groups(tmp_path, label):
    files = {
        "notas.csv": gradebook("", "Os Pítons", "Os Pítons", "G2"),
        f"{label}_LATE_13_70_aula.ipynb": work(name="Bruno Lima"),
        "diascarla_14_80_aula.ipynb": work(solved=HALF),
    }
    assert grades(tmp_path, files, "[atividades.00]\natraso = 0.2") == [0, 8, 8, 5]
    filled = read_csv((tmp_path / "resultado/atividades/00/planilha_preenchida.csv").read_bytes())
    assert [row["Aula (9)"] for row in filled] == ["0.00", "8.00", "8.00", "5.00"]
    assert "Grupo" not in filled[0]


def test_a_canvas_group_that_lacks_its_sender_is_not_trusted(tmp_path):
    files = {"notas.csv": gradebook("G1", "G1", "G2", ""), "g1_13_70_aula.ipynb": work()}
    assert grades(tmp_path, files) == [None] * 4


def test_a_doubt_between_namesakes_tells_them_apart(tmp_path):
    sheet = worksheet((11, "Ana Souza", "001", "", "", ""), (12, "Ana Souza", "002", "", "", ""))
    grades(tmp_path, {"notas.csv": sheet, sent("Ana Souza", 12): work(enrolment="001")})
    page = (tmp_path / "resultado/painel.html").read_text("utf-8")
    assert "é de Ana Souza (nº 002), mas a MATRICULA" in page


@pytest.mark.parametrize(
    ("path", "sheet", "expected"),
    [
        ("grupodobruno_13_70_a.ipynb", True, [None] * 4),
        ("brunoecarla_13_70_a.ipynb", True, [None] * 4),
        ("equipelima_13_70_a.ipynb", False, [None] * 4),
        (sent("Grupo do Bruno", 13), False, [None] * 4),
        (sent("Bruno e Carla", 13), False, [0, 0, 10, None]),
        (sent("Grupo 1-Bruno Lima", 13), False, [0, 0, 10, 0]),
        ("limabruno_13_70_a.ipynb", True, [0, 0, 10, 0]),
    ],
)
def test_a_group_named_after_its_sender_gives_nobody_a_zero(tmp_path, path, sheet, expected):
    files = {path: work(name="Bruno Lima")} | ({"notas.csv": gradebook()} if sheet else {})
    assert grades(tmp_path, files) == expected


@pytest.mark.parametrize(("label", "asks"), [("brunolima", True), ("limabruno", False)])
def test_canvas_puts_the_surname_first_unless_it_is_a_groups_name(tmp_path, label, asks):
    files = {f"{label}_13_70_a.ipynb": work(), "notas.csv": gradebook()}
    assert grades(tmp_path, files)[2] == 10
    assert ("Se é um grupo" in (tmp_path / "resultado/painel.html").read_text("utf-8")) == asks


def test_two_senders_are_not_one_of_two_namesakes(tmp_path):
    files = {sent("Ana Souza", n): work(name="Ana Souza", enrolment="1") for n in (7, 8)}
    assert grades(tmp_path, files) == [None, None, 0, 0]


@pytest.mark.parametrize("other", ["final.rar", "final.zip", "final.ipynb"])
@pytest.mark.parametrize("folder", ["Bruno Lima/", sent("Bruno Lima", 3)[:-10]])
def test_a_second_file_that_did_not_open_is_a_decision(tmp_path, folder, other):
    files = {f"{folder}a.ipynb": work(solved=HALF), folder + other: b"?", "__MACOSX/._a.zip": b"?"}
    assert grades(tmp_path, files) == [0, 0, 5, 0]
    assert "não abriu e pode" in (tmp_path / "resultado/painel.html").read_text("utf-8")


def test_a_sheet_that_says_nothing_of_lateness_is_pointed_out(tmp_path, capsys):
    files = {"notas.csv": gradebook(), "Bruno Lima.ipynb": work()}
    grades(tmp_path, files, "[atividades.00]\natraso = 0.2")
    assert "Ninguém perdeu ponto por atraso" in capsys.readouterr().out


def test_any_file_under_an_absent_students_name_makes_them_wait(tmp_path):
    files = {"Bruno Lima.gdoc": "{}", "Carla.pdf": "%PDF", "a.ipynb": work(enrolment="1")}
    assert grades(tmp_path, files) == [10, 0, None, None]


def test_a_students_table_is_no_sheet_and_one_that_was_not_read_is_named(tmp_path, capsys):
    files = {"limabruno_13_70_a.ipynb": work(), "limabruno_13_71_dados.csv": b"\x81\0\xff"}
    assert grades(tmp_path, files | {"Notas.xlsx": b"PK"}) == [0, 0, 10, 0]
    assert "Não usei entregas/00/Notas.xlsx" in capsys.readouterr().out


def test_work_that_moodle_did_not_date_is_a_decision_where_lateness_costs(tmp_path):
    draft = "Rascunho (não enviado) - Tarefa está atrasada em: 2 dias"
    sheet = worksheet((3, "Bruno Lima", "003", "", draft, ""))
    files = {"notas.csv": sheet, sent("Bruno Lima", 3): work()}
    assert grades(tmp_path, files, "[atividades.00]\natraso = 0.2")[2] == 10
    assert "Não descontei atraso" in (tmp_path / "resultado/painel.html").read_text("utf-8")
