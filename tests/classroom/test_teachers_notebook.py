"""The teacher's notebook for Colab, with a stand-in for Colab's upload and download."""

import io
import sys
import tempfile
import zipfile
from pathlib import Path
from types import SimpleNamespace

from grader.classroom.reading.notebook import read_notebook
from tests.classroom.making import cells, notebook, write_zip

NOTEBOOK = Path(__file__).parents[2] / "docs" / "corrigir_no_colab.ipynb"


def test_from_upload_to_download(tmp_path, monkeypatch):
    submissions = {"silvaana_31_4410_aula.ipynb": notebook(cells())}
    uploaded = {
        "turma.zip": write_zip(io.BytesIO(), submissions).getvalue(),
        "notas.csv": b'Student,ID,Section,Aula (7)\n"Silva, Ana",31,A,\n',
    }
    downloads = []
    files = SimpleNamespace(upload=lambda: uploaded, download=downloads.append)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setitem(sys.modules, "google", SimpleNamespace())
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace(files=files))
    exec("\n".join(read_notebook(NOTEBOOK.read_bytes()).code), {})
    with zipfile.ZipFile(*downloads) as result:
        assert b'"Silva, Ana",31,A,10.00' in result.read("planilha_preenchida.csv")
