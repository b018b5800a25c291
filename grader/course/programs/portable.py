"""A notebook's function as source that stands alone, with the imports and helpers it needs."""

import ast
import builtins
import inspect
import itertools
import linecache
import sys
import textwrap
from collections.abc import Collection
from types import FunctionType, ModuleType

from grader.engine.learner_code import globals_used, is_learners, methods


class NotPortable(Exception):
    """Says why, in words that follow "Seu `responder` ..."."""


def standalone_source(
    function: object,
    name: str,
    taken: Collection[str],
    libraries: Collection[str] = (),
    helpers: Collection[object] = (),
) -> str:
    """Source that binds `name` and none of `taken`, on the standard library and `libraries`.

    `helpers` are functions of the course, which are copied like the learner's own.
    """
    collector = _Collector(libraries, helpers)
    collector.collect(name, function)
    pieces = collector.pieces
    is_import = {key: text.startswith(("import ", "from ")) for key, text in pieces.items()}
    if clashes := [key for key in pieces if key in taken and not is_import[key]]:
        raise NotPortable(f"usa o nome `{clashes[0]}`, que o resto do arquivo já tem")
    imports = "\n".join(sorted(text for key, text in pieces.items() if is_import[key]))
    definitions = [text for key, text in pieces.items() if not is_import[key]]
    return "\n\n\n".join(filter(None, [imports, *definitions])) + "\n"


class _Collector:
    def __init__(self, libraries: Collection[str], helpers: Collection[object]) -> None:
        self._libraries = libraries
        self._helpers = helpers
        self.pieces: dict[str, str] = {}

    def collect(self, name: str, value: object) -> None:
        if name in self.pieces or value is vars(builtins).get(name, ...):
            return
        if isinstance(value, FunctionType) and (
            is_learners(value.__code__) or value in self._helpers
        ):
            self._define(name, _function_source(name, value), [value])
        elif isinstance(value, type) and (functions := list(methods(value).values())):
            self._define(name, _class_source(name, value, functions), functions)
        else:
            self.pieces[name] = self._import(name, value) or _constant(name, value)

    def _define(self, name: str, source: str, functions: list[FunctionType]) -> None:
        definition = ast.parse(source).body[0]
        assert isinstance(definition, ast.FunctionDef | ast.ClassDef)
        for node in ast.walk(definition):
            if isinstance(node, ast.Import | ast.ImportFrom):
                origin = getattr(node, "module", None) or node.names[0].name
                self._expect_available(origin, origin)
        alias = f"\n\n\n{name} = {definition.name}" if definition.name != name else ""
        self.pieces[name] = source + alias
        for function in functions:
            scope = function.__globals__
            heading = {each: scope[each] for each in _names_at_once(definition) if each in scope}
            for used, its_value in (globals_used(function) | heading).items():
                self.collect(used, its_value)
        self.pieces[name] = self.pieces.pop(name)  # After whatever its first line needs.

    def _import(self, name: str, value: object) -> str:
        if isinstance(value, ModuleType):
            self._expect_available(value.__name__, name)
            return f"import {value.__name__}" + (f" as {name}" if name != value.__name__ else "")
        original = getattr(value, "__name__", "")
        if not (module := _public_home(value, original)):
            return ""
        self._expect_available(module, name)
        return f"from {module} import {original}" + (f" as {name}" if name != original else "")

    def _expect_available(self, module: str, name: str) -> None:
        if module.partition(".")[0] not in {*sys.stdlib_module_names, *self._libraries}:
            others = " nem do LangChain" if self._libraries else ""
            raise NotPortable(f"usa `{name}`, que não é da biblioteca padrão{others}")


def _function_source(name: str, function: FunctionType) -> str:
    try:
        source = textwrap.dedent(inspect.getsource(function)).strip()
        tree = ast.parse(source)
    except (OSError, SyntaxError):
        raise NotPortable(f"depende de `{name}`, cujo código não consegui recuperar") from None
    if not isinstance(tree.body[0], ast.FunctionDef) or function.__closure__:
        raise NotPortable(f"depende de `{name}`, que não é um `def` comum, escrito numa célula")
    return source


def _class_source(name: str, kind: type, functions: list[FunctionType]) -> str:
    # `inspect` cannot find a class of a notebook, but its methods know their cell.
    for function in reversed(functions):
        lines = linecache.getlines(function.__code__.co_filename)
        try:
            statements = ast.parse("".join(lines)).body
        except SyntaxError:
            continue
        for node in reversed(statements):
            if isinstance(node, ast.ClassDef) and node.name == kind.__name__:
                first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
                return "".join(lines[first - 1 : node.end_lineno]).strip()
    raise NotPortable(f"depende de `{name}`, cujo código não consegui recuperar")


def _names_at_once(node: ast.AST) -> list[str]:
    """The names that a definition reads as it is made: all but its functions' bodies."""
    if isinstance(node, ast.Name):
        return [node.id] if isinstance(node.ctx, ast.Load) else []
    later = node.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) else []
    parts = (part for part in ast.iter_child_nodes(node) if part not in later)
    return [name for part in parts for name in _names_at_once(part)]


def _public_home(value: object, name: str) -> str:
    """The outermost module that has the value: `pathlib._local` exists on Python 3.13 alone."""
    parts = (getattr(value, "__module__", None) or "__main__").split(".")
    for module in itertools.accumulate(parts, "{}.{}".format):
        if module != "__main__" and getattr(sys.modules.get(module), name, ...) is value:
            return module
    return ""


def _constant(name: str, value: object) -> str:
    try:
        ast.literal_eval(repr(value))
    except (ValueError, SyntaxError):
        raise NotPortable(f"usa `{name}`, que só existe no notebook") from None
    return f"{name} = {value!r}"
