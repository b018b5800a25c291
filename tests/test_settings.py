import os
import stat

import pytest

from grader import conectar, settings
from grader.errors import CourseError
from grader.settings import RECORDED, Choice, current_choice

pytestmark = pytest.mark.usefixtures("nothing_chosen", "no_recordings")

A, B = "https://a.example/v1", "https://b.example/v1"


def test_the_default_is_the_recordings():
    assert current_choice() == Choice(RECORDED)


def test_a_saved_choice_comes_back_and_is_private():
    settings.save_choice(Choice(A, "m", "sk-segredo"))
    assert current_choice() == Choice(A, "m", "sk-segredo")
    assert "segredo" not in repr(current_choice())
    assert os.name == "nt" or stat.S_IMODE(settings.choice_file().stat().st_mode) == 0o600


def write_choice(text):
    settings.write_whole(settings.choice_file(), text)


def test_format_1_opens():
    write_choice('{"format": 1, "url": "ollama", "model": "qwen3:4b", "key": ""}')
    assert current_choice() == Choice("ollama", "qwen3:4b")


@pytest.mark.parametrize(
    "text", ["", "[]", '{"format": 1, "url": 3, "model": "", "key": ""}', '{"format": 2}']
)
def test_an_unreadable_choice_is_no_silent_fallback(text):
    write_choice(text)
    with pytest.raises(CourseError, match="escolher_modelo"):
        conectar()
    assert conectar("gravado").model_name == RECORDED


@pytest.mark.parametrize("source", [None, "ollama"])
def test_forced_recordings_ignore_every_choice(source, monkeypatch, colab_secrets):
    settings.save_choice(Choice(A, "m"))
    settings.choose_for_this_process(Choice(B, "m"))
    colab_secrets["GRADER_URL"] = A
    monkeypatch.setenv("GRADER_MODELO", "gravado")
    monkeypatch.setattr("grader.model.connect.prepare", pytest.fail)
    assert conectar(source).model_name == RECORDED


def test_a_model_with_no_address_is_no_silent_fallback(monkeypatch):
    monkeypatch.setenv("GRADER_MODELO", "qwen3:4b")
    with pytest.raises(CourseError, match="falta GRADER_URL"):
        conectar()


def test_colab_secrets_choose_the_model(colab_secrets):
    assert current_choice() == Choice(RECORDED)
    colab_secrets.update(GRADER_URL=A, GRADER_MODELO="m", GRADER_CHAVE="k\n")
    assert conectar().model_name == "m"
    assert current_choice() == Choice(A, "m", "k")


def test_a_secret_that_times_out_is_never_taken_for_a_missing_one(colab_secrets, capsys):
    colab_secrets["GRADER_URL"] = ...
    assert conectar().model_name == RECORDED
    assert "não respondeu quando pedi o segredo GRADER_URL" in capsys.readouterr().out
    colab_secrets.update(GRADER_URL=A, GRADER_MODELO="m", GRADER_CHAVE=...)
    with pytest.raises(CourseError, match="segredo GRADER_CHAVE"):
        conectar()


def test_a_secret_this_notebook_may_not_read_is_named(colab_secrets):
    colab_secrets["GRADER_URL"] = None
    with pytest.raises(CourseError, match="acesso ao segredo GRADER_URL"):
        conectar()


def test_the_folder_can_be_a_secret(colab_secrets, monkeypatch, tmp_path):
    monkeypatch.delenv("GRADER_PASTA")
    colab_secrets["GRADER_PASTA"] = str(tmp_path)
    assert settings.data_folder() == tmp_path


def test_a_key_never_follows_a_change_of_address(colab_secrets, monkeypatch):
    settings.save_choice(Choice(A, "m", "saved"))
    monkeypatch.setenv("GRADER_CHAVE", "stray")
    assert current_choice().key == "saved"
    monkeypatch.delenv("GRADER_CHAVE")
    colab_secrets.update(GRADER_URL=A, GRADER_CHAVE="secret")
    settings.forget_secrets()
    monkeypatch.setenv("GRADER_URL", B)
    assert current_choice() == Choice(B)


@pytest.mark.parametrize("arguments", [("sk-segredo",), (A, "m"), (None, "gpt"), ("gravado", "m")])
def test_conectar_names_what_it_accepts(arguments):
    with pytest.raises(CourseError, match='`"gravado"`, `"ollama"` ou nenhuma') as raised:
        conectar(*arguments)
    assert "segredo" not in str(raised.value)


def test_nothing_is_written_into_a_drive_that_is_not_mounted(tmp_path, monkeypatch):
    monkeypatch.setattr(settings, "on_colab", lambda: True)
    with pytest.raises(OSError, match="Drive não está aberto"):
        settings.write_whole(tmp_path / "drive/MyDrive/curso/laboratorio.json", "{}")
    assert not (tmp_path / "drive").exists()
