"""Imports LangChain once, and forks a Jupyter kernel for each line of JSON on its input.

It imports nothing of the course, and nothing that binds itself to the kernel or to its streams on
import, as ipywidgets and mcp do.
"""

import gc
import importlib
import io
import json
import os
import sys
from contextlib import redirect_stderr, redirect_stdout

LIBRARIES = ["langchain_core.tools.convert", "langchain.agents", "langchain_openai"]


def import_libraries():
    gc.disable()
    # A kernel reads this on import, and ends when that process does.
    os.environ["JPY_PARENT_PID"] = str(os.getpid())
    for module in ("ipykernel.kernelapp", "ipykernel.debugger"):
        importlib.import_module(module)
    with redirect_stdout(io.StringIO()) as said, redirect_stderr(said):
        for module in LIBRARIES:
            importlib.import_module(module)
    assert not said.getvalue(), f"A learner would see this in a cell:\n{said.getvalue()}"
    gc.freeze()
    gc.enable()


def become_a_kernel(arguments, environment, folder):
    os.setsid()
    # Only now: Jupyter asks for the process's group at once, and later kills that group.
    print(os.getpid(), flush=True)
    with open(os.devnull, "r+b") as nothing:
        for descriptor in range(3):
            os.dup2(nothing.fileno(), descriptor)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    sys.argv[1:] = arguments
    sys.modules["ipykernel.kernelapp"].launch_new_instance()


def main():
    import_libraries()
    for line in sys.stdin:
        if not os.fork():
            return become_a_kernel(**json.loads(line))
        os.wait()
    return None


if __name__ == "__main__":
    main()
