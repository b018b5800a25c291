"""One messy class, as each system hands it over, from the zip to the reports."""

import csv
import io
import json
import zipfile

import pytest

from grader.notebooks.files import notebook_path
from tests.classroom.making import (
    INTEREST,
    WRONG,
    cells,
    corrigir,
    needs_linux,
    notebook,
    write_zip,
)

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
def test_expected_grades(tmp_path, layout):
    files, expected = {}, {}
    for at, (name, number, file, content, grade) in enumerate(messy_class()):
        login = "".join(reversed(name.lower().split()))
        path = LAYOUTS[layout].format(name=name, id=number, login=login, at=at, file=file)
        files[path] = content
        unsigned = f"Turma A/{at}" if layout == "drive" and grade is None else name
        if grade != "listed":
            inner = "/aula.ipynb" if file.endswith(".zip") else ""
            expected[path + inner] = (login if layout == "canvas" else unsigned, grade)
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


def test_a_folder_with_the_teachers_sheet(tmp_path):
    source, sheet = tmp_path / "turma", tmp_path / "moodle.csv"
    source.mkdir()
    wrong = [*cells(**{INTEREST: WRONG}), "import os\n\n@tool\ndef quebrada(:"]
    (source / "Ana_7_assignsubmission_file_a.ipynb").write_bytes(notebook(wrong))
    (source / "Bia_8_assignsubmission_file_a.pdf").write_bytes(b"%PDF")
    (source / "Caio_9_assignsubmission_file_a.ipynb").write_bytes(notebook(cells("01")))
    sheet.write_text(
        'Identificador,Nota,Nota máxima\nParticipante7,,"100,00"\nParticipante8,,"100,00"\n',
        encoding="utf-8-sig",
    )
    options = "--aula", "02", "--planilha", sheet
    ana, bia, caio = corrigir(source, source / "saida", *options)["entregas"]
    report = (source / "saida" / "relatorio.html").read_text(encoding="utf-8")
    to_decide = report.partition("Para você decidir")[2].partition("</ul>")[0]
    assert "Caio</a>: Parece ser da aula 01" in to_decide and "Ana" not in to_decide
    (failure,) = ana["celulas_com_erro"]
    assert "(`def quebrada(:`)" in failure
    assert 7.5 <= ana["nota"] < 10
    assert (bia["aluno"], bia["situacao"], bia["nota"]) == ("Bia", "ilegivel", None)
    filled = (source / "saida" / "planilha_preenchida.csv").read_text(encoding="utf-8-sig")
    grades = [row["Nota"] for row in csv.DictReader(io.StringIO(filled))]
    assert grades == [f"{ana['nota'] * 10:.2f}".replace(".", ","), ""]
    again = corrigir(source, source / "saida", "--aula", "02")
    assert (again["entregas"], again["ignorados"]) == ([ana, bia, caio], [])
