"""Running the code of a cell outside a notebook."""

import linecache
from typing import Any


def run_source(source: str, label: str) -> dict[str, Any]:
    """Run a cell's code alone and return the names that it defined."""
    filename = f"<{label}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    namespace: dict[str, Any] = {"__name__": "__main__"}
    exec(compile(source, filename, "exec", dont_inherit=True), namespace)
    return namespace
