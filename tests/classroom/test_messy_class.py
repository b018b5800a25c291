"""One messy class, as each system hands it over, from the zip to the reports."""

import io
import json
import subprocess
import sys
import zipfile

import pytest

from grader.classroom import command
from grader.classroom.batch import grade_all
from grader.errors import CourseError
from grader.notebooks.files import notebook_path
from tests.classroom.making import (
    INTEREST,
    WRONG,
    cells,
    corrigir,
    needs_linux,
    notebook,
    read_csv,
    write_csv,
    write_zip,
)
from tests.classroom.restricted import restricted

pytestmark = needs_linux

LAYOUTS = {
    "moodle": "{name}_{id}_assignsubmission_file/{file}",
    "moodle 3": "{name}_{id}_assignsubmission_file_/{file}",
    "moodle flat": "{name}_{id}_assignsubmission_file_{file}",
    "canvas": "{login}_{id}_900{at}_{file}",
    "drive": "Turma A/{at}/{file}",
}


def signed(name, sources):
    return [source.replace('NOME = ""', f'NOME = "{name}"') for source in sources]


def forged():
    """The stored outputs say that all is right, and the code is the starters."""
    content = json.loads(notebook_path("solutions", "02").read_bytes())
    code = [cell for cell in content["cells"] if cell["cell_type"] == "code"]
    for cell, source in zip(code, signed("Caio Lima", cells(solved=[])), strict=True):
        cell["source"] = source
    return json.dumps(content).encode()


def messy_class():
    noise = ["!pip install langchain", "nome = input()", "exit()", "import os\nos.chdir('/')"]
    answers_alone = [source for source in cells() if "verificar(" in source or "NOME" in source]
    zipped = write_zip(io.BytesIO(), {"aula.ipynb": notebook(signed("Íris Sá", cells()))})
    one, two = cells(solved=[INTEREST]), cells(solved=[INTEREST, "calculate"])
    return [
        ("Ana Souza", 11, "aula.ipynb", notebook(signed("Ana Souza", one)), 2.5),
        ("Ana Souza", 11, "aula-1.ipynb", notebook(signed("Ana Souza", noise + cells()[::-1])), 10),
        ("Ana Souza", 12, "aula.ipynb", b"\xef\xbb\xbf" + notebook(signed("Ana Souza", two)), 5),
        (
            "João Conceição",
            13,
            "Cópia de 02",
            notebook(signed("João Conceição", answers_alone)),
            10,
        ),
        ("Caio Lima", 14, "aula.ipynb", forged(), 0),
        ("Davi Melo", 15, "aula.ipynb", notebook(cells())[:900], None),
        ("Íris Sá", 16, "trabalho.zip", zipped.getvalue(), 10),
        ("Íris Sá", 16, "foto.png", b"\x89PNG", "listed"),
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.usefixtures("warm_launcher")
def test_expected_grades(tmp_path, layout):
    files, expected = {}, {}
    for at, (name, number, file, content, grade) in enumerate(messy_class()):
        login = "".join(reversed(name.lower().split()))
        path = LAYOUTS[layout].format(name=name, id=number, login=login, at=at, file=file)
        files[path] = content
        unsigned = {"drive": f"Turma A/{at}", "canvas": login}.get(layout, name)
        if grade != "listed":
            inner = "/aula.ipynb" if file.endswith(".zip") else ""
            expected[path + inner] = (unsigned if grade is None else name, grade)
    output = tmp_path / "saida"
    report = corrigir(write_zip(tmp_path / "turma.zip", files), output)
    assert {e["arquivo"]: (e["aluno"], e["nota"]) for e in report["entregas"]} == expected
    assert [each["arquivo"][-8:] for each in report["ignorados"]] == ["foto.png"]
    assert [e["situacao"] for e in report["entregas"] if e["nota"] is None] == ["ilegivel"]
    assert len(list((output / "devolutivas").iterdir())) == len(expected)
    if layout.startswith("moodle"):
        with zipfile.ZipFile(output / "devolutivas_moodle.zip") as feedback:
            for number, grade in ((11, "10,00"), (12, "5,00")):
                page = feedback.read(f"Ana Souza_{number}_assignsubmission_file_/feedback.html")
                assert f">{grade}<" in page.decode()


@pytest.mark.usefixtures("warm_launcher")
def test_a_moodle_class_in_groups_from_the_zip_to_the_sheet(tmp_path):
    """The groups' numbers are also participants' numbers, of members of other groups."""
    half, whole = cells(solved=[INTEREST, "calculate"]), notebook(signed("Bia Lima", cells()))
    wrong = [*cells(**{INTEREST: WRONG}), "import os\n\n@tool\ndef quebrada(:"]
    course = {"02.ipynb": notebook(cells(solved=[])), "06.ipynb": notebook(cells("06"))}
    files = {
        "Azul_3_assignsubmission_file/a.ipynb": notebook(signed("Ana Souza e Bia Lima", half)),
        "Azul_3_assignsubmission_file/b.ipynb": whole,
        "Verde_1_assignsubmission_file/t.zip": write_zip(io.BytesIO(), course).getvalue(),
        "Os 3 de Sá_40_assignsubmission_file/a.ipynb": notebook(wrong),
        "Rosa_41_assignsubmission_file/a.ipynb": notebook(cells("01")),
        "Cinza_42_assignsubmission_file/a.ipynb": notebook(signed("Ana Souza", cells())),
        "Preta_43_assignsubmission_file/a.pdf": b"%PDF",
        "Grupo padrão_assignsubmission_file/a.ipynb": notebook(half),
    }
    people = [
        ("Ana Souza", "Azul", "", "", "100,00"),
        ("Bia Lima", "Azul", "90,00", "Recurso aceito.", "90,00"),
        ("Caio Melo", "Verde", "", "", "0,00"),
        ("Davi Sá", "Os 3: de_Sá", "", "", None),
        ("Eva Dias", "Rosa", "", "", ""),
        ("Fábio Reis", "Cinza", "", "", ""),
        ("Gil Luz", "Preta", "", "", ""),
        ("Hugo Paz", "Grupo padrão", "", "", "50,00"),
        ("Íris Vaz", "Branca", "", "", ""),
    ]
    header = "Identificador,Nome completo,Grupo,Nota,Comentários de feedback,Nota máxima"
    rows = [[f"Participante{n}", *each[:4], "100,00"] for n, each in enumerate(people, 1)]
    sheet = write_csv(tmp_path / "moodle.csv", [header.split(","), *rows], ";", "cp1252")
    source, output = tmp_path / "entregas", tmp_path / "entregas" / "saida"
    source.mkdir()
    write_zip(source / "turma.zip", files)
    arguments = ["corrigir", source, "--saida", output, "--aula", "02", "--planilha", sheet]
    # As on Ubuntu or in Docker: an ordinary user, and no namespaces.
    as_the_teacher = restricted([sys.executable, "-m", "grader", *arguments], writable=[tmp_path])
    subprocess.run(as_the_teacher, check=True)
    report = json.loads((output / "notas.json").read_bytes())

    (davi,) = (each for each in report["entregas"] if each["aluno"] == "Davi Sá")
    assert 7.5 <= davi["nota"] < 10 and "def quebrada(:" in davi["celulas_com_erro"][0]
    share = sum(each["nota"] for each in davi["exercicios"].values()) / 4
    partial = f"{100 * share:.2f}".replace(".", ",")
    filled = read_csv((output / "planilha_preenchida.csv").read_bytes())
    assert [row["Nota"] for row in filled] == [partial if p[4] is None else p[4] for p in people]
    assert filled[1]["Comentários de feedback"] == "Recurso aceito."

    page = (output / "relatorio.html").read_text(encoding="utf-8")
    absent = page.partition("Quem não entregou")[2].partition("</p>")[0]
    assert "1 aluno: Íris Vaz." in absent
    to_decide = page.partition('id="decidir"')[2].partition("</ul>")[0]
    for said in ("já tinha 90,00", "outra aula (01)", "é de Cinza, mas o NOME", "Gil Luz"):
        assert said in to_decide
    with zipfile.ZipFile(output / "devolutivas_moodle.zip") as feedback:
        assert sorted(name.split("_")[1] for name in feedback.namelist()) == ["40", "41", "43"]
        assert b"Aula errada" in feedback.read("Rosa_41_assignsubmission_file_/feedback.html")

    assert corrigir(source, output, "--aula", "02", "--planilha", sheet) == report
    assert not (output / "anteriores").exists()


@pytest.mark.usefixtures("warm_launcher")
def test_a_run_that_fails_keeps_what_it_had_graded(tmp_path, monkeypatch):
    def one_and_then_trouble(tickets, *others):
        yield from grade_all(tickets[:1], *others)
        raise CourseError("Acabou a memória.")

    monkeypatch.setattr(command, "grade_all", one_and_then_trouble)
    files = {"Ana.ipynb": notebook(cells()), "Bia.ipynb": notebook(cells())}
    with pytest.raises(CourseError, match="Acabou"):
        corrigir(write_zip(tmp_path / "turma.zip", files), tmp_path / "saida")
    kept = json.loads((tmp_path / "saida" / "notas.json").read_bytes())
    assert [(each["aluno"], each["nota"]) for each in kept["entregas"]] == [("Ana", 10)]
    assert [each["arquivo"] for each in kept["ignorados"]] == ["Bia.ipynb"]


@pytest.mark.usefixtures("warm_launcher")
def test_whoever_sent_a_pdf_by_email_is_not_said_to_have_sent_nothing(tmp_path):
    files = {"Ana Souza.ipynb": notebook(cells()), "Bia Lima.pdf": b"%PDF", "aviso.pdf": b"%PDF"}
    rows = [[n, name, ""] for n, name in enumerate(["Ana Souza", "Bia Lima", "Caio Melo"], 1)]
    sheet = write_csv(tmp_path / "c.csv", [["ID", "Student", "Aula"], *rows])
    report = corrigir(write_zip(tmp_path / "e.zip", files), tmp_path / "n", "--planilha", sheet)
    assert [each["situacao"] for each in report["entregas"]] == ["corrigida", "ilegivel"]
    assert [each["aluno"] for each in report["sem_entrega"]] == ["Caio Melo"]
