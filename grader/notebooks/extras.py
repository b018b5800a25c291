"""The packages that a lesson needs beyond the course's own: the extra `aulaNN` of pyproject.toml.

Only metadata is read, so asking imports none of them.
"""

from collections.abc import Iterable
from functools import cache
from importlib import metadata

from packaging.requirements import Requirement

_DISTRIBUTION = "curso-ferramentas-llm"


def installed_version(name: str) -> str:
    """Empty when the package is absent."""
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return ""


@cache
def declared(extra: str = "") -> tuple[Requirement, ...]:
    """What the course requires on this computer, that extra included. The markers are gone."""
    lines = metadata.requires(_DISTRIBUTION) if installed_version(_DISTRIBUTION) else None
    return tuple(
        Requirement(f"{each.name}{each.specifier}")
        for each in map(Requirement, lines or [])
        if not each.marker or each.marker.evaluate({"extra": extra})
    )


def unmet(requirements: Iterable[Requirement]) -> list[str]:
    """Those that are absent or of another version, as pip takes them: `mcp<3,>=2.4`."""
    return [
        str(each)
        for each in requirements
        if not (version := installed_version(each.name))
        or not each.specifier.contains(version, prereleases=True)
    ]


def of_lesson(number: str) -> str:
    return f"aula{number}"


def lacking(extra: str) -> list[str]:
    """What has to be installed before a notebook that needs this extra can run."""
    return unmet(each for each in declared(extra) if each not in declared())


def pip_arguments(requirements: Iterable[str]) -> str:
    """Double quotes, which every shell takes, keep `<` and `>` from redirecting."""
    return " ".join(f'"{each}"' for each in requirements)
