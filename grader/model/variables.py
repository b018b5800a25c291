"""The learner's tools as code would name them, for messages that can be pasted into a cell."""

import inspect

from grader.settings import running_shell


def tool_list(names: list[str]) -> str | None:
    """`[uma, outra]`, or None unless the notebook has each tool in a variable of its name."""
    shell = running_shell()
    variables = shell.user_ns if shell else {}
    if all(_tool_name(variables.get(name)) == name for name in names):
        return f"[{', '.join(names)}]"
    return None


def _tool_name(value: object) -> object:
    if inspect.isfunction(value):
        return value.__doc__ and value.__name__
    return getattr(value, "name", None)
