import os
import subprocess
import sys
from pathlib import Path

import pytest

from scripts import real_model

pytestmark = pytest.mark.skipif(os.name == "nt", reason="an author's tool, run through make")


def test_a_server_it_started_is_stopped_and_the_commands_status_is_kept(tmp_path):
    ollama = tmp_path / "ollama"
    body = '[ "$1" = serve ] && echo $$ > pid && exec sleep 30; [ -s pid ]'
    ollama.write_text(f"#!/bin/sh\ncd {tmp_path}\n{body}\n", encoding="utf-8")
    ollama.chmod(0o755)
    env = os.environ | {"PATH": f"{tmp_path}:{os.defpath}", "XDG_CACHE_HOME": str(tmp_path)}
    command = ["sh", "-c", '[ "$GRADER_MODELO" = smollm3 ] && exit 7']
    assert subprocess.run([sys.executable, real_model.__file__, *command], env=env).returncode == 7
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_bytes()), 0)


def test_a_refused_download_has_its_own_status(tmp_path, monkeypatch):
    def environment_whose_download_fails(folder, **_):
        python = folder / "bin" / "python"
        python.parent.mkdir(parents=True)
        python.write_text('#!/bin/sh\n[ "$2" = pip ]\n', encoding="utf-8")
        python.chmod(0o755)

    monkeypatch.setattr(real_model, "CACHE", tmp_path)
    monkeypatch.setattr(real_model.venv, "create", environment_whose_download_fails)
    with pytest.raises(SystemExit) as raised:
        real_model.create_model(Path("unused"))
    assert raised.value.code == 75
