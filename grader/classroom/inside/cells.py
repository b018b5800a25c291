"""A cell, compiled statement by statement, with what is known of the state that it touches."""

import __future__

import ast
import functools
import hashlib
import itertools
import linecache
import re
from dataclasses import dataclass
from types import CodeType

import grader
from grader.checking.learner_code import nested
from grader.classroom.inside import shell

# Through these modules one cell cannot leave anything behind for another.
_STATELESS = re.compile(
    r"(__future__|ast|asyncio|collections|copy|dataclasses|datetime|decimal|enum|fractions"
    r"|functools|itertools|json|langchain(_core)?|langgraph|math|numbers|operator|pydantic|re"
    r"|statistics|string|textwrap|time|types|typing\w*|unicodedata|urllib\.parse)\b"
)
# With these a cell can reach any name without spelling it.
_REFLECTIVE = re.compile(
    r"__(builtins|dict|globals|import|main|setattr)__|_getframe|builtins|dir|eval|exec|gc|globals"
    r"|get_ipython|getattr|importlib|inspect|IPython|locals|modules|setattr|vars"
)
_ONLY_INSTALLS = re.compile(rf"\s*(#|$|%%capture|[!%]\s*{shell.INSTALLER})")
_PROSE = re.compile(r"\w\s+\w")


@dataclass(frozen=True)
class Statement:
    code: CodeType
    is_import: bool


@dataclass(frozen=True)
class Cell:
    """The sets of names may hold too much, never too little."""

    statements: list[Statement]
    mentions: frozenset[str]
    binds: frozenset[str]
    # Imported names that lead to files, the environment or a module's own state.
    gateways: frozenset[str]
    reflective: bool
    future_flags: int


@functools.cache
def compiled(source: str, future_flags: int) -> Cell:
    """`future_flags` come from the cells above, as in IPython."""
    filename = f"<célula {hashlib.sha1(source.encode()).hexdigest()[:12]}>"
    tree, python = _parsed(source, filename)
    linecache.cache[filename] = (len(python), None, python.splitlines(keepends=True), filename)
    statements = []
    for node in tree.body:
        flags = future_flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        code = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
        future_flags |= code.co_flags & __future__.annotations.compiler_flag
        statements.append(Statement(code, isinstance(node, ast.Import | ast.ImportFrom)))
    mentions = frozenset(name for each in statements for name in _mentioned(each.code))
    effects = _Effects()
    effects.visit(tree)
    reflective = effects.reflective or any(map(_REFLECTIVE.fullmatch, mentions))
    binds, gateways = frozenset(effects.binds), frozenset(effects.gateways)
    return Cell(statements, mentions, binds, gateways, reflective, future_flags)


def _parsed(source: str, filename: str) -> tuple[ast.Module, str]:
    if all(map(_ONLY_INSTALLS.match, source.splitlines())):
        return ast.Module([], []), ""
    try:
        return ast.parse(source, filename), source
    except SyntaxError:
        python = shell.install().transform_cell(source)
        return ast.parse(python, filename), python


def _mentioned(code: CodeType) -> list[str]:
    names: list[str] = []
    for each in nested(code):
        names += each.co_names
        # An annotation in quotes names things too, and the compiler may pack it in a tuple.
        packs = (c if isinstance(c, tuple) else [c] for c in each.co_consts)
        for constant in itertools.chain.from_iterable(packs):
            if isinstance(constant, str) and not _PROSE.search(constant):
                names += re.findall(r"\w+", constant)
    return names


class _Effects:
    def __init__(self) -> None:
        self.binds: set[str] = set()
        self.gateways: set[str] = set()
        self.reflective = False

    def visit(self, tree: ast.Module) -> None:
        for statement in tree.body:
            is_scope = isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
            for node in ast.walk(statement):
                self._note(node, is_global=node is statement or not is_scope)

    def _note(self, node: ast.AST, is_global: bool) -> None:
        match node:
            case ast.Name(ctx=ast.Load()) | ast.Load() | ast.Constant():
                pass
            case ast.Import(names):
                for alias in names:
                    self._import(alias.name, alias.asname or alias.name.partition(".")[0])
            case ast.ImportFrom(module, names):
                for alias in names:
                    self.reflective |= alias.name == "*"
                    if module != "grader" or not callable(getattr(grader, alias.name, None)):
                        self._import(module or "", alias.asname or alias.name)
            case ast.Global(names):
                self.binds.update(names)
            case ast.Attribute(value, ctx=ast.Store() | ast.Del()):
                self.reflective |= getattr(value, "id", "") != "self"
            case ast.alias():
                pass
            case _ if is_global:
                bound = (getattr(node, field, None) for field in ("id", "name", "rest"))
                self.binds.update(name for name in bound if isinstance(name, str))

    def _import(self, module: str, name: str) -> None:
        if not _STATELESS.match(module):
            self.gateways.add(name)
