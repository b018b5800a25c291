"""The one kind of error that a learner or a teacher is meant to read."""

import errno
import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

_COLUMNS = 76
_CAUSES = {
    **dict.fromkeys([errno.ENOSPC, errno.EDQUOT, errno.EFBIG], "falta espaço no disco"),
    **dict.fromkeys([errno.EACCES, errno.EPERM], "falta permissão, ou outro programa está usando"),
    errno.EROFS: "o disco é só de leitura",
    errno.EISDIR: "há uma pasta com esse nome",
    errno.ENOTDIR: "uma parte do caminho é um arquivo",
}


class CourseError(Exception):
    """A cause and its remedy, in Portuguese. Notebooks and commands show it with no traceback."""

    def _render_traceback_(self) -> list[str]:
        # JupyterLab would break a long line in mid-word. Code to be typed is not broken at all.
        glued = re.sub(r"`[^`\n]+`", lambda code: code[0].replace(" ", "\0"), str(self))
        lines = (
            textwrap.fill(line, _COLUMNS, break_long_words=False, break_on_hyphens=False)
            for line in glued.splitlines()
        )
        return [line.replace("\0", " ") for line in lines]


class Interrupted(KeyboardInterrupt):
    """The user pressed Stop inside the course's code, whose frames would tell them nothing."""

    def _render_traceback_(self) -> list[str]:
        return ["Você interrompeu a conferência. Nada foi registrado."]


def cause_of(error: OSError) -> str:
    """In Portuguese, where it is a usual one."""
    return _CAUSES.get(error.errno or 0, error.strerror or str(error))


def innermost(error: BaseException) -> BaseException:
    """The first error of an exception group, however deep. Any other error is itself."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


@contextmanager
def ungrouped() -> Iterator[None]:
    """Undoes the exception groups in which task groups wrap whatever is raised inside them."""
    try:
        yield
    except BaseExceptionGroup as group:
        error = innermost(group)
        try:
            raise error from None
        finally:
            # With a group behind it, IPython prints a raw traceback in place of the error.
            error.__context__ = None
