"""The one kind of error that a learner or a teacher is meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager


class CourseError(Exception):
    """A cause and its remedy, in Portuguese. Notebooks and commands show it with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


@contextmanager
def ungrouped() -> Iterator[None]:
    """Undoes the exception groups in which task groups wrap whatever is raised inside them."""
    try:
        yield
    except BaseExceptionGroup as group:
        error: BaseException = group
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        raise error from None
