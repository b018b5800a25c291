"""Showing a card that a cell would drop, as a notebook shows only the value of its last line."""

import dis
import inspect
from types import FrameType

from grader.settings import running_shell

_WAYS_TO_SHOW = ("_repr_html_", "_repr_markdown_", "_ipython_display_")


def show_if_dropped(result: object, caller: FrameType) -> None:
    shell = running_shell()
    # A check may call a function many times. IPython 7 gives a cell's code a name of its own.
    in_a_function = caller.f_code.co_flags & inspect.CO_NEWLOCALS
    in_a_cell = shell and caller.f_globals is shell.user_ns and not in_a_function
    if in_a_cell and any(hasattr(result, way) for way in _WAYS_TO_SHOW) and _drops_it(caller):
        from IPython.display import display

        display(result)


def _drops_it(caller: FrameType) -> bool:
    """A last line hands its value to IPython, and any other use of it is another instruction."""
    later = (each for each in dis.get_instructions(caller.f_code) if each.offset > caller.f_lasti)
    return next(later).opname == "POP_TOP"
