import shutil
from pathlib import Path

import pytest

from grader.authoring.bundle import package_bundle
from tests.environments import Environment


@pytest.fixture(scope="session")
def bundle():
    return package_bundle()


@pytest.fixture(scope="session")
def colab_machine(tmp_path_factory):
    environment = Environment.like_colab(tmp_path_factory.mktemp("colab"))
    return environment, environment.versions()


@pytest.fixture
def colab(colab_machine, tmp_path_factory, monkeypatch):
    """A new Colab machine. Afterwards, checks that no version moved and removes what was added."""
    environment, preinstalled = colab_machine
    profile = tmp_path_factory.mktemp("ipython")
    startup = profile / "profile_default" / "startup"
    startup.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("stand_in.py"), startup)
    monkeypatch.setenv("IPYTHONDIR", str(profile))
    # As for a learner: with nothing set, the recordings are the default.
    monkeypatch.delenv("GRADER_MODELO")
    assert not {"curso-ferramentas-llm", "langchain-openai", "mcp"} & set(preinstalled)
    yield environment
    installed = environment.versions()
    if added := installed.keys() - preinstalled.keys():
        environment.uv("uninstall", *added)
    assert {name: installed.get(name) for name in preinstalled} == preinstalled
