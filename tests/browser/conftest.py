import contextlib
import os
import shutil
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import PATIENCE_MS, Lab
from tests.servers import jupyter_server


@pytest.fixture(scope="session")
def chromium():
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "Install Chromium, or give its path in CHROMIUM."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(chromium, tmp_path, monkeypatch):
    """`with visit(command) as page` starts a Jupyter server, and follows it into the browser."""
    # As for a learner: with nothing set, the recordings are the default.
    monkeypatch.delenv("GRADER_MODELO")

    @contextlib.contextmanager
    def started(command):
        screen = {"viewport": {"width": 1180, "height": 820}, "device_scale_factor": 1.5}
        with (
            jupyter_server(command, tmp_path / "home") as address,
            chromium.new_context(locale="en-US", **screen) as context,
        ):
            page = context.new_page()
            page.set_default_timeout(PATIENCE_MS)
            page.goto(address)
            yield page

    return started


@pytest.fixture
def start_lab(visit, tmp_path):
    @contextlib.contextmanager
    def started():
        command = [sys.executable, "-m", "grader", "iniciar", tmp_path / "aulas", "--abrir"]
        with visit(command) as page:
            yield Lab(page)

    return started


@pytest.fixture
def lab(start_lab):
    with start_lab() as running:
        yield running
