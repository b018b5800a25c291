"""A term with all that happens in one, really graded, against means worked out here."""

import json
import re

import openpyxl
import pytest

from grader.classroom.term import command
from tests.activities.making import grader
from tests.classroom.making import needs_linux, read_csv, write_zip
from tests.classroom.term.terms import FIRST, LATE, ON_TIME, SECOND, put, turma, work, worksheet

pytestmark = needs_linux
ANA, OTHER_ANA, BRUNO, CARLA, DAVI = "00101", "00102", "00103", "00104", "00105"
NAMES = {
    ANA: "Ana Souza",
    OTHER_ANA: "Ana Souza",
    BRUNO: "Bruno Lima",
    CARLA: "Carla Conceição",
    DAVI: "=Davi <b>Reis</b>",
}
WEIGHTS = {"00": 1, "01": 2, "prova1": 3}
POLICY = """
descartar = 1
[atividades.00]
atraso = 0.2
[atividades.01]
peso = 2
anular = ["o_que_falta"]
[atividades.prova1]
fonte = "prova1"
peso = 3
atraso = 0.5
"""
ADJUSTMENTS = """matricula;atividade;nota;arquivo;motivo
104;0;8,5;;Recurso aceito
105;prova1;dispensado;;Atestado
102;prova1;;sem nome.ipynb;Mandou por e-mail
103;prova1;;copia.ipynb;Estava no computador dele
"""
EXPECTED = {
    ANA: {"00": 10 * 0.8, "01": 6.67, "prova1": 10 * 0.5},
    OTHER_ANA: {"00": 5, "01": 0, "prova1": 10},
    BRUNO: {"00": 10, "01": 6.67, "prova1": 0},
    CARLA: {"00": 8.5, "01": 10, "prova1": 0},
    DAVI: {"00": 0, "01": 3.33},
}


def mean(grades):
    lowest = min(["00", "01"], key=grades.get)
    kept = [name for name in grades if name != lowest]
    return sum(grades[name] * WEIGHTS[name] for name in kept) / sum(map(WEIGHTS.get, kept))


def moodle(folder, lesson, first_number, groups, late, absent, files):
    statuses = dict.fromkeys(late, LATE) | {absent: "Nenhum envio"}
    rows = [
        (number, name, who, groups.get(who, ""), statuses.get(who, ON_TIME), "")
        for number, (who, name) in enumerate(NAMES.items(), first_number)
    ]
    put(folder, {f"entregas/{lesson}/notas.csv": worksheet(*rows)})
    zipped = {f"{label}_assignsubmission_file/aula.ipynb": each for label, each in files.items()}
    write_zip(folder / f"entregas/{lesson}/envios.zip", zipped)


def solved(folder, who, signed=True):
    """The student's exam, with the answers of its key."""
    exam, key = (
        json.loads((folder / f"prova1/{kind}/{who}.ipynb").read_bytes())
        for kind in ("alunos", "gabaritos")
    )
    answers = [each for each in key["cells"] if "\nverificar(" in "".join(each["source"])]
    cells = [each for each in exam["cells"] if signed or "NOME =" not in "".join(each["source"])]
    return json.dumps(exam | {"cells": cells + answers})


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    folder = tmp_path_factory.mktemp("turma")
    roster = ["Diário de classe", "MATRÍCULA;NOME", *map(";".join, NAMES.items())]
    put(folder, {"alunos.csv": "\r\n".join(roster).encode("cp1252")})
    put(folder, {"turma.toml": POLICY, "ajustes.csv": ADJUSTMENTS})
    first = {
        "Ana Souza_11": work(),
        "Ana Souza_12": work(solved=FIRST[:1]),
        "Bruno Lima_13": work(name="Bruninho"),
        "Carla Conceição_14": work(solved=[]),
    }
    moodle(folder, "00", 11, {}, [ANA], DAVI, first)
    # The numbers are others now, and the first group's is a participant's too.
    second = {"Grupo 1_13": work("01", SECOND[:2]), "Grupo 2_2": work("01", SECOND[:3])}
    second["Grupo 3_3"] = work("01", SECOND[2:])
    groups = {ANA: "Grupo 1", BRUNO: "Grupo 1", CARLA: "Grupo 2", DAVI: "Grupo 3"}
    moodle(folder, "01", 12, groups, [], OTHER_ANA, second)
    options = "--aulas", "02", "--questoes", 1, "--alunos", folder / "alunos.csv"
    grader("prova", *options, "--saida", folder / "prova1")
    exams = {
        "souzaana_LATE_7_70_prova.ipynb": solved(folder, ANA),
        "sem nome.ipynb": solved(folder, OTHER_ANA, signed=False),
        "copia.ipynb": solved(folder, CARLA),
    }
    put(folder / "entregas/prova1", exams)
    grader("turma", folder)
    return folder


def text(path):
    return " ".join(re.sub(r"<[^>]*>|&nbsp;", " ", path.read_text(encoding="utf-8")).split())


def test_a_rerun_starts_no_server_and_gives_the_grades_worked_out_here(term, monkeypatch):
    first = (term / "resultado/boletim.json").read_bytes()
    monkeypatch.delattr(command, "Launcher")
    assert turma(term) == {
        who: (grades, pytest.approx(mean(grades), abs=0.005)) for who, grades in EXPECTED.items()
    }
    assert (term / "resultado/boletim.json").read_bytes() == first
    assert (term / "ajustes.csv").read_text(encoding="utf-8") == ADJUSTMENTS


def test_a_students_page_shows_the_sum_and_nobody_else(term):
    page = text(term / f"resultado/alunos/{ANA}.html")
    assert "(8,00 × 1 + 5,00 × 3) ÷ 4 = 5,75" in page
    assert "deu 10,00, menos 20% pelo atraso" in page
    assert "Anulado para a turma toda: o_que_falta" in page
    assert "Motivo: Recurso aceito." in text(term / f"resultado/alunos/{CARLA}.html")
    assert not re.search(f"Carla|{CARLA}|Ana", text(term / f"resultado/alunos/{BRUNO}.html"))


def test_the_panel_says_what_needs_the_teacher(term):
    panel = text(term / "resultado/painel.html")
    assert re.search(r"Bruno Lima \(nº \w+\) : Entregou a prova de Carla Conceição", panel)
    assert re.search("O que retomar.*questao_1 67%", panel)
    assert "o_que_falta" not in panel
    assert "=Davi &lt;b&gt;Reis" in panel


def test_the_workbook_keeps_text_as_text(term):
    tab = openpyxl.load_workbook(term / "resultado/boletim.xlsx")["Boletim"]
    assert [each.value for each in tab[6]] == [DAVI, NAMES[DAVI], 0, 3.33, "dispensado", 3.33]
    assert [each.data_type for each in tab[6]] == ["s", "s", "n", "n", "s", "n"]


def test_the_sheet_comes_back_with_the_terms_grades(term):
    filled = read_csv((term / "resultado/atividades/00/planilha_preenchida.csv").read_bytes())
    assert [row["Nota"] for row in filled] == ["80,00", "50,00", "100,00", "85,00", "0,00"]
