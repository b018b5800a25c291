"""Writing checks as the source of a cell, with literals for their arguments."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from grader import checking

_WIDTH = 100


@dataclass(frozen=True)
class Code:
    """A name to import and, unless `arguments` is None, a call of it."""

    module: str
    name: str
    arguments: tuple[object, ...] | None = None
    keywords: Mapping[str, object] = field(default_factory=dict)
    star: str = ""

    def __iter__(self) -> Iterator["Code"]:
        """`*code(is_tool, ...)` is written as `*is_tool(...)`."""
        yield replace(self, star="*")


def code(function: Callable[..., object], /, *arguments: object, **keywords: object) -> Code:
    """The call `function(*arguments, **keywords)`, to be made when the cell runs."""
    name = function.__name__
    exported = getattr(checking, name, None) is function
    return Code(checking.__name__ if exported else function.__module__, name, arguments, keywords)


def cell(heading: str, value: object, assign_to: str = "") -> str:
    imports: dict[str, set[str]] = {}
    text = _written(value, imports)
    lines = [f"from {each} import {', '.join(sorted(imports[each]))}" for each in sorted(imports)]
    return "\n".join([heading, *lines, "", f"{assign_to} = {text}" if assign_to else text])


def _written(value: object, imports: dict[str, set[str]], depth: int = 0) -> str:
    if value is None or type(value) in (str, int, float, bool):
        return repr(value)
    if isinstance(value, type) and value.__module__ == "builtins":
        return value.__name__

    def inner(part: object) -> str:
        return _written(part, imports, depth + 1)

    if isinstance(value, Code):
        imports.setdefault(value.module, set()).add(value.name)
        if value.arguments is None:
            return value.star + value.name
        opening, closing = f"{value.star}{value.name}(", ")"
        parts = [*map(inner, value.arguments)]
        parts += [f"{name}={inner(part)}" for name, part in value.keywords.items()]
    elif isinstance(value, dict):
        opening, closing = "{}"
        parts = [f"{inner(key)}: {inner(part)}" for key, part in value.items()]
    elif isinstance(value, list | tuple):
        opening, closing = "[]" if isinstance(value, list) else "()"
        parts = [*map(inner, value)]
    else:
        raise TypeError(f"a cell takes only literals and `code(...)`, not {value!r}")
    flat = ", ".join(parts) + "," * (isinstance(value, tuple) and len(parts) == 1)
    margin = "\n" + "    " * depth
    if len(margin) + len(flat) + len(opening) < _WIDTH:
        return opening + flat + closing
    return opening + "".join(f"{margin}    {part}," for part in parts) + margin + closing
