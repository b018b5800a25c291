import os

import pytest

# Read on import: the root conftest points every test at the recordings before it starts.
SERVICE = {
    name: os.environ.get(name, "") for name in ("GRADER_URL", "GRADER_MODELO", "GRADER_CHAVE")
}


@pytest.fixture(autouse=True)
def real_model(monkeypatch):
    if not SERVICE["GRADER_URL"]:
        pytest.fail("No live model: run `make test-live`, or set GRADER_URL and GRADER_MODELO.")
    for name, value in SERVICE.items():
        monkeypatch.setenv(name, value)
