import pytest

from grader.authoring.colab import package_bundle
from tests.environments import Environment

# The part of Colab's own module that the course meets in a notebook that has no secrets.
COLAB_MODULE = """
def _stand_in_for_colab():
    import sys
    from types import ModuleType

    userdata = ModuleType("google.colab.userdata")
    for name in ("SecretNotFoundError", "NotebookAccessError", "TimeoutException"):
        setattr(userdata, name, type(name, (Exception,), {}))

    def get(name):
        raise userdata.SecretNotFoundError(name)

    userdata.get = get
    sys.modules["google.colab"] = ModuleType("google.colab")
    sys.modules["google.colab"].userdata = userdata


_stand_in_for_colab()
"""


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
    (startup / "colab.py").write_text(COLAB_MODULE, encoding="utf-8")
    monkeypatch.setenv("IPYTHONDIR", str(profile))
    # As for a learner: with nothing set, the recordings are the default.
    monkeypatch.delenv("GRADER_MODELO")
    assert not {"curso-ferramentas-llm", "langchain-openai", "mcp"} & set(preinstalled)
    yield environment
    installed = environment.versions()
    if added := installed.keys() - preinstalled.keys():
        environment.uv("uninstall", *added)
    assert {name: installed.get(name) for name in preinstalled} == preinstalled
