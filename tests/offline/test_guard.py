"""The guard, in a pytest of its own. The events are raised by hand, so nothing is ever sent."""

import subprocess
import sys
from xml.etree import ElementTree

import nbformat
import pytest

from tests.environments import ROOT

NAME, NUMBER = "fora.invalid", "192.0.2.1"
OUTWARD = f"import sys\ntry: sys.audit('socket.getaddrinfo', {NAME!r}, 80)\nexcept OSError: pass"
REFUSED = {
    "connect": f"sys.audit('socket.connect', None, ({NUMBER!r}, 80))",
    "connect_6": "sys.audit('socket.connect', None, ('2001:db8::1', 80, 0, 0))",
    "sendto": f"sys.audit('socket.sendto', None, ({NUMBER!r}, 53))",
    "sendmsg": f"sys.audit('socket.sendmsg', None, ({NUMBER!r}, 53))",
    "getaddrinfo": "sys.audit('socket.getaddrinfo', b'localhost.invalid', 80, 0, 0, 0)",
    "gethostbyname": f"sys.audit('socket.gethostbyname', {NAME!r})",
    "gethostbyaddr": f"sys.audit('socket.gethostbyaddr', {NUMBER!r})",
    "getnameinfo": f"sys.audit('socket.getnameinfo', ({NUMBER!r}, 80))",
    # Unguarded, a Unix socket takes this address for a TypeError.
    "connect_by_name": f"socket.socket(socket.AF_UNIX).connect(({NAME!r}, 80))",
}
SWALLOWED = {
    "child": f"python({OUTWARD!r})",
    "child_with_no_environment": f"python({OUTWARD!r}, env={{}})",
    "thread": f"ThreadPoolExecutor().submit(exec, {OUTWARD!r}, {{}}).result()",
}
ALLOWED = {
    "own_server": "s = socket.create_server(('127.0.0.1', 0)); "
    "socket.create_connection(s.getsockname())",
    "localhost": "sys.audit('socket.getaddrinfo', 'localhost', 80, 0, 0, 0)",
    "no_host": "sys.audit('socket.getaddrinfo', None, 80, 0, 0, 0)",
    "number_needs_no_look_up": f"sys.audit('socket.getaddrinfo', {NUMBER!r}, 80, 0, 0, 0)",
    "loopback_6": "sys.audit('socket.connect', None, ('::1', 80, 0, 0))",
    "mapped": "sys.audit('socket.connect', None, ('::ffff:127.0.0.2', 80, 0, 0))",
    "unix": "sys.audit('socket.connect', None, 'kernel.sock')",
    "connected": "sys.audit('socket.sendmsg', None, None)",
}
EXEMPT = ("live", "colab", "browser")
OPENING = """
import socket, subprocess, sys, pytest
from concurrent.futures import ThreadPoolExecutor

def python(code, **options):
    subprocess.run([sys.executable, "-c", code], check=True, **options)
"""


@pytest.fixture(scope="module")
def failures(tmp_path_factory):
    """By test, the text of its failure, or nothing."""
    folder = tmp_path_factory.mktemp("guarded")
    bodies = {
        **{name: f"with pytest.raises(PermissionError): {code}" for name, code in REFUSED.items()},
        **SWALLOWED,
        **ALLOWED,
    }
    tests = [f"def test_{name}():\n    {body}" for name, body in bodies.items()]
    tests[1:1] = [
        f"@pytest.mark.{mark}\ndef test_{mark}():\n    {REFUSED['connect']}; {SWALLOWED['child']}"
        for mark in EXEMPT
    ]
    (folder / "test_it.py").write_text("\n".join([OPENING, *tests]), encoding="utf-8")
    cells = [nbformat.v4.new_code_cell(source) for source in ("x = 1", OUTWARD)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "kernel.ipynb")
    # This run's own guard has to stay out of that one, and out of its children.
    start = "import os, pytest; del os.environ['PYTHONPATH']; pytest.main()"
    options = ["-p", "tests.offline.plugin", "--nbval-lax", "--nbval-current-env"]
    report = folder / "report.xml"
    command = [sys.executable, "-E", "-c", start, *options, f"--junitxml={report}", folder]
    subprocess.run(command, cwd=ROOT, check=True)
    return {
        case.get("name").removeprefix("test_"): "".join(case.itertext())
        for case in ElementTree.parse(report).iter("testcase")
    }


@pytest.mark.parametrize("name", [*REFUSED, *SWALLOWED, "Cell 1"])
def test_an_attempt_fails_its_test_though_the_error_was_caught(failures, name):
    assert failures[name].startswith("Refused:")
    assert failures[name].count("beyond loopback") == 1


@pytest.mark.parametrize("name", [*ALLOWED, *EXEMPT, "Cell 0"])
def test_loopback_and_the_runs_that_install_are_left_alone(failures, name):
    assert failures[name] == ""


def test_this_run_is_guarded(pytestconfig):
    assert pytestconfig.pluginmanager.has_plugin("tests.offline.plugin")
