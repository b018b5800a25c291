import pytest

from grader.notebooks import extras


def pretend(monkeypatch, **versions):
    real = extras.installed_version
    monkeypatch.setattr(extras, "installed_version", lambda name: versions.get(name, real(name)))


def test_the_development_environment_lacks_nothing():
    assert [extras.lacking(f"aula{number:02}") for number in range(21)] == [[]] * 21


@pytest.mark.parametrize("version", ["", "1.26.0", "3.0.0"])
def test_an_absent_package_or_another_version_is_lacking(monkeypatch, version):
    pretend(monkeypatch, mcp=version)
    assert extras.lacking("aula11") == ["mcp<3,>=2.4"]
    assert extras.lacking("aula14") == extras.lacking("aula02") == extras.lacking("lista1") == []


def test_the_course_s_own_requirements_are_no_lesson_s(monkeypatch):
    pretend(monkeypatch, rich="")
    assert extras.lacking("aula11") == []
    assert extras.unmet(extras.declared()) == ["rich>=13.9"]
