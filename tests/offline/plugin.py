"""Fails a test during which any Python tried to go beyond loopback, even if nobody complained."""

import importlib.util
import os
import shutil
import tempfile
from pathlib import Path

import pytest

_MAY_GO_OUT = {"live", "colab", "browser"}


def pytest_configure(config):
    folder = tempfile.TemporaryDirectory(prefix="grader-offline-")
    config.add_cleanup(folder.cleanup)
    copy = shutil.copy(Path(__file__).with_name("sitecustomize.py"), folder.name)
    spec = importlib.util.spec_from_file_location("offline_guard", copy)
    guard = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(guard)
    Path(guard.LOG).touch()
    config.pluginmanager.register(_Watch(guard))


class _Watch:
    def __init__(self, guard):
        self._guard = guard
        self._bytes_reported = 0

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        self._guard.active = _MAY_GO_OUT.isdisjoint(mark.name for mark in item.iter_markers())
        with pytest.MonkeyPatch.context() as patch:
            if self._guard.active:
                patch.setenv("PYTHONPATH", os.environ.get("PYTHONPATH", ""))
                self._guard.add_to_path(os.environ)
            return (yield)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self):
        report = yield
        if refused := Path(self._guard.LOG).read_bytes()[self._bytes_reported :]:
            self._bytes_reported += len(refused)
            text = f"Refused:\n{refused.decode()}"
            if report.failed:
                report.sections.append(("network", text))
            else:
                report.outcome, report.longrepr = "failed", text
                vars(report).pop("wasxfail", None)
        return report
