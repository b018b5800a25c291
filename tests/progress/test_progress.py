import base64
import json
import os
import re
import subprocess
import sys
import types
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grader
from grader.course import COURSE
from grader.errors import CourseError
from grader.progress import store, transfer
from grader.progress.marks import Marks, parse
from grader.progress.store import Store

seeded = settings(derandomize=True, deadline=None, max_examples=50, database=None)
by_id = st.dictionaries(st.text(max_size=2), st.floats(0, 1))
any_marks = st.builds(Marks, by_id, by_id)
WRITER = """
import sys
from grader.progress import store
from grader.progress.marks import Marks
for n in range(int(sys.argv[2])):
    store.current().add(Marks({f"{sys.argv[1]}{n}": 1}))
    print(n, flush=True)
"""


@pytest.fixture
def path():
    return Path(os.environ["GRADER_PASTA"], "progresso.json")


def solve():
    return grader.verificar("calcular_troco", lambda a, b: a - b)


@pytest.fixture
def drive(tmp_path, monkeypatch):
    """Colab, and where it mounts Google Drive: only on an empty folder."""

    def mount(point):
        if not Path(point, "MyDrive", ".mounted").exists():
            Path(point, "MyDrive").mkdir(parents=True)
            Path(point, "MyDrive", ".mounted").touch()

    colab = types.SimpleNamespace(drive=types.SimpleNamespace(mount=mount))
    monkeypatch.setitem(sys.modules, "google", types.SimpleNamespace(colab=colab))
    monkeypatch.setitem(sys.modules, "google.colab", colab)
    monkeypatch.setattr(transfer, "DRIVE", tmp_path / "drive")
    return transfer.DRIVE


def writer(prefix, count):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, prefix, str(count)], stdout=subprocess.PIPE
    )


def test_format_1_opens_whole(path):
    stored = '{"formato": 1, "exercicios": {"calculate": 0.5, "antigo": 1}, "perguntas": {"p": 1}}'
    path.write_text(stored, encoding="utf-8-sig")
    solve()
    expected = Marks({"calculate": 0.5, "antigo": 1, "calcular_troco": 1}, {"p": 1})
    assert Store(path).load() == expected


def test_the_best_mark_survives_a_restart(path):
    solve()
    grader.verificar("calcular_troco", lambda a, b: 0)
    assert Store(path).load() == Marks({"calcular_troco": 1})
    assert "Próximo passo: o exercício `limpar_cep`, na aula 00" in grader.progresso().text


def test_two_notebooks_at_once_lose_nothing(path):
    for process in [writer("a", 40), writer("b", 40)]:
        process.communicate()
    assert len(Store(path).load().exercicios) == 80


def test_a_kill_while_writing_keeps_what_was_saved(path):
    with writer("a", 100_000) as process:
        for _ in range(20):
            process.stdout.readline()
        process.kill()
    solve()
    assert len(Store(path).load().exercicios) >= 21
    assert not Store(path).set_aside()


@pytest.mark.parametrize("content", [b"", b'{"formato": 1, "exerc', b"[1]", b"\xff\x00\xfe"])
def test_a_damaged_file_is_set_aside(path, content):
    path.write_bytes(content)
    solve()
    assert [each.read_bytes() for each in Store(path).set_aside()] == [content]
    assert Store(path).load() == Marks({"calcular_troco": 1})
    assert "posto de lado" in grader.progresso().text


def test_a_newer_releases_file_is_left_alone(path):
    path.write_text('{"formato": 2}', encoding="utf-8")
    solve()
    assert "versão mais nova" in grader.progresso().text
    assert json.loads(path.read_bytes()) == {"formato": 2}


def test_a_folder_that_cannot_be_written_stops_nothing(tmp_path, monkeypatch):
    obstacle = tmp_path / "pasta"
    obstacle.touch()
    monkeypatch.setenv("GRADER_PASTA", str(obstacle / "dentro"))
    solve()
    assert re.search(r"não está sendo salvo.*Comece aqui: 1 de 2", grader.progresso().text, re.S)
    obstacle.unlink()
    assert "não está sendo salvo" not in grader.progresso().text
    assert Store(obstacle / "dentro" / "progresso.json").load().exercicios == {"calcular_troco": 1}


def test_export_and_import_merge_two_machines(tmp_path, monkeypatch):
    carried = str(tmp_path / "meu.json")
    solve()
    grader.exportar_progresso(carried)
    monkeypatch.setenv("GRADER_PASTA", str(tmp_path / "outra"))
    store.current().add(Marks({"calcular_troco": 0, "calculate": 1}))
    grader.importar_progresso(carried)
    assert store.current().load().exercicios == {"calcular_troco": 1, "calculate": 1}


@pytest.mark.parametrize("action", [grader.exportar_progresso, grader.importar_progresso])
def test_another_file_is_neither_read_nor_overwritten(tmp_path, action):
    other = tmp_path / "aula.ipynb"
    other.write_bytes(b'{"cells": []}')
    with pytest.raises(CourseError, match="aula.ipynb não é um arquivo de progresso"):
        action(str(other))
    assert other.read_bytes() == b'{"cells": []}'


def test_an_export_replaces_an_earlier_one_and_counts_only_what_is_done(tmp_path):
    carried = tmp_path / "meu.json"
    store.current().add(Marks({"calcular_troco": 0, "calculate": 0.5}, {"p": 0}))
    assert "concluídos: 0. Perguntas acertadas: 0" in grader.exportar_progresso(str(carried)).text
    solve()
    card = grader.exportar_progresso(str(carried)).text
    assert "concluídos: 1." in card and 'importar_progresso("meu.json")' in card
    assert parse(carried.read_bytes(), "") == store.current().load()


def test_an_export_leaves_another_persons_file_alone(tmp_path):
    theirs, carried = Marks({"calculate": 1}), tmp_path / "meu.json"
    carried.write_text(theirs.to_text(), encoding="utf-8")
    solve()
    with pytest.raises(CourseError, match="outra pessoa") as refusal:
        grader.exportar_progresso(str(carried))
    assert parse(carried.read_bytes(), "") == theirs
    assert store.current().load() == Marks({"calcular_troco": 1})
    exec(str(refusal.value).split("`")[1], {})
    assert "concluídos: 2." in grader.exportar_progresso(str(carried)).text


def test_a_folder_in_an_unmounted_drive_waits_for_the_mount(drive, monkeypatch):
    folder = drive / "MyDrive" / "curso"
    monkeypatch.setenv("GRADER_PASTA", str(folder))
    card = repr(solve())
    assert "não está sendo salvo" in card and "não está aberto" in grader.progresso().text
    assert not drive.exists()
    exec(card.split("`")[1], {})
    assert "Atenção" not in repr(solve()) + grader.progresso().text
    assert Store(folder / "progresso.json").load() == Marks({"calcular_troco": 1})


def test_on_colab_progress_lasts_only_in_drive(drive, tmp_path, monkeypatch):
    solve()
    assert "some quando o Colab" in grader.progresso().text
    grader.guardar_no_drive()
    assert "some quando o Colab" not in grader.progresso().text
    monkeypatch.setenv("GRADER_PASTA", str(tmp_path / "outra"))
    monkeypatch.setattr("socket.gethostname", lambda: "outra")
    grader.guardar_no_drive()
    assert store.current().load().exercicios == {"calcular_troco": 1}


def test_the_end_of_the_course_has_a_summary_with_the_name_as_text(monkeypatch):
    monkeypatch.setattr(sys.modules["__main__"], "NOME", "<b>Zé</b>", raising=False)
    for each in COURSE.lessons():
        ids = ([item.id for item in items] for items in (each.exercises, each.questions))
        store.current().add(Marks(*(dict.fromkeys(part, 1) for part in ids)))
    view = grader.progresso()
    page = base64.b64decode(re.search(r'base64,([^"]+)', view.html)[1]).decode()
    assert "Você terminou o curso." in view.text
    assert "&lt;b&gt;Zé&lt;/b&gt;" in page and "✓ 02 · A primeira ferramenta" in page


@seeded
@given(any_marks, any_marks)
def test_merging_ignores_order_and_survives_storage(one, other):
    assert one | other == other | one == one | other | one
    assert parse((one | other).to_text().encode(), "p") == one | other


@seeded
@given(any_marks, st.data())
def test_a_cut_file_is_never_misread(marks, data):
    content = marks.to_text().encode()
    with pytest.raises(CourseError):
        parse(content[: data.draw(st.integers(0, len(content) - 1))], "p")
