import pytest
from IPython.core.inputtransformer2 import TransformerManager

from grader.classroom.inside import shell


@pytest.fixture(autouse=True)
def no_shell(monkeypatch):
    """The real one would take over this process, as it does a submission's."""
    monkeypatch.setattr(shell, "install", TransformerManager)
