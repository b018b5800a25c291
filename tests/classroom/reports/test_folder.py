import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.classroom.reports.contents import GradedClass
from grader.classroom.reports.folder import Folder
from grader.course import COURSE
from grader.errors import CourseError
from tests.classroom.graded import attributed, file, moodle
from tests.classroom.making import RIGHT, read_csv

# With only the keys that the format began with.
FIRST_FORMAT = """{"formato": 1, "entregas": [
 {"aluno": "Ana", "arquivo": "a.ipynb", "aula": "00", "situacao": "corrigida", "nota": 5.0,
  "exercicios": {"limpar_cep": {"status": "incorreto", "nota": 0.5, "mensagens": ["Sobrou -."]}},
  "id": "7", "avisos": [], "celulas_com_erro": [], "devolutiva": "devolutivas/aula-00-ana-7.html"}],
 "ignorados": [{"arquivo": "foto.png", "aluno": null, "motivo": "Não é um notebook."}],
 "gerados": ["notas.csv", "notas.json"]}"""


def write(folder, *files):
    return Folder(folder, []).write(GradedClass(attributed(list(files)), COURSE))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".trava")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def counted(folder):
    rows = read_csv((folder / "notas.csv").read_bytes(), ";")
    return [(row["aluno"], row["aula"], row["nota"]) for row in rows if row["conta"] == "sim"]


def test_a_run_replaces_only_the_files_that_it_graded(tmp_path):
    write(
        tmp_path, file(moodle("Ana", 1), 0.5, code=RIGHT), file(moodle("Bia", 2), 0.9, digest="b")
    )
    first = json.loads((tmp_path / "notas.json").read_bytes())["entregas"][0]
    (tmp_path / "devolutivas" / "minha.html").write_bytes(b"do professor")
    write(
        tmp_path,
        file(moodle("Ana", 1), 1, lesson="03"),
        file(moodle("Bia", 2, "b.ipynb"), 0.7, digest="b"),
    )
    write(tmp_path, file(moodle("Ana", 1), None, lesson="04", situation="outra_aula"))
    assert counted(tmp_path) == [
        ("Ana", "02", "5,00"),
        ("Ana", "03", "10,00"),
        ("Bia", "02", "7,00"),
    ]
    assert first in json.loads((tmp_path / "notas.json").read_bytes())["entregas"]
    assert len(os.listdir(tmp_path / "devolutivas")) == 5
    assert ("Bia", "02", "9,00") in counted(min((tmp_path / "anteriores").iterdir()))


def test_notebooks_graded_one_at_a_time_add_up(tmp_path):
    for name, mark in [("", 0.1), ("Ana Sá", 0.5), ("Bia Luz", 1)]:
        write(tmp_path, file("aula.ipynb", mark, name))
    assert counted(tmp_path) == [
        ("Ana Sá", "02", "5,00"),
        ("aula", "02", "1,00"),
        ("Bia Luz", "02", "10,00"),
    ]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("Bia Luz.ipynb", "Ana Sá"), ("Bia Luz.ipynb", "Bia Luz")),
        (("Bia Luz.ipynb", "Ana Sá"), ("Ana Sá.ipynb", "Ana Sá")),
        (("aula.ipynb", "Ana Sá"), ("aula.ipynb", "Bia Luz")),
    ],
)
def test_a_mended_name_leaves_no_trace_of_the_wrong_one(tmp_path, before, after):
    for path, name in (before, after):
        write(tmp_path, file(path, 1, name, code=RIGHT))
    (entry,) = json.loads((tmp_path / "notas.json").read_bytes())["entregas"]
    assert (entry["aluno"], entry["conta"]) == (after[1], True)


def test_results_in_the_first_format_survive(tmp_path):
    (tmp_path / "devolutivas").mkdir()
    (tmp_path / "devolutivas" / "aula-00-ana-7.html").write_bytes(b"antiga")
    (tmp_path / "notas.json").write_text(FIRST_FORMAT, encoding="utf-8")
    (tmp_path / "notas.csv").write_bytes(b"talvez editada")
    write(tmp_path, file("Bia.ipynb"))
    assert counted(tmp_path) == [("Ana", "00", "5,00"), ("Bia", "02", "10,00")]
    now = contents(tmp_path)
    assert now["devolutivas/aula-00-ana-7.html"] == b"antiga" and b"talvez editada" in now.values()
    assert b"Sobrou -." in now["relatorio.html"] and b"foto.png" in now["relatorio.html"]


@pytest.mark.parametrize("name", ["notas.csv", "notas.json", "devolutivas/aula-02-ana.html"])
def test_a_file_that_the_teacher_edited_is_kept_and_named(tmp_path, name):
    write(tmp_path, file("Ana.ipynb", 0.5))
    hers = (tmp_path / name).read_bytes().replace(b"Ana", b"Ana Maria", 1)
    (tmp_path / name).write_bytes(hers)
    written = write(tmp_path, file("Ana.ipynb", 1))
    assert written.remarks[-1].endswith(f"você editou: {name}.")
    (archive,) = (tmp_path / "anteriores").iterdir()
    assert (archive / name).read_bytes() == hers


def test_an_interrupted_run_leaves_earlier_results_alone_and_keeps_its_own(tmp_path):
    write(tmp_path, file("Ana.ipynb", 0.5), file("Bia.ipynb"))
    before = contents(tmp_path)
    written = write(tmp_path, file("Ana.ipynb"), file("Bia.ipynb", None, situation="por_corrigir"))
    assert before.items() <= contents(tmp_path).items()
    assert counted(written.folder) == [("Ana", "02", "10,00")]


@pytest.mark.parametrize("failing", range(5))
def test_a_failure_at_any_file_changes_none_and_keeps_the_grades(tmp_path, monkeypatch, failing):
    write(tmp_path, file("Ana.ipynb", 0.5))
    before, usual, calls = contents(tmp_path), os.replace, iter(range(99))

    def replace(source, target):
        if next(calls) == failing:
            raise PermissionError(13, "Permission denied")
        usual(source, target)

    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(CourseError, match="falta permissão.*incompletas"):
        write(tmp_path, file("Ana.ipynb"), file("Bia.ipynb"))
    assert {k: v for k, v in contents(tmp_path).items() if "incompletas" not in k} == before
    assert len(counted(*(tmp_path / "incompletas").iterdir())) == 2


def test_runs_at_the_same_time_all_keep_their_results(tmp_path):
    lessons = ["00", "01", "02", "03"]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda n: write(tmp_path, file("Ana.ipynb", lesson=n)), lessons))
    assert [lesson for _, lesson, _ in counted(tmp_path)] == lessons


def test_what_is_not_ours_is_refused_before_any_grading(tmp_path):
    for source in (tmp_path / "planilha_preenchida.csv", tmp_path / "devolutivas" / "a"):
        with pytest.raises(CourseError, match="por cima"):
            Folder(tmp_path, [source])
    for content, words in [("[1]", "já existe"), ("{", "já existe"), ('{"formato": 2}', "nova")]:
        (tmp_path / "notas.json").write_text(content, encoding="utf-8")
        with pytest.raises(CourseError, match=words):
            Folder(tmp_path, [])
