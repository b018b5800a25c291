"""Calling a function that refuses by raising `HTTPException`."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

from grader.checking import Mistake, call, criterion, during, expect, show


class ValueOrRefusal(NamedTuple):
    """`status` is that of the exception, if there was one."""

    value: Any = None
    status: int | None = None

    def __str__(self) -> str:
        return f"recusou com {self.status}" if self.status else f"devolveu {show(self.value)}"

    def expect_value(self, expected: object, context: str, if_401: str = "") -> None:
        if self.status:
            raise Mistake(
                f"{context}, esperava {show(expected)}, e sua função {self}.",
                if_401 if self.status == 401 else "",
            )
        expect(self.value, expected, context)

    def expect_refusal(self, status: int, context: str) -> None:
        if self.status != status:
            raise Mistake(
                f"{context}, esperava uma `HTTPException` com {status}, e sua função {self}.",
                "A exceção foi devolvida como um valor. Para recusar, ela sai por `raise`."
                if isinstance(self.value, Exception)
                else "",
            )


@criterion("É um `def` comum", required=True)
def is_sync(answer: Any) -> None:
    if inspect.iscoroutinefunction(answer) or inspect.isasyncgenfunction(answer):
        raise Mistake("Sua função é `async`, e o serviço a chama como um `def` comum.")


def attempt(context: str, function: Callable[..., Any], *arguments: object) -> ValueOrRefusal:
    from starlette.exceptions import HTTPException

    def caught() -> ValueOrRefusal:
        try:
            return ValueOrRefusal(function(*arguments))
        except HTTPException as refusal:
            return ValueOrRefusal(status=refusal.status_code)

    with during(context):
        outcome: ValueOrRefusal = call(caught)
    return outcome
