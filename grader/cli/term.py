"""The command for a whole term."""

from collections.abc import Callable

COMMANDS: list[Callable[..., None]] = []
