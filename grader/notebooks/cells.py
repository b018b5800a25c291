"""Running the code of a cell outside a notebook, and naming a cell in a message."""

import ast
import linecache
import re
from typing import Any

from grader.text import clip

# Many cells open with the same imports, so those do not tell which one is meant.
_TELLING_LINE = re.compile(r"^(?!from |import )[^\s@#)].*", re.MULTILINE)


def telling_line(source: str) -> str:
    """The line to know a cell by, safe to put between backticks."""
    found = _TELLING_LINE.search(source)
    return clip((found[0] if found else source.strip().partition("\n")[0]).replace("`", "'"), 60)


def run_source(source: str, label: str, names: dict[str, Any] | None = None) -> dict[str, Any]:
    """Run a cell's code, alone or among `names`, and return the names that it leaves."""
    filename = f"<{label}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    namespace = {"__name__": "__main__"} if names is None else names
    code = compile(source, filename, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    if awaiting := eval(code, namespace):
        import asyncio

        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            runner.run(awaiting)
    return namespace
