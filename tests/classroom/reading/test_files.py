import io
import os
from contextlib import ExitStack

from grader.classroom.reading import files
from tests.classroom.making import write_zip


def zipped(entries):
    return write_zip(io.BytesIO(), entries).getvalue()


def listed(source):
    with ExitStack() as stack:
        return {f.path: f.refusal or f.read() for f in files.list_files(source, [], stack)}


def test_a_class_zip_in_a_folder_has_a_classes_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_INNER_FILES", 3)
    monkeypatch.setattr(files, "MOST_ZIP_BYTES", 1_000)
    entries = {f"{n}.ipynb": os.urandom(500) for n in range(5)}
    own = {"ana.zip": zipped({"a.ipynb": b"a"}), "bia.zip": zipped(dict.fromkeys("abcd", b""))}
    write_zip(tmp_path / "turma.zip", entries | own)
    found = listed(tmp_path)
    assert "limite de 3 arquivos" in found.pop("turma.zip/bia.zip")
    assert found == {f"turma.zip/{k}": v for k, v in (entries | {"ana.zip/a.ipynb": b"a"}).items()}


def test_a_students_zip_is_not_inflated_again_for_each_file(tmp_path, monkeypatch):
    opened, usual = [], files._open_zip
    monkeypatch.setattr(files, "_open_zip", lambda file: opened.append(file.path) or usual(file))
    own = zipped({f"{n}.png": b"x" for n in range(30)})
    assert len(listed(write_zip(tmp_path / "t.zip", {f"{n}.zip": own for n in range(10)}))) == 300
    assert opened.count("0.zip") <= 2


def test_libraries_zipped_by_accident_are_one_line(tmp_path):
    entries = {f"p/.venv/lib/{n}.ipynb": b"" for n in range(files.MOST_INNER_FILES + 1)}
    write_zip(tmp_path / "t.zip", {"ana.zip": zipped(entries | {"p/a.ipynb": b"a"})})
    (tmp_path / "bia" / ".git" / "objects").mkdir(parents=True)
    assert list(listed(tmp_path)) == [
        "bia/.git",
        "t.zip/ana.zip/p/.venv",
        "t.zip/ana.zip/p/a.ipynb",
    ]
