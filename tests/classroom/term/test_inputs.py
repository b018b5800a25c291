"""The folder, `turma.toml` and `ajustes.csv` as a teacher may get them wrong, or right."""

import pytest

from grader.errors import CourseError
from tests.classroom.term.terms import FIRST, put, turma, work

pytestmark = pytest.mark.usefixtures("graded")
HEADER = "matricula;atividade;nota;arquivo;motivo\n"
TERM = {
    "alunos.csv": "nome;matricula\nAna Souza;0012",
    "entregas/00/a/aula.ipynb": work(solved=FIRST[:1], name="Ana Souza"),
    "entregas/00/b/aula.ipynb": work(solved=[], name="Ana Souza"),
}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("# pesos\n\n[atividades.00]\npezo = 2", "linha 4: não conheço `pezo`.*dizer `peso`"),
        ("[atividade.00]\npeso = 2", "linha 1: não conheço `atividade`"),
        ("[atividades.01]\npeso = 1\n[atividades.00]\npeso = -1", "linha 4: `peso` leva"),
        ('[atividades.00]\npeso = "2"', "linha 2: `peso` leva"),
        ("[atividades.00]\npeso = nan", "linha 2: `peso` leva"),
        ("[atividades.00]\natraso = 20", "linha 2: `atraso` leva a fração"),
        ("[atividades.00]\natraso = 0,2\n", "linha 2: não entendi `atraso = 0,2`"),
        ("[atividades.00]\npeso = 1\ndescartar = 1", "linha 3: `descartar` vale para a turma"),
        ("[atividades.seminário]", "linha 1: .*acento ou espaço vai entre aspas"),
        ("descartar = true", "linha 1: `descartar` leva"),
        ("peso = 2", "linha 1: `peso` fica abaixo"),
        ("[atividades]\npeso = 2", "linha 2: cada atividade"),
        ("[atividades.00]\n[atividades.0]", "linha 2: `0` e `00` são a mesma"),
        ("\n[atividades.prova]\npeso = 2", "linha 2: `prova` não é uma aula"),
        ('[atividades.00]\nanular = ["limpa_cep"]', "linha 2: .*dizer `limpar_cep`"),
        (f"[atividades.00]\nanular = {FIRST}", "linha 2: não sobra"),
        ('[atividades.00]\nfonte = "sumiu.ipynb"', "linha 2: .*sumiu.ipynb"),
    ],
)
def test_a_mistake_in_the_policy_names_its_line(tmp_path, text, said):
    with pytest.raises(CourseError, match=f"turma.toml, {said}"):
        turma(put(tmp_path, TERM | {"turma.toml": text}))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("12;00;8;;", "linha 1: faltam os títulos"),
        (HEADER + "\n13;00;8;;", "linha 3: a matrícula “13” não está"),
        (HEADER + '12;00;8;;"Recurso\n12;00;9;;', "linha 2: há aspas"),
        (HEADER + "12;01;8;;", "linha 2: não há a atividade “01”"),
        (HEADER + "12;00;11;;", "linha 2: não entendi a nota"),
        (HEADER + "12;00;;;recurso", "linha 2: não há nada"),
        (HEADER + "12;00;8;;\n12;00;dispensado;;", "linha 3: a linha 2 dá outra nota"),
        (HEADER + "12;00;;aula.ipynb;", "linha 2: há mais de um arquivo"),
        (HEADER + "12;00;;c.ipynb;", "linha 2: não há nenhum arquivo"),
        (HEADER + "12;00;;a/aula.ipynb\nninguém;00;;a/aula.ipynb", "linha 3: outra linha"),
        (HEADER + ";00;;a/aula.ipynb;", "linha 2: a matrícula “” não está"),
        ("matricula,atividade,nota,motivo\n12,00,8,5", "linha 2: a vírgula separa"),
    ],
)
def test_a_mistake_in_the_adjustments_names_its_line(tmp_path, text, said):
    with pytest.raises(CourseError, match=f"ajustes.csv, {said}"):
        turma(put(tmp_path, TERM | {"ajustes.csv": text}))


@pytest.mark.parametrize(
    ("content", "grade"),
    [
        ("", 5),
        (HEADER, 5),
        (HEADER + "12;00;8,333333333;;", 8.33),
        ("Recursos\r\nMATRÍCULA;Atividade;Nota;Motivo\r\n12;0;8,5;Revisão".encode("cp1252"), 8.5),
        ('nota,matricula,atividade\n"8,5",0012,Aula 00\n8.50,12,00', 8.5),
        (HEADER + "Ninguém;00;;entregas\\00\\a\\aula.ipynb;", 0),
    ],
)
def test_adjustments_are_read_as_people_save_them(tmp_path, content, grade):
    assert turma(put(tmp_path, TERM | {"ajustes.csv": content})) == {"0012": ({"00": grade}, grade)}


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, "(?s)alunos.csv.*entregas/02"),
        ({"alunos.csv": TERM["alunos.csv"]}, "Ainda não há entregas"),
        (TERM | {"Alunos.xlsx": ""}, "não sei qual vale"),
        (TERM | {"turma.toml.txt": ""}, "Salve-o como turma.toml"),
        (TERM | {"ajustes.ods": ""}, "Salve-o como ajustes.csv"),
        (TERM | {"Ajustes - Página1.csv": ""}, "Salve-o como ajustes.csv"),
        (TERM | {"turma (1).toml": ""}, "Salve-o como turma.toml"),
        (TERM | {"entregas/01.zip": ""}, "Não sei de que atividade"),
        (TERM | {"entregas/Aula 0/a.ipynb": ""}, "são a mesma atividade"),
        (TERM | {"entregas/lista/a.ipynb": ""}, "(?s)não tem o número de uma aula.*fonte"),
        (
            TERM | {"entregas/00/c.csv": "Student,ID,A (1),B (2)\nAna,1,,"},
            "turma.toml, com `coluna",
        ),
    ],
)
def test_a_folder_that_cannot_be_graded_says_what_to_put_where(tmp_path, files, said):
    with pytest.raises(CourseError, match=said):
        turma(put(tmp_path, files))
    assert not (tmp_path / "resultado").exists()


def test_what_is_left_out_of_the_mean_or_of_the_policy_is_said(tmp_path, capsys):
    policy = "[atividades.00]\natraso = 0.5\n[atividades.05]\npeso = 2"
    (put(tmp_path, TERM | {"turma.toml": policy}) / "entregas/01").mkdir()
    assert turma(tmp_path) == {"0012": ({"00": 5, "01": 0}, 2.5)}
    said = capsys.readouterr().out
    assert "fora da média: 05" in said
    assert "nenhuma entrega em entregas/01" in said
    assert "Ninguém perdeu ponto por atraso em 00" in said
