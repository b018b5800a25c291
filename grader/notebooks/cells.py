"""Running the code of a cell outside a notebook."""

import linecache
from typing import Any


def run_source(source: str, label: str, names: dict[str, Any] | None = None) -> dict[str, Any]:
    """Run a cell's code, alone or among `names`, and return the names that it leaves."""
    filename = f"<{label}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    namespace = {"__name__": "__main__"} if names is None else names
    exec(compile(source, filename, "exec", dont_inherit=True), namespace)
    return namespace
