"""What a cell takes from the cells above it, so that it can run without the whole notebook."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress

_MAGIC = re.compile(r"^([ \t]*)[%!][\w%].*", re.MULTILINE)
_Scope = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def without_magics(source: str) -> str:
    with suppress(SyntaxError, ValueError):
        ast.parse(source)
        return source
    return _MAGIC.sub(r"\1pass", source)


def statements(source: str) -> list[ast.stmt]:
    with suppress(SyntaxError, ValueError):
        return ast.parse(without_magics(source)).body
    return []


def prelude(source: str, above: Sequence[str]) -> str:
    """The statements above that make or change what `source` uses, directly or not."""
    earlier = [each for cell in above for each in statements(cell)]
    wanted = _free(statements(source))
    chosen: set[int] = set()
    while added := {
        at
        for at, each in enumerate(earlier)
        if at not in chosen and wanted & (bound(each) | _changed(each))
    }:
        chosen |= added
        wanted |= _free([earlier[at] for at in added])
    return "\n".join(ast.unparse(earlier[at]) for at in sorted(chosen))


def bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, _Scope):
        return {statement.name}
    names = set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, asname):
                names.add(asname or name.partition(".")[0])
    return names


def _changed(statement: ast.stmt) -> set[str]:
    """As in `PRECOS["pão"] = 1` and `banco.execute(...)`."""
    names = set()
    for node in () if isinstance(statement, _Scope) else ast.walk(statement):
        match node:
            case (
                ast.Subscript(ast.Name(name), ctx=ast.Store())
                | ast.Attribute(ast.Name(name), ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))
            ):
                names.add(name)
    return names


def _free(body: Sequence[ast.stmt]) -> set[str]:
    """Too many names at worst. A `*` import may hold any of them."""
    free, defined = {"*"}, set[str]()
    for statement in body:
        nodes = list(ast.walk(statement))
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        if isinstance(statement, _Scope):
            used -= {node.arg for node in nodes if isinstance(node, ast.arg)}
            used -= {name for each in statement.body for name in bound(each)}
        elif not isinstance(statement, ast.AugAssign):
            used = {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Load}
        free |= used - defined
        defined |= bound(statement)
    return free
