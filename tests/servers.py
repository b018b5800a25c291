"""Starting Jupyter the way that a learner does, and finding where it sends the browser."""

import contextlib
import os
import socket
import subprocess
import time


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def jupyter_server(command, home, env=None):
    """Run the command with its settings under `home`, and yield the address that it opens."""
    home.mkdir(exist_ok=True)
    opened, log, browser = home / "opened.txt", home / "server.log", home / "browser.sh"
    opened.write_text("", encoding="utf-8")
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n', encoding="utf-8")
    browser.chmod(0o755)
    settings = {
        "BROWSER": str(browser),
        "JUPYTER_PORT": str(free_port()),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "IPYTHONDIR": str(home / "ipython"),
        **(env or {}),
    }
    with log.open("wb") as output:
        server = subprocess.Popen(
            command,
            cwd=home,
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 120
        while not (address := opened.read_text(encoding="utf-8").strip()):
            alive = server.poll() is None and time.monotonic() < deadline
            assert alive, log.read_text(encoding="utf-8")
            time.sleep(0.1)
        yield address
    finally:
        server.terminate()
        server.wait()
