import pytest

from grader import conectar
from grader.authoring import record as module
from grader.errors import CourseError
from grader.model import archive

pytestmark = pytest.mark.usefixtures("nothing_chosen", "no_recordings")


@pytest.fixture
def record(service, monkeypatch):
    """Records lesson 02 as if its notebook asked these questions; None is a cell that fails."""

    def run(*questions, fresh=False):
        def execute(path, env):
            assert path.parent.name == "solutions"
            with monkeypatch.context() as patch:
                for name, value in env.items():
                    patch.setenv(name, value)
                for question in questions:
                    if question is None:
                        raise CourseError("Uma célula falhou.")
                    conectar().invoke(question)

        monkeypatch.setattr(module, "execute", execute)
        monkeypatch.setattr(module, "build", run.built.append)
        module.record("02", service.url, "falso", fresh)

    run.built = []
    return run


def replies():
    return [r.message["content"] for r in archive.read(archive.lesson_file("02"))]


def test_a_failed_run_loses_nothing_and_a_whole_one_prunes_and_builds(record):
    record("a")
    with pytest.raises(CourseError):
        record("b", None)
    assert (replies(), record.built) == (["Resposta 1", "Resposta 2"], ["02"])
    record("b")
    assert (replies(), record.built) == (["Resposta 2"], ["02", "02"])


def test_a_fresh_run_names_the_lessons_whose_replies_it_kept(record, recording, capsys):
    with recording("07"):
        conectar().invoke("a")
    record("a", fresh=True)
    assert "outras aulas (07)" in capsys.readouterr().out


def test_a_key_goes_only_to_its_own_service_and_into_no_recording(record, service, monkeypatch):
    monkeypatch.setenv("GRADER_CHAVE", "sk-segredo")
    record("a")
    assert b"sk-segredo" not in archive.lesson_file("02").read_bytes()
    monkeypatch.setenv("GRADER_URL", f"{service.address}/outro/v1")
    record("b")
    assert [r.headers["authorization"] for r in service.seen] == ["Bearer sk-segredo", None]
