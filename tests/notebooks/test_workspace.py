"""`grader iniciar` never loses the learner's work."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import CourseError
from grader.notebooks import workspace
from grader.notebooks.lab import open_lab
from grader.notebooks.workspace import RECORD, deliver


def install(mine, **lessons):
    """Run the command of a release that has these lessons."""
    with tempfile.TemporaryDirectory() as release:
        for name, text in lessons.items():
            write(Path(release), name, text)
        with mock.patch.object(workspace, "folder", lambda edition: Path(release)):
            return deliver(mine)


def write(folder, name, text):
    (folder / f"{name}.ipynb").write_text(text, encoding="utf-8")


def contents(folder):
    return {path.stem: path.read_text(encoding="utf-8") for path in folder.glob("*.ipynb")}


def test_a_second_run_keeps_changes_and_restores_what_was_deleted(tmp_path):
    mine = tmp_path / "Área de trabalho" / "aulas"
    assert install(mine, a="a1", b="b1").news[0] == "2 aulas copiadas."
    write(mine, "a", "minha")
    (mine / "b.ipynb").unlink()
    assert install(mine, a="a1", b="b1").news[0] == "1 aula copiada."
    assert contents(mine) == {"a": "minha", "b": "b1"}


def test_an_upgrade_refreshes_the_untouched_and_leaves_the_new_beside_the_changed(tmp_path):
    install(tmp_path, a="a1", b="b1", c="c1")
    write(tmp_path, "a", "minha a")
    write(tmp_path, "c", "minha c")
    assert install(tmp_path, a="a2", b="b2", c="c1", d="d1").news[:-1] == [
        "1 aula copiada.",
        "a.ipynb: a sua ficou como está; a nova é a_nova.ipynb.",
        "b.ipynb: atualizada.",
    ]
    expected = {"a": "minha a", "a_nova": "a2", "b": "b2", "c": "minha c", "d": "d1"}
    assert contents(tmp_path) == expected
    assert install(tmp_path, a="a2", b="b2", c="c1", d="d1").news[:-1] == []
    assert contents(tmp_path) == expected


def test_the_copy_beside_is_replaced_only_while_untouched(tmp_path):
    write(tmp_path, "a", "minha")
    install(tmp_path, a="a1")
    install(tmp_path, a="a2")
    assert contents(tmp_path) == {"a": "minha", "a_nova": "a2"}
    write(tmp_path, "a_nova", "minha também")
    install(tmp_path, a="a3")
    assert contents(tmp_path) == {"a": "minha", "a_nova": "minha também", "a_nova2": "a3"}


@pytest.mark.parametrize("record", [b"", b"\xff\xfe{", b"[]", b"{}", b'{"digests": 3}'])
def test_a_damaged_record_loses_nothing(tmp_path, record):
    install(tmp_path, a="a1", b="b1")
    write(tmp_path, "a", "minha")
    (tmp_path / RECORD).write_bytes(record)
    install(tmp_path, a="a1", b="b1")
    assert contents(tmp_path) == {"a": "minha", "a_nova": "a1", "b": "b1"}


def test_a_record_of_format_1_is_understood(tmp_path):
    digest_of_abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    record = json.dumps({"format": 1, "digests": [digest_of_abc]})
    (tmp_path / RECORD).write_text(record, encoding="utf-8")
    write(tmp_path, "a", "abc")
    install(tmp_path, a="a2")
    assert contents(tmp_path) == {"a": "a2"}


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.sampled_from([1, 2, 3, "a", "a_nova", "a_nova2", RECORD]), max_size=10))
def test_no_sequence_of_edits_and_releases_loses_work(steps):
    with tempfile.TemporaryDirectory() as scratch:
        mine, work = Path(scratch), {}
        for at, step in enumerate(steps):
            if step == RECORD:
                (mine / RECORD).unlink(missing_ok=True)
            elif isinstance(step, str):
                work[step] = f"minha {at}"
                write(mine, step, work[step])
            else:
                install(mine, a=f"versão {step}")
            assert work.items() <= contents(mine).items()


@pytest.mark.parametrize(
    "place, cause", [("arquivo", "é um arquivo"), ("arquivo/aulas", "parte do caminho")]
)
def test_an_unusable_folder_is_named(tmp_path, place, cause):
    (tmp_path / "arquivo").touch()
    with pytest.raises(CourseError, match=cause):
        install(tmp_path / place, a="a1")


@pytest.mark.parametrize("obstacle", ["a.ipynb", RECORD])
def test_one_files_trouble_does_not_stop_the_rest(tmp_path, obstacle):
    (tmp_path / obstacle).mkdir()
    delivery = install(tmp_path, a="a1", b="b1")
    assert delivery.troubles == [f"Não consegui gravar {obstacle}: há uma pasta com esse nome."]
    assert (tmp_path / "b.ipynb").read_bytes() == b"b1"


def test_a_copy_that_was_cut_short_is_completed(tmp_path):
    write(tmp_path, "a", "aula int")
    install(tmp_path, a="aula inteira")
    assert contents(tmp_path) == {"a": "aula inteira"}


def test_a_full_disk_leaves_no_half_file(tmp_path):
    resource = pytest.importorskip("resource")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "grader", "iniciar", tmp_path],
        capture_output=True,
        encoding="utf-8",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert done.returncode == 1 and "00_comece_aqui.ipynb: falta espaço" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == [RECORD]


def test_the_courses_own_folder_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(workspace, "folder", lambda edition: tmp_path / edition)
    with pytest.raises(CourseError, match="originais"):
        deliver(tmp_path / "solutions")


def test_a_missing_jupyterlab_names_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlab.labapp", None)
    with pytest.raises(CourseError, match="pip install jupyterlab"):
        open_lab(tmp_path)
