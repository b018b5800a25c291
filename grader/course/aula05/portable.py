"""A notebook's function as source that stands alone, with the imports and helpers it needs."""

import ast
import builtins
import inspect
import sys
import textwrap
from collections.abc import Collection
from types import FunctionType, ModuleType

from grader.checking.learner_code import globals_used, is_learners


class NotPortable(Exception):
    """Says why, in words that follow "Seu `responder` ..."."""


def standalone_source(function: object, name: str, taken: Collection[str]) -> str:
    """Source that binds `name`, on the standard library alone and binding none of `taken`."""
    pieces: dict[str, str] = {}
    _collect(name, function, pieces)
    is_import = {key: text.startswith(("import ", "from ")) for key, text in pieces.items()}
    if clashes := [key for key in pieces if key in taken and not is_import[key]]:
        raise NotPortable(f"usa o nome `{clashes[0]}`, que o resto do arquivo já tem")
    imports = "\n".join(sorted(text for key, text in pieces.items() if is_import[key]))
    definitions = [text for key, text in pieces.items() if not is_import[key]]
    return "\n\n\n".join(filter(None, [imports, *definitions])) + "\n"


def _collect(name: str, value: object, pieces: dict[str, str]) -> None:
    if name in pieces or value is vars(builtins).get(name, ...):
        return
    if isinstance(value, FunctionType) and is_learners(value.__code__):
        pieces[name] = _definition(name, value)
        for used, its_value in _names_needed(pieces[name], value).items():
            _collect(used, its_value, pieces)
        pieces[name] = pieces.pop(name)  # After whatever its `def` line needs.
    else:
        pieces[name] = _import(name, value) or _constant(name, value)


def _definition(name: str, function: FunctionType) -> str:
    try:
        source = textwrap.dedent(inspect.getsource(function)).strip()
        tree = ast.parse(source)
    except (OSError, SyntaxError):
        raise NotPortable(f"depende de `{name}`, cujo código não consegui recuperar") from None
    if not isinstance(tree.body[0], ast.FunctionDef) or function.__closure__:
        raise NotPortable(f"depende de `{name}`, que não é um `def` comum, escrito numa célula")
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = getattr(node, "module", None) or node.names[0].name
            _expect_standard(origin, origin)
    return source if function.__name__ == name else f"{source}\n\n\n{name} = {function.__name__}"


def _names_needed(source: str, function: FunctionType) -> dict[str, object]:
    """Those of the body, and those of the `def` line: annotations and defaults."""
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    heading = [definition.args, *filter(None, [definition.returns])]
    names = [node.id for part in heading for node in ast.walk(part) if isinstance(node, ast.Name)]
    scope = function.__globals__
    return globals_used(function) | {name: scope[name] for name in names if name in scope}


def _import(name: str, value: object) -> str:
    if isinstance(value, ModuleType):
        _expect_standard(value.__name__, name)
        return f"import {value.__name__}" + (f" as {name}" if name != value.__name__ else "")
    module = getattr(value, "__module__", None)
    original = getattr(value, "__name__", "")
    if not module or getattr(sys.modules.get(module), original, None) is not value:
        return ""
    _expect_standard(module, name)
    return f"from {module} import {original}" + (f" as {name}" if name != original else "")


def _expect_standard(module: str, name: str) -> None:
    if module.partition(".")[0] not in sys.stdlib_module_names:
        raise NotPortable(f"usa `{name}`, que não é da biblioteca padrão")


def _constant(name: str, value: object) -> str:
    try:
        ast.literal_eval(repr(value))
    except (ValueError, SyntaxError):
        raise NotPortable(f"usa `{name}`, que só existe no notebook") from None
    return f"{name} = {value!r}"
