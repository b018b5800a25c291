"""Source code as top-level statements, each with the names that it binds, reads and changes."""

import ast
import copy
import dis
import functools
import inspect
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from types import CodeType

_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


@dataclass(eq=False)
class Statement:
    """`reads_now` is read as it runs; `reads_later`, when a function that it defines is called."""

    node: ast.stmt
    text: str
    cell: int
    binds: set[str] = field(default_factory=set)
    reads_now: set[str] = field(default_factory=set)
    reads_later: set[str] = field(default_factory=set)

    @functools.cached_property
    def changes(self) -> set[str]:
        """The names whose value it may alter in place, as `x[0] = 1` and `x.append(1)` do."""
        return _changed_names(self.node)

    @functools.cached_property
    def imports(self) -> list[ast.Import | ast.ImportFrom]:
        """At any depth, with their positions in `text`."""
        nodes = ast.walk(ast.parse(self.text))
        return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)


def statements_of(cells: Iterable[str]) -> list[Statement]:
    """An import of several names gives one statement for each. A cell that never ran gives none."""
    found = []
    with warnings.catch_warnings():
        # The learner saw these when the cell ran.
        warnings.simplefilter("ignore")
        for number, cell in enumerate(cells):
            try:
                found += [_analysed(node, text, number) for node, text in _split(cell)]
            except (SyntaxError, ValueError):
                continue
    return found


def _changed_names(node: ast.AST) -> set[str]:
    targets: list[ast.expr] = []
    for part in ast.walk(node):
        match part:
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                targets.append(part)
            case ast.Expr(ast.Call(ast.Attribute() as method)):
                targets.append(method)
            case ast.Global(names):
                targets += map(ast.Name, names)
    return {name for target in targets if (name := _root(target))}


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _split(cell: str) -> Iterator[tuple[ast.stmt, str]]:
    lines, body = cell.split("\n"), ast.parse(cell).body
    taken = 0
    for at, node in enumerate(body):
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
        last = node.end_lineno or first
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from ((single, ast.unparse(single)) for single in _one_name_each(node))
        elif first <= taken or any(after.lineno == last for after in body[at + 1 : at + 2]):
            yield node, ast.unparse(node)
        else:
            while first - 1 > taken and lines[first - 2].startswith("#"):
                first -= 1
            yield node, "\n".join(lines[first - 1 : last])
        taken = last


def _one_name_each(node: ast.Import | ast.ImportFrom) -> Iterator[ast.stmt]:
    names = node.names
    if isinstance(node, ast.ImportFrom) and names[0].name == "*":
        module = sys.modules.get(node.module or "")
        public = [name for name in dir(module) if not name.startswith("_")]
        names = [
            ast.alias(name, lineno=1, col_offset=0) for name in getattr(module, "__all__", public)
        ]
    for name in names:
        single = copy.copy(node)
        single.names = [name]
        yield single


def _analysed(node: ast.stmt, text: str, cell: int) -> Statement:
    statement = Statement(node, text, cell)
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code = compile(ast.Module([node], []), "<célula>", "exec", flags, dont_inherit=True)
    _note_names(code, statement, statement.binds, statement.reads_now)
    return statement


def _note_names(code: CodeType, statement: Statement, bound: set[str], read: set[str]) -> None:
    for step in dis.get_instructions(code):
        # A comprehension's `:=` makes a name global even at the top level.
        if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            bound.add(step.argval)
        elif step.opname == "LOAD_GLOBAL" or (
            step.opname == "LOAD_NAME" and step.argval not in bound
        ):
            read.add(step.argval)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            waits = inner.co_flags & inspect.CO_OPTIMIZED and inner.co_name not in _COMPREHENSIONS
            _note_names(inner, statement, set(), statement.reads_later if waits else read)
