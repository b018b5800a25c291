"""What a cell takes from the cells above it, so that it can run without the whole notebook."""

import ast
import builtins
import re
import symtable
from collections.abc import Sequence
from contextlib import suppress

_MAGIC = re.compile(r"^([ \t]*)[%!][\w%].*", re.MULTILINE)
_Scope = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def without_magics(source: str) -> str:
    with suppress(SyntaxError, ValueError):
        if not _MAGIC.search(source) or ast.parse(source):
            return source
    return _MAGIC.sub(r"\1pass", source)


def statements(source: str) -> list[ast.stmt]:
    with suppress(SyntaxError, ValueError):
        return ast.parse(without_magics(source)).body
    return []


def prelude(source: str, above: Sequence[str]) -> str:
    """The statements above that make or change what `source` uses, directly or not.

    A change made under another name is missed. Then the answer fails its proof, before any grading.
    """
    if not (wanted := free(source)):
        return ""
    wanted.add("*")  # Such an import may hold any name.
    earlier = [each for cell in above for each in statements(cell)]
    chosen: set[int] = set()
    while added := {
        at
        for at, each in enumerate(earlier)
        if at not in chosen and wanted & (bound(each) | _changed(each))
    }:
        chosen |= added
        wanted |= {name for at in added for name in free(ast.unparse(earlier[at]))}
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
    """As in `PRECOS["pão"] = 1`, `banco.execute(...)` and `popular(banco)`."""
    names = set()
    for node in () if isinstance(statement, _Scope) else ast.walk(statement):
        match node:
            case (
                ast.Subscript(ast.Name(name), ctx=ast.Store())
                | ast.Attribute(ast.Name(name), ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))
            ):
                names.add(name)
            case ast.Expr(ast.Call(ast.Name(), arguments)):
                names.update(each.id for each in arguments if isinstance(each, ast.Name))
    return names


def free(source: str) -> set[str]:
    """The global names that it reads and does not define."""
    try:
        tables = [top := symtable.symtable(without_magics(source), "<célula>", "exec")]
    except (SyntaxError, ValueError):  # Running it will say so.
        return set()
    for table in tables:
        tables += table.get_children()
    symbols = [each for table in tables for each in table.get_symbols()]
    read = {each.get_name() for each in symbols if each.is_global() and each.is_referenced()}
    defined = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    return read - defined - vars(builtins).keys()
