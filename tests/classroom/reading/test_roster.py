import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.reading.roster import read_roster
from grader.errors import CourseError
from tests.classroom.making import write_csv

CLASS = [("João Conceição", "0012345"), ("Inês D’Ávila", "2027002")]


def read(path):
    return [(each.name, each.enrolment) for each in read_roster(path)]


def typed(tmp_path, text):
    (tmp_path / "alunos.csv").write_text(text, encoding="utf-8")
    return tmp_path / "alunos.csv"


@pytest.mark.parametrize(
    "text",
    [
        "nome,matricula\nJoão Conceição,0012345\nInês D’Ávila,2027002",
        "UFRN;;\nTurma 01, 2027.1;;\n;;\n#;MATRÍCULA;DISCENTE\n1;0012345; João  Conceição\n"
        "#;MATRÍCULA;DISCENTE\n2;2027002;Inês D’Ávila\n2;2027002;Inês D’Ávila\n;Total: 2;",
        "Nome,Sobrenome,Número de identificação,Identificação de usuário\n"
        "João,Conceição,,0012345\nInês,D’Ávila,,2027002",
        "Identificador,Nome completo,Número de identificação\n"
        "Participante7,João Conceição,0012345\nParticipante8,Inês D’Ávila,2027002",
        'Student,ID,SIS User ID\n    Points Possible,,\n"Conceição, João",7,0012345\n'
        '"D’Ávila, Inês",8,2027002\n"Student, Test",9,',
        "sep=;\nNome do(a) aluno(a);R.A.\nJoão Conceição;'0012345\nInês D’Ávila;2027002",
        'nome;matricula\nJoão Conceição;="0012345"\nInês D’Ávila;2027002.0',
    ],
    ids=["typed", "sigaa", "moodle participants", "moodle worksheet", "canvas", "excel", "pandas"],
)
def test_each_system_gives_the_same_class(tmp_path, text):
    assert read(typed(tmp_path, text)) == CLASS


def test_a_workbook_keeps_the_zeros_that_it_shows(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Instruções"])
    tab = book.create_sheet("Turma")
    for row in [["Diário"], [], ["Matrícula", "Nome"], *([int(n), name] for name, n in CLASS)]:
        tab.append(row)
    tab["A4"].number_format = "0000000"
    book.save(tmp_path / "alunos.xlsx")
    assert read(tmp_path / "alunos.xlsx") == CLASS
    book.copy_worksheet(tab)
    book.save(tmp_path / "alunos.xlsx")
    with pytest.raises(CourseError, match="Mais de uma aba"):
        read(tmp_path / "alunos.xlsx")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "Nome e Matrícula"),
        ("nome,matricula\nBia,1,ouvinte\nSouza, Ana,2", "linha 3: sobram colunas"),
        ("nome;email\nAna;a@b", "Nome e Matrícula"),
        ("nome;matricula\n", "nenhum aluno"),
        ("nome;matricula\n\nAna;", "linha 3: falta a matrícula de “Ana”"),
        ("nome;matricula\n;12", "linha 2: falta o nome"),
        ("nome;matricula\nAna;012\nBia;12", "linhas 2 e 3: Ana e Bia têm a mesma"),
        ("nome;matricula\nAna;2,02701E+11", "linha 2: o Excel arredondou"),
        ("nome;matricula;matricula\nAna;1;2", "mais de uma coluna"),
        ("PK\x03\x04...", "como .xlsx"),
    ],
)
def test_a_list_with_two_readings_or_none_is_refused(tmp_path, text, said):
    with pytest.raises(CourseError, match=said):
        read(typed(tmp_path, text))


def test_an_encoding_that_is_not_excels_is_refused(tmp_path):
    rows = [("nome", "matricula"), ("Ana Müller", "1")]
    with pytest.raises(CourseError, match="acentos"):
        read(write_csv(tmp_path / "alunos.csv", rows, encoding="cp850"))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    names=st.lists(st.from_regex(r"[AÉÍ][aãçéêíóôõúü]{1,4} S[aáâ]", fullmatch=True), min_size=1),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    delimiter=st.sampled_from(",;\t"),
)
def test_no_name_is_misread(tmp_path_factory, names, encoding, delimiter):
    students = [(name, f"{at:05}") for at, name in enumerate(names, 1)]
    path = tmp_path_factory.getbasetemp() / "alunos.csv"
    assert read(write_csv(path, [("Nome", "RA"), *students], delimiter, encoding)) == students
