"""The one kind of error that a learner or a teacher is meant to read."""


class CourseError(Exception):
    """A cause and its remedy, in Portuguese. Notebooks and commands show it with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]
