"""Showing the one error of an exception group as if it had come alone.

An MCP client wraps whatever is raised inside its `async with` in nested groups, and IPython prints
a group as a raw traceback, with the cause last and most indented.
"""

from types import TracebackType
from typing import Any

from grader.settings import running_shell


def show_lone_errors_plainly() -> None:
    """Only the display changes. IPython takes one such handler, and somebody else's stays."""
    shell = running_shell()
    if shell and not shell.custom_exceptions:
        shell.set_custom_exc((BaseExceptionGroup,), _show)


def _show(
    shell: Any, kind: type, group: BaseException, trace: TracebackType, tb_offset: int | None = None
) -> None:
    error = group
    while isinstance(error, BaseExceptionGroup) and len(error.exceptions) == 1:
        error = error.exceptions[0]
    if isinstance(error, BaseExceptionGroup):
        shell.showtraceback((kind, group, trace), tb_offset=tb_offset)
        return
    own = error.__traceback__ or trace
    # IPython 9 points at where a cell ended, which is the `async with`, and not at the error.
    if own.tb_frame.f_globals is shell.user_global_ns and own.tb_lineno != own.tb_frame.f_lineno:
        error.add_note(f"O erro veio da linha {own.tb_lineno} da célula.")
    shell.showtraceback((type(error), error, own), tb_offset=0)
