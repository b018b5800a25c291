"""A cell, compiled statement by statement, with what is known of the state that it touches."""

import __future__

import ast
import functools
import hashlib
import linecache
import re
from dataclasses import dataclass
from types import CodeType

import grader
from grader.classroom.inside import shell
from grader.engine.learner_code import nested

# Through these modules one cell cannot leave anything behind for another.
_STATELESS = re.compile(
    r"(__future__|ast|asyncio|collections|copy|dataclasses|datetime|decimal|enum|fractions"
    r"|functools|itertools|json|langchain(_core)?|langgraph|math|numbers|operator|pydantic|re"
    r"|statistics|string|textwrap|time|types|typing\w*|unicodedata|urllib\.parse)\b"
)
# With these a cell can find a variable, or a file, without being given its name.
_SEARCHING = re.compile(
    r"__(builtins|dict|globals|import|main)__|_getframe|builtins|dir|eval|exec|gc|(f_)?globals"
    r"|get_ipython|importlib|inspect|IPython|(f_)?locals|modules|vars"
    r"|[ir]?glob|f?walk|(iter|list|scan)dir|copytree|make_archive|popen|subprocess|system"
    r"|create_subprocess_\w+|criar_pasta_de_trabalho"
)
_OUTWARD = {"__setattr__", "getattr", "open", "open_connection", "setattr"}
_ONLY_INSTALLS = re.compile(rf"\s*(#|$|%%capture|[!%]\s*{shell.INSTALLER})")


@dataclass(frozen=True)
class Statement:
    code: CodeType
    is_import: bool
    # It binds a function to a name, and calls nothing.
    only_defines: bool


@dataclass(frozen=True)
class Cell:
    """The sets of names may hold too much, never too little."""

    statements: list[Statement]
    mentions: frozenset[str]
    binds: frozenset[str]
    # Imported names that lead to files, the environment or a module's own state.
    gateways: frozenset[str]
    # It leads there with no import.
    outward: bool
    searches: bool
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
        is_import = isinstance(node, ast.Import | ast.ImportFrom)
        statements.append(Statement(code, is_import, _only_defines(node)))
    # The compiled code has globals and attributes, and the tree has globals and locals.
    spelled = {name for each in statements for code in nested(each.code) for name in code.co_names}
    effects = _Effects()
    effects.visit(tree)
    mentions = frozenset((spelled & effects.names) | effects.quoted)
    searches = effects.searches or any(map(_SEARCHING.fullmatch, spelled))
    outward = searches or effects.patches or not _OUTWARD.isdisjoint(spelled)
    binds, gateways = frozenset(effects.binds), frozenset(effects.gateways)
    return Cell(statements, mentions, binds, gateways, outward, searches, future_flags)


def _only_defines(node: ast.stmt) -> bool:
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) or node.decorator_list:
        return False
    header = [part for root in (node.args, node.returns) if root for part in ast.walk(root)]
    return not any(isinstance(part, ast.Call | ast.Await) for part in header)


def _parsed(source: str, filename: str) -> tuple[ast.Module, str]:
    if all(map(_ONLY_INSTALLS.match, source.splitlines())):
        return ast.Module([], []), ""
    try:
        return ast.parse(source, filename), source
    except SyntaxError:
        python = shell.install().transform_cell(source)
        return ast.parse(python, filename), python


class _Effects:
    def __init__(self) -> None:
        self.names: set[str] = set()
        self.quoted: set[str] = set()
        self.binds: set[str] = set()
        self.gateways: set[str] = set()
        self.searches = False
        self.patches = False

    def visit(self, tree: ast.Module) -> None:
        for statement in tree.body:
            is_scope = isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
            for node in ast.walk(statement):
                self._note(node, is_global=node is statement or not is_scope)
        self.names |= self.binds

    def _note(self, node: ast.AST, is_global: bool) -> None:
        if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
            # It may be in quotes, or left unevaluated until a library asks for it.
            self.quoted.update(re.findall(r"\w+", ast.unparse(annotation)))
        match node:
            case ast.Name(name, ast.Load() | ast.Del()):
                self.names.add(name)
            case ast.Constant(str(text)) if text[:1].isupper() and text.isidentifier():
                self.quoted.add(text)  # Perhaps a class, as in `Lista = list["Item"]`.
            case ast.Call(ast.Name("getattr"), [_, attribute, *_]):
                self.searches |= not isinstance(attribute, ast.Constant) or bool(
                    _SEARCHING.fullmatch(str(attribute.value))
                )
            case ast.Import(names):
                for alias in names:
                    self._import(alias.name, alias.asname or alias.name.partition(".")[0])
            case ast.ImportFrom(module, names):
                for alias in names:
                    self.searches |= alias.name == "*"
                    if module != "grader" or not callable(getattr(grader, alias.name, None)):
                        self._import(module or "", alias.asname or alias.name)
            case ast.Global(names):
                self.binds.update(names)
            case ast.Attribute(value, ctx=ast.Store() | ast.Del()):
                self.patches |= getattr(value, "id", "") != "self"
            case ast.alias():
                pass
            case _ if is_global:
                bound = (getattr(node, field, None) for field in ("id", "name", "rest"))
                self.binds.update(name for name in bound if isinstance(name, str))

    def _import(self, module: str, name: str) -> None:
        self.names.add(name)
        if not _STATELESS.match(module):
            self.gateways.add(name)
