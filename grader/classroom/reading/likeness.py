"""An answer's code, and a digest that is the same for a copy with cosmetic changes."""

import ast
import functools
import hashlib
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass

_LONGEST_CELL = 20_000
_MAGIC = re.compile(r"^[%!].*", re.MULTILINE)


@dataclass(frozen=True)
class AnswerDigest:
    code: str
    digest: str


def definition(name: str, cells: Sequence[str]) -> AnswerDigest | None:
    """The last statement that defines the name."""
    opening = re.compile(rf"^(?:(?:async )?def |class )?{name}\b *[(:=]", re.MULTILINE)
    for source in reversed(cells):
        candidate = name in source and len(source) <= _LONGEST_CELL and opening.search(source)
        if candidate and (found := _in_cell(name, source)):
            return found
    return None


@functools.lru_cache(maxsize=256)
def _in_cell(name: str, source: str) -> AnswerDigest | None:
    source = _MAGIC.sub("", source)
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    defining = [at for at, statement in enumerate(body) if _defines(statement, name)]
    if not defining:
        return None
    # What comes before it in the cell is part of the answer: helpers, tables, a schema.
    parts = [s for s in body[: defining[-1] + 1] if not isinstance(s, ast.Import | ast.ImportFrom)]
    code = "\n".join(source.split("\n")[: parts[-1].end_lineno]).strip()
    return AnswerDigest(code[:3_000], _digest(parts))


def _defines(statement: ast.stmt, name: str) -> bool:
    targets = getattr(statement, "targets", [getattr(statement, "target", statement)])
    return any(name in (getattr(each, "id", ""), getattr(each, "name", "")) for each in targets)


def _digest(statements: list[ast.stmt]) -> str:
    """Comments, layout and the names of variables do not count. Descriptions do: they are work."""
    nodes = [node for statement in statements for node in ast.walk(statement)]
    variables: dict[str, int] = {}
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            variables.setdefault(node.id, len(variables))
    words: list[object] = []
    for node in nodes:
        words.append(type(node).__name__)
        if isinstance(node, ast.Name):
            words.append(variables.get(node.id, node.id))
        elif isinstance(node, ast.Constant):
            value = node.value
            words.append(hex(value) if isinstance(value, int) else str(value).split())
        elif isinstance(node, ast.Attribute):
            words.append(node.attr)
    return hashlib.sha256(ascii(words).encode()).hexdigest()[:16]
