import pytest
from typer.testing import CliRunner

from grader import conectar_cerebro
from grader.cli import app
from grader.notebooks import extras

pytestmark = pytest.mark.usefixtures("nothing_chosen", "no_recordings")


def failures():
    result = CliRunner().invoke(app, ["diagnostico"])
    failed = [line for line in result.output.splitlines() if not line.startswith("✓")]
    assert result.exit_code == bool(failed)
    return "\n".join(failed)


def pretend_installed(monkeypatch, **versions):
    real = extras.installed_version
    monkeypatch.setattr(extras, "installed_version", lambda name: versions.get(name, real(name)))


def test_a_working_live_model_passes(live_service):
    assert failures() == ""
    assert "tools" in live_service.seen[-1].body


def test_the_recordings_must_be_there(recording):
    assert "Faltam as gravações" in failures()
    with recording():
        conectar_cerebro([{"function": {"name": "f"}}])([{"role": "user", "content": "Oi"}])
    assert failures() == ""


def test_a_model_that_ignores_tools(live_service):
    live_service.respond = lambda path, body: live_service.chat(path, body | {"tools": []})
    assert failures().startswith("✗ Chamada de ferramenta: O modelo falso respondeu sem pedir")


def test_a_refused_connection_hides_its_consequences(live_service):
    live_service.always(401, "")
    assert failures().startswith("✗ Modelo")
    assert len(live_service.seen) == 1


@pytest.mark.parametrize(
    ("versions", "says"),
    [
        ({"langchain": "0.3.1"}, 'langchain (0.3.1): rode `python -m pip install "langchain<2,'),
        ({"rich": ""}, "rich (ausente)"),
        ({"ipywidgets": "7.7.1", "jupyterlab": "4.2", "jupyterlab_widgets": "3.0"}, "<2,>=1.1"),
    ],
)
def test_wrong_versions_come_with_the_command(versions, says, live_service, monkeypatch):
    pretend_installed(monkeypatch, **versions)
    assert says in failures()


def test_a_lessons_library_is_named_and_is_no_failure(live_service, monkeypatch):
    pretend_installed(monkeypatch, mcp="1.26.0")
    result = CliRunner().invoke(app, ["diagnostico"])
    assert result.exit_code == 0
    assert 'aulas 11, 20. Instale-as com `python -m pip install "mcp<3,>=2.4"`' in result.output


def test_upgraded_widgets_on_colab(live_service, colab_secrets, monkeypatch):
    pretend_installed(monkeypatch, ipywidgets="8.1.0")
    assert "O Colab não mostra" in failures()


def test_a_folder_that_cannot_be_written(live_service, tmp_path):
    (tmp_path / "dados").touch()
    assert "GRADER_PASTA" in failures()
