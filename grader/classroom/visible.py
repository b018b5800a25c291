"""The only parts of the teacher's machine that a confined submission sees, all read-only."""

import os
import sys
from pathlib import Path

import grader
from grader.course import COURSE
from grader.engine.collection import Collection
from grader.errors import CourseError

_SYSTEM = """
/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/local/lib /usr/share/zoneinfo /usr/share/fonts
/etc/alternatives /etc/ld.so.cache /etc/localtime /nix/store /dev/null /dev/zero /dev/urandom
"""


def visible_paths(collection: Collection) -> list[Path]:
    """Python, its libraries, the package and the published answers. Not the folders around."""
    # The ready-made tools read the course's answers, whatever is being graded.
    published = collection if collection.public else COURSE
    prefixes = {sys.prefix, sys.base_prefix}
    named = [
        *map(Path, _SYSTEM.split()),
        *(Path(prefix, part) for prefix in prefixes for part in ("bin", "lib", "lib64")),
        Path(sys.prefix, "pyvenv.cfg"),
        Path(os.path.realpath(sys.executable)),
        *(Path(entry) for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))),
        Path(grader.__file__).parent,
        *map(published.notebook, published.lesson_numbers()),
    ]
    paths = {each for path in named if path.exists() for each in (path.absolute(), path.resolve())}
    return sorted(path for path in paths if paths.isdisjoint(path.parents))


def refuse_if_in_sight(paths: list[Path]) -> None:
    for visible in visible_paths(COURSE):
        for path in paths:
            if path.resolve().is_relative_to(visible) and visible.is_dir():
                raise CourseError(
                    f"{path} fica dentro de {visible}, que o código dos alunos consegue ler. "
                    "Use outra pasta."
                )
