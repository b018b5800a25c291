"""The commands for a developer's own project."""

from collections.abc import Callable

COMMANDS: list[Callable[..., None]] = []
