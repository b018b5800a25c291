"""Forks the kernels of the lessons from one process, which saves importing LangChain in each.

They are real kernels, one for each notebook. The first lessons' solutions, which have to work
before LangChain is loaded, get a new Python, and so does every notebook in `make test-colab`.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from jupyter_client.provisioning import local_provisioner

_FORKED = ("lessons/", "solutions/", "tests/classroom/inside/test_against_a_kernel.py")
_NEVER_FORKED = ("solutions/00", "solutions/01", "solutions/02")


def pytest_configure(config):
    if sys.platform == "linux":
        forks = _Forks()
        config.add_cleanup(forks.close)
        config.pluginmanager.register(forks)


class _Kernel(psutil.Process):
    """As much of `Popen` as Jupyter uses."""

    stdin = stdout = stderr = None

    def poll(self):
        return None if self.is_running() else 0


class _Forks:
    def __init__(self):
        self._server = None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        with pytest.MonkeyPatch.context() as patch:
            if item.nodeid.startswith(_FORKED) and not item.nodeid.startswith(_NEVER_FORKED):
                patch.setattr(local_provisioner, "launch_kernel", self._launch)
            return (yield)

    def _launch(self, command, env, cwd, **_):
        """One kernel at a time: the server takes the next request when the last kernel is dead."""
        self._server = self._server or subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("server.py")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        arguments = command[command.index("ipykernel_launcher") + 1 :]
        request = {"arguments": arguments, "environment": env, "folder": os.fspath(cwd)}
        print(json.dumps(request), file=self._server.stdin, flush=True)
        pid = self._server.stdout.readline()
        assert pid, "The process that forks the kernels has ended: see its stderr."
        return _Kernel(int(pid))

    def close(self):
        if self._server:
            self._server.kill()
            self._server.communicate()
