"""Generated exercises: each file here declares a `FAMILY`. See docs/familias.md."""

import importlib
import pkgutil
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.course.familias._family import Family


def family_ids() -> list[str]:
    """A family's id is the name of its file."""
    return sorted(each.name for each in pkgutil.iter_modules(__path__) if each.name[0] != "_")


def family(family_id: str) -> "Family":
    found: Family = importlib.import_module(f"{__name__}.{family_id}").FAMILY
    return found


def families() -> list["Family"]:
    return sorted(map(family, family_ids()), key=lambda each: each.lesson)
