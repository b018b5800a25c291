"""A stand-in for `time.sleep`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from grader.course.familias._stubs import Service, Stub


@dataclass
class Sleep(Stub):
    """Notes each wait, takes `2.0` for `2`, and a wait of zero for none."""

    def make(self, name: str, log: list[str]) -> object:
        note = cast(Callable[[float], None], Service(["segundos"]).make(name, log))

        def sleep(segundos: object) -> None:
            if not isinstance(segundos, int | float):
                raise TypeError(f"{name} recebe um número, e veio {type(segundos).__name__}")
            if segundos:
                note(int(segundos) if float(segundos).is_integer() else segundos)

        return sleep
