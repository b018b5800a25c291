"""The teacher's notebook for Colab, with a stand-in for Colab's upload and download."""

import io
import json
import random
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from grader.classroom.reading.notebook import read_notebook
from grader.classroom.running import launch
from tests.classroom.making import cells, needs_linux, notebook, write_zip

NOTEBOOK = Path(__file__).parents[2] / "docs" / "corrigir_no_colab.ipynb"
ANA = {"silvaana_31_4410_aula.ipynb": notebook(cells())}


def zipped(files):
    return write_zip(io.BytesIO(), files).getvalue()


@pytest.fixture
def run_all(tmp_path, monkeypatch):
    """Returns the zip that was downloaded, if any."""

    def run(uploaded, **form):
        downloads = []
        files = SimpleNamespace(upload=lambda: uploaded, download=downloads.append)
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
        monkeypatch.setitem(sys.modules, "google", SimpleNamespace())
        monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace(files=files))
        lines = "\n".join(read_notebook(NOTEBOOK.read_bytes()).code).splitlines()
        for field, value in form.items():
            (at,) = (at for at, line in enumerate(lines) if line.startswith(f"{field} = "))
            lines[at] = f"{field} = {value!r}"
        exec("\n".join(lines), {})
        return zipfile.ZipFile(io.BytesIO(Path(*downloads).read_bytes())) if downloads else None

    return run


@needs_linux
def test_a_class_past_the_limits_of_one_students_zip(run_all, capsys):
    submissions = {
        "silvaana_31_4410_aula.zip": zipped({"aula.ipynb": notebook(cells())}),
        **{f"foto{n}.png": random.Random(n).randbytes(2**17) for n in range(210)},
    }
    sheet = b'Student,ID,Section,Outra (6),Aula (7)\n"Silva, Ana",31,A,,\n'
    uploaded = {"turma.zip": zipped(submissions), "notas.csv": sheet}
    result = run_all(uploaded, AULA="02", COLUNA="Aula (7)")
    assert b'"Silva, Ana",31,A,,10.00' in result.read("planilha_preenchida.csv")
    assert capsys.readouterr().out.startswith("Esta máquina isola as entregas")


def test_it_runs_unconfined_only_when_told_to(run_all, monkeypatch, capsys):
    monkeypatch.setattr(launch, "can_fork", lambda: False)
    with monkeypatch.context() as patch:
        patch.setattr(subprocess, "run", lambda *_, **__: pytest.fail("it ran"))
        assert run_all(ANA) is None
    assert capsys.readouterr().out.startswith("Esta máquina não consegue isolar")
    (entry,) = json.loads(run_all(ANA, SEM_ISOLAMENTO=True).read("notas.json"))["entregas"]
    assert entry["nota"] == 10


@pytest.mark.parametrize("uploaded", [{}, ANA | {"a.csv": b"", "b.csv": b""}])
def test_no_submission_or_two_sheets(run_all, uploaded, capsys):
    assert run_all(uploaded) is None
    assert "Volte ao passo 2" in capsys.readouterr().out
