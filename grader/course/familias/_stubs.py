"""Checks of a function that is handed stand-ins: what it did to them, and what it returned."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, NamedTuple

from grader.checking import (
    Check,
    Crash,
    Mistake,
    call,
    during,
    expect,
    holds_message,
    listed,
    show,
    unshared,
)

ERROR = "Erro:"
_MOST_ACTIONS = 30


class _Endless(BaseException):
    """Not an `Exception`, which a retry would swallow."""


class Stub:
    """An argument that is made anew for each call, and notes in `log` what is done to it."""

    @contextmanager
    def open(self, name: str, log: list[str]) -> Iterator[object]:
        yield self.make(name, log)

    def make(self, name: str, log: list[str]) -> object:
        raise NotImplementedError

    def told(self, name: str) -> str:
        """For the opening of a card."""
        return ""


def _note(log: list[str], name: str, arguments: Sequence[object]) -> None:
    ordered = (dict(sorted(each.items())) if isinstance(each, dict) else each for each in arguments)
    log.append(f"{name}({', '.join(map(repr, ordered))})")
    if len(log) > _MOST_ACTIONS:
        raise _Endless


@dataclass
class Raises:
    kind: type[Exception]
    message: str

    def __repr__(self) -> str:
        return f"{self.kind.__name__}({self.message!r})"


@dataclass
class Service(Stub):
    """A function that gives `replies` in order, and then repeats the last one."""

    parameters: Sequence[str]
    replies: Sequence[object] = (None,)
    # False if the statement leaves open how often it is called.
    counted: bool = True

    def make(self, name: str, log: list[str]) -> object:
        left = list(self.replies)

        def service(*arguments: object, **named: object) -> object:
            if sorted(named) != sorted(rest := self.parameters[len(arguments) :]):
                raise TypeError(f"a chamada é {name}({', '.join(self.parameters)})")
            if self.counted:
                _note(log, name, [*arguments, *(named[each] for each in rest)])
            reply = left.pop(0) if len(left) > 1 else left[0]
            if isinstance(reply, Raises):
                raise reply.kind(reply.message)
            return unshared(reply)

        return service

    def told(self, name: str) -> str:
        replies = ", depois ".join(f"`{each!r}`" for each in self.replies if each is not None)
        return replies and f"`{name}` dando {replies}"


@dataclass
class Toolbox(Stub):
    """Tools by name, which all give `result`."""

    names: Sequence[str]
    result: str

    def make(self, name: str, log: list[str]) -> object:
        def tool(own: str) -> object:
            def invoke(input: object) -> str:
                _note(log, f"{own}.invoke", [input])
                return self.result

            return SimpleNamespace(name=own, invoke=invoke)

        return {each: tool(each) for each in self.names}


@dataclass
class Refusal:
    """A text that starts with `ERROR`, says why, has each of `quotes` and none of `secrets`."""

    quotes: Sequence[str] = ()
    secrets: Sequence[str] = ()


class Scene(NamedTuple):
    arguments: Mapping[str, object]
    actions: Sequence[str]
    result: object


def play(
    function: Callable[..., object], arguments: Mapping[str, object]
) -> tuple[list[str], object]:
    """The actions and the result of one call."""
    log: list[str] = []
    with ExitStack() as stack:
        given = [
            stack.enter_context(each.open(name, log)) if isinstance(each, Stub) else each
            for name, each in arguments.items()
        ]
        return log, function(*given)


def is_refusal(value: object) -> bool:
    return isinstance(value, str) and value.lstrip().lower().startswith(ERROR.lower())


def acts(
    label: str,
    *scenes: tuple[Mapping[str, object], Sequence[str], object],
    slips: Mapping[str, Sequence[tuple[Sequence[str], object]]] | None = None,
    passive: bool = False,
) -> Check:
    """`slips` maps a cause to what an answer with that mistake does in each of the scenes."""
    listing = [Scene(*each) for each in scenes]

    def run(answer: Any) -> None:
        for scene in listing:
            try:
                _judge(answer, scene)
            except Crash:
                raise
            except Mistake as mistake:
                mistake.cause = mistake.cause or _proven(answer, listing, slips or {})
                raise

    return Check(label, run, passive=passive)


def _proven(
    answer: Any,
    scenes: Sequence[Scene],
    slips: Mapping[str, Sequence[tuple[Sequence[str], object]]],
) -> str:
    """The cause of the one slip that the answer agrees with in every scene."""
    fitting = []
    for cause, outcomes in slips.items():
        with suppress(Mistake):
            for scene, outcome in zip(scenes, outcomes, strict=True):
                _judge(answer, Scene(scene.arguments, *outcome))
            fitting.append(cause)
    return fitting[0] if len(fitting) == 1 else ""


def _opening(arguments: Mapping[str, object]) -> str:
    """Nothing is cut short: the detail that matters may be anywhere."""
    parts = [
        each.told(name) if isinstance(each, Stub) else f"`{name}={each!r}`"
        for name, each in arguments.items()
    ]
    return "Com " + "; ".join(filter(None, parts))


def _judge(answer: Any, scene: Scene) -> None:
    context = _opening(scene.arguments)
    try:
        with during(context):
            log, result = play(lambda *given: call(answer, *given), unshared(scene.arguments))
    except Crash as crash:
        if isinstance(crash.error, _Endless):
            raise Mistake(
                f"{context}, sua função passou de {_MOST_ACTIONS} chamadas, e eu a interrompi."
            ) from None
        raise
    if log != list(scene.actions):
        owed, done = (listed(each, 12, 160) if each else "nada" for each in (scene.actions, log))
        raise Mistake(
            f"{context}, as ações foram outras.\n"
            f"Devia acontecer: {owed}.\nAconteceu: {done}. Sua função devolveu {show(result)}."
        )
    if isinstance(scene.result, Refusal):
        _expect_refusal(result, scene.result, context)
    else:
        expect(result, scene.result, context)


def _expect_refusal(result: Any, refusal: Refusal, context: str) -> None:
    if not is_refusal(result):
        raise Mistake(
            f"{context}, esperava um texto que começa com `{ERROR}` e recebi {show(result)}."
        )
    seen, text = f"{context}, recebi {show(result)}", result.lower()
    if missing := [each for each in refusal.quotes if each.lower() not in text]:
        raise Mistake(f"{seen}, que não cita {listed(missing)}.")
    # As whole words: "compradora" does not give Dora away.
    if leaked := [s for s in refusal.secrets if re.search(rf"\b{re.escape(s.lower())}\b", text)]:
        raise Mistake(f"{seen}, que traz {listed(leaked)}. Isso não podia chegar ao modelo.")
    if not refusal.quotes and not holds_message(result.partition(":")[2]):
        raise Mistake(f"{seen}, que avisa da falha e não diz a causa.")
