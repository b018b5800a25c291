"""What a cell takes from the cells above it, so that it can run without the whole notebook."""

import ast
import builtins
import re
import symtable
from collections.abc import Sequence
from contextlib import suppress

_MAGIC = re.compile(r"^([ \t]*)[%!][\w%].*", re.MULTILINE)
_WRITEFILE = re.compile(r"\s*%%(?:writefile|file) +(-a +|--append +)?(.*\S).*\n")
_WRITING_MODE = re.compile(r"[wax][bt+]*")
_Scope = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def without_magics(source: str) -> str:
    if found := _WRITEFILE.match(source):
        name, mode = found[2].strip("'\""), "a" if found[1] else "w"
        text = source[found.end() :].removesuffix("\n") + "\n"
        return f"with open({name!r}, {mode!r}, encoding='utf-8') as _: _.write({text!r})"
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
    if not (wanted := _needs(source)):
        return ""
    wanted.add("*")  # Such an import may hold any name.
    earlier = [each for cell in above for each in statements(cell)]
    given = [bound(each) | _changed(each) | _written(each) for each in earlier]
    chosen: set[int] = set()
    while added := {at for at, names in enumerate(given) if at not in chosen and wanted & names}:
        chosen |= added
        wanted |= {name for at in added for name in _needs(ast.unparse(earlier[at]))}
    return "\n".join(ast.unparse(earlier[at]) for at in sorted(chosen))


def _needs(source: str) -> set[str]:
    return free(source).union(*map(_paths, statements(source)))


def _paths(code: ast.AST) -> set[str]:
    """Any text may name a file. Each part of it gets a slash, which no variable's name has."""
    texts = (each.value for each in ast.walk(code) if isinstance(each, ast.Constant))
    return {f"/{part}" for text in texts if isinstance(text, str) for part in text.split("/")}


def _written(statement: ast.stmt) -> set[str]:
    """The files that it writes, by the texts and the variables that make up their paths."""
    names = set()
    for node in () if isinstance(statement, _Scope) else ast.walk(statement):
        if isinstance(node, ast.Call) and (path := _path_written(node)):
            parts = list(ast.walk(path))
            called = {each.func for each in parts if isinstance(each, ast.Call)}
            names |= {e.id for e in parts if isinstance(e, ast.Name) and e not in called}
            names |= _paths(path) - {"/", "/."}
    return names


def _path_written(call: ast.Call) -> ast.expr | None:
    values = [*call.args, *(each.value for each in call.keywords)]
    texts = (str(each.value) for each in values if isinstance(each, ast.Constant))
    opens_to_write = any(map(_WRITING_MODE.fullmatch, texts))
    match call.func:
        case ast.Name("open") if opens_to_write:
            return values[0]
        case ast.Attribute(path, "open") if opens_to_write:
            return path
        case ast.Attribute(path, "write_text" | "write_bytes" | "mkdir"):
            return path
        case ast.Attribute(attr="makedirs" | "to_csv" | "to_json") if values:
            return values[0]
    return None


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
