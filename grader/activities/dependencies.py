"""What a cell takes from the cells above it, so that it can run without the whole notebook."""

import ast
import builtins
import re
import symtable
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

_MAGIC = re.compile(r"^([ \t]*)[%!][\w%].*", re.MULTILINE)
_WRITEFILE = re.compile(r"\s*%%(?:writefile|file) +(-a +|--append +)?(.*\S).*\n")
_WRITING_MODE = re.compile(r"[wax][bt+]*")
# Methods that change their object even where their result is used.
_CHANGING = re.compile(r"pop\w*|setdefault|execute\w*")
# Among a function's effects, that it changes what it is given.
_ARGUMENTS = "(arguments)"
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

    A change may be missed. Then the answer fails its proof, before any grading.
    """
    if not (wanted := _needs(source)):
        return ""
    wanted.add("*")  # Such an import may hold any name.
    earlier = [each for cell in above for each in statements(cell)]
    given = list(_given(earlier))
    chosen: set[int] = set()
    while added := {at for at, names in enumerate(given) if at not in chosen and wanted & names}:
        chosen |= added
        wanted |= {name for at in added for name in _needs(ast.unparse(earlier[at]))}
    return "\n".join(ast.unparse(earlier[at]) for at in sorted(chosen))


def _given(earlier: Sequence[ast.stmt]) -> Iterator[set[str]]:
    """For each statement, the names and the files that it makes or changes."""
    # What else changes when a function is called, or when a name for part of an object changes.
    effects: dict[str, set[str]] = {}
    wholes: dict[str, set[str]] = {}
    for each in earlier:
        changed = _changed(each, effects)
        changed |= {whole for name in changed for whole in wholes.get(name, ())}
        yield bound(each) | changed | _written(each)
        # The course's functions only show what they are given.
        if not (isinstance(each, ast.ImportFrom) and each.module == "grader"):
            effects |= {name: _effects(each, effects) for name in bound(each)}
        if isinstance(each, ast.Assign):
            whole = _whole(each.value)
            wholes |= {name: {whole, *wholes.get(whole, ())} for name in bound(each)}


def _effects(statement: ast.stmt, known: Mapping[str, set[str]]) -> set[str]:
    if not isinstance(statement, ast.FunctionDef):
        return set()
    body = statement.body
    changed = {name for each in body for name in _changed(each, known) | _written(each)}
    shared = {name for each in body if isinstance(each, ast.Global) for name in each.names}
    passed = {_ARGUMENTS for each in statement.args.args if each.arg in changed}
    return changed & _needs(ast.unparse(statement)) | shared | passed


def _whole(value: ast.expr) -> str:
    """As in `banco.cursor()` and `LOJA["estoque"]`."""
    match value:
        case ast.Attribute(inner) | ast.Subscript(inner) | ast.Call(ast.Attribute(inner), []):
            return _whole(inner)
    return value.id if isinstance(value, ast.Name) else ""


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


def _changed(statement: ast.stmt, effects: Mapping[str, set[str]]) -> set[str]:
    """As in `PRECOS["pão"] = 1`, `banco.execute(...)` and `popular(banco)`, but not in `print`."""
    names = set()
    for node in () if isinstance(statement, _Scope) else ast.walk(statement):
        match node:
            case (
                ast.Subscript(changed, ctx=ast.Store() | ast.Del())
                | ast.Attribute(changed, ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(changed)))
            ):
                names.add(_whole(changed))
            case ast.Call(ast.Attribute(changed, method)) if _CHANGING.fullmatch(method):
                names.add(_whole(changed))
            case ast.Expr(ast.Call(ast.Name(called), arguments)) if called in effects:
                names.update(map(_whole, arguments))
            case ast.Call(ast.Name(called), arguments) if effects.get(called):
                names.update(effects[called])
                names.update(map(_whole, arguments if _ARGUMENTS in effects[called] else []))
    # As in `for item in ITENS: item["preco"] *= 2`. The inner loops come first.
    for loop in reversed([each for each in ast.walk(statement) if isinstance(each, ast.For)]):
        if names & bound(ast.Expr(loop.target)):
            names.update(each.id for each in ast.walk(loop.iter) if isinstance(each, ast.Name))
    return names - {"", _ARGUMENTS}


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
