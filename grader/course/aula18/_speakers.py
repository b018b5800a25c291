"""Stand-ins for models and sectors, which the answer receives as functions from text to text."""

from collections.abc import Callable, Sequence
from typing import Any

from grader.checking import Crash, Mistake, call, during, kind_of

_MOST_CALLS = 20
SYMPTOMS = {
    r"'function' object has no attribute 'a?invoke'": "Aqui chegam funções comuns, que se chamam "
    "direto, com o texto entre parênteses.",
    r"'str' object has no attribute 'content'": "O que essas funções devolvem já é o texto.",
}


class _Halt(BaseException):
    """Not an `Exception`, which the answer's own `except` would swallow."""


class Speakers:
    """Makes the functions for one call of the answer, and notes in `log` who read what."""

    def __init__(self) -> None:
        self.log: list[tuple[str, str]] = []
        self._complaint = ""

    def add(self, name: str, replies: Sequence[str | Exception]) -> Callable[[str], str]:
        """It gives `replies` in order, then repeats the last."""

        def speak(texto: str) -> str:
            if not isinstance(texto, str):
                self._complaint = f"`{name}` recebe um texto, e chegou {kind_of(texto)}"
            elif len(self.log) >= _MOST_CALLS:
                self._complaint = f"sua função passou de {_MOST_CALLS} chamadas, e eu a interrompi"
            if self._complaint:
                raise _Halt
            self.log.append((name, texto))
            reply = replies[min(len(self.read_by(name)), len(replies)) - 1]
            if isinstance(reply, Exception):
                raise reply
            return reply

        speak.__qualname__ = name
        return speak

    def read_by(self, name: str) -> list[str]:
        return [text for who, text in self.log if who == name]

    def run(self, context: str, answer: Any, *arguments: object) -> Any:
        try:
            with during(context):
                result = call(answer, *arguments)
        except Crash:
            if not self._complaint:
                raise
        if self._complaint:
            raise Mistake(f"{context}, {self._complaint}.")
        return result
