"""Telling an error that a newer Python would not raise from one that the student saw too."""

import ast
import functools
import re
import sys
from pathlib import Path

# Written by scripts/newer_python_names.py: a minor version, an owner and the names that it gained.
_TABLE = Path(__file__).with_suffix(".txt")
_MISSING = re.compile(
    r"'(?P<a>[\w.]+)' (?:object )?has no attribute '(?P<b>\w+)'"
    r"|cannot import name '(?P<d>\w+)' from '(?P<c>[\w.]+)'"
    r"|(?P<e>\w+)\(\) got an unexpected keyword argument '(?P<f>\w+)'"
    r"|'(?P<h>\w+)' is an invalid keyword argument for (?P<g>\w+)"
    r"|(?P<i>\w+)\(\) takes no keyword arguments"
    r"|No module named '(?P<k>[\w.]+)'"
)
_MAGIC = re.compile(r"^([ \t]*)(?:\w+ *= *)?[%!].*", re.MULTILINE)


@functools.cache
def _additions() -> dict[tuple[str, str], int]:
    rows = (line.split() for line in _TABLE.read_text(encoding="utf-8").splitlines())
    return {(owner, name): int(minor) for minor, owner, *names in rows for name in names}


def _could_be(minor: int, saved_with: int | None) -> bool:
    return sys.version_info.minor < minor and (saved_with is None or minor <= saved_with)


def names_something_newer(errors: str, saved_with: int | None) -> bool:
    """Whether one of these errors misses a module, a name or a parameter that came later."""
    for found in _MISSING.finditer(errors):
        owner = found["a"] or found["c"] or found["e"] or found["g"] or found["i"] or "import"
        name = found["b"] or found["d"] or found["f"] or found["h"] or found["k"] or "**"
        if _could_be(_additions().get((owner, name), 0), saved_with):
            return True
    return False


def is_newer_syntax(source: str, saved_with: int | None) -> bool:
    if not _could_be(sys.version_info.minor + 1, saved_with):
        return False
    source = _MAGIC.sub(r"\1pass", source)
    try:
        ast.parse(source)
    except SyntaxError:
        return _valid_in_a_newer_python(source, saved_with)
    return False


def _valid_in_a_newer_python(source: str, saved_with: int | None) -> bool:
    if sys.version_info >= (3, 13):  # Colab's. A parser for later ones is not worth its download.
        return saved_with is not None
    import libcst

    try:
        libcst.parse_module(source + "\n")
    except (libcst.ParserSyntaxError, libcst.CSTValidationError):
        return False
    return True
