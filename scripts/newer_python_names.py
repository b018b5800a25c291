"""List what each Python added to the standard library, by comparing real interpreters.

    newer_python_names.py python3.11 python3.12 ... > grader/classroom/inside/newer_python.txt

A row is a minor version, an owner (a module, a class, a function, or `import`) and its new names.
"""

import importlib
import inspect
import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

# Those that an answer could plausibly use.
MODULES = """
ast asyncio base64 builtins calendar collections collections.abc concurrent.futures contextlib
contextvars copy csv dataclasses datetime decimal enum fnmatch fractions functools glob hashlib
heapq html http http.client inspect io ipaddress itertools json logging math operator os os.path
pathlib queue random re shutil sqlite3 statistics string subprocess tempfile textwrap threading time
types typing unicodedata urllib.error urllib.parse urllib.request uuid warnings
"""


def public(owner: object) -> Iterator[tuple[str, object]]:
    for name in dir(owner):
        if not name.startswith("_") and not inspect.ismodule(value := getattr(owner, name, None)):
            yield name, value


def surface() -> Iterator[tuple[str, str, str]]:
    """Each (where it is, its owner as an error would spell it, name)."""
    yield from (("", "import", name) for name in sys.stdlib_module_names if name[0] != "_")
    for module in map(importlib.import_module, MODULES.split()):
        for name, value in public(module):
            path = f"{module.__name__}.{name}"
            yield "", module.__name__, name
            members = list(public(value)) if inspect.isclass(value) else []
            yield from ((path, name, member) for member, _ in members)
            for short, function in [(name, value), *members]:
                with suppress(TypeError, ValueError):
                    for each in inspect.signature(function).parameters.values():  # type: ignore[arg-type]
                        if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD):
                            yield f"{path}.{short}", short, each.name
                    yield f"{path}.{short}", short, ""


def main(interpreters: list[str]) -> None:
    known: set[tuple[str, ...]] = set()
    for python in interpreters:
        minor, found = json.loads(subprocess.check_output([python, "-W", "ignore", __file__]))
        places = {place for place, _, _ in known}
        with_keywords = {place for place, _, name in known if name}
        rows: dict[str, set[str]] = defaultdict(set)
        for place, owner, name in set(map(tuple, found)) - known:
            # What a new class or function has is never reached: it is missed first.
            if name and place in places:
                rows[owner] |= {name} if place in with_keywords else {name, "**"}
        for owner, names in sorted(rows.items()):
            print(minor, owner, *sorted(names))
        known.update(map(tuple, found))


if __name__ == "__main__":
    if sys.argv[1:]:
        main(sys.argv[1:])
    else:
        print(json.dumps([sys.version_info.minor, list(surface())]))
