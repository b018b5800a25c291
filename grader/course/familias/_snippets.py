"""The source of a family's answer: putting it together, quoting it in a hint and running it."""

from textwrap import indent
from typing import Any


def block(source: str, depth: int = 1) -> str:
    return indent(source, "    " * depth)


def function(heading: str, *parts: str) -> str:
    return f"{heading}:\n" + block("\n".join(filter(None, parts)))


def quoted_lines(source: str) -> str:
    """For a hint, which is plain text."""
    return "\n".join(f"`{line}`" for line in source.splitlines())


def inline(source: str) -> str:
    """A few lines of an answer for a hint, which is plain text and loses their indentation."""
    first, *rest = source.splitlines()
    links = (" e, dentro dele, " if line.startswith(" ") else ", depois " for line in rest)
    return f"`{first}`" + "".join(
        f"{link}`{line.strip()}`" for link, line in zip(links, rest, strict=True)
    )


def defined(source: str, name: str, /, **names: object) -> Any:
    """A family's own answer, to work out what is owed. `names` stand in for its imports."""
    exec(source, names)
    return names[name]
