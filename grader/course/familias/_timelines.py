"""Checks of when an async answer starts each request, on a clock that is only pretended."""

import asyncio
import inspect
import selectors
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from grader.checking import (
    MISSING_AWAIT,
    Check,
    Mistake,
    call,
    during,
    kind_of,
    show,
    unawaited_in_silence,
    unshared,
)
from grader.course.familias._dialogues import expect_exactly, outcome

# For each request, written as a call: how many seconds it takes, and its outcomes in turn.
Services = Mapping[str, tuple[int, Sequence[object]]]


class _JumpingLoop(asyncio.SelectorEventLoop):
    """Instead of waiting for its next timer, it moves its clock there."""

    def __init__(self) -> None:
        self._now = 0.0
        loop = self

        class Selector(selectors.SelectSelector):
            def select(self, timeout: float | None = None) -> Any:
                loop._now += timeout or 0
                # With no timer left the answer is stuck, and the guard must get its turn.
                return super().select(0.005 if timeout is None else 0)

        super().__init__(Selector())
        # The card names a task that was never awaited; the loop's own log would be noise.
        self.set_exception_handler(lambda *_: None)

    def time(self) -> float:
        return self._now


@dataclass
class Timeline:
    services: Services
    # The second at which each request began, once for each time that it was made.
    starts: dict[str, list[int]] = field(default_factory=dict)
    returned: Any = None

    async def request(self, service: str, value: object) -> Any:
        key = f"{service}({value!r})"
        if key not in self.services:
            raise Mistake(f"Sua função pediu `{key}`, que o enunciado não prevê.")
        self.starts.setdefault(key, []).append(round(asyncio.get_running_loop().time()))
        attempt = len(self.starts[key])
        seconds, outcomes = self.services[key]
        await asyncio.sleep(seconds)
        return outcome(outcomes, attempt)

    def run(self, function: Callable[..., Any], *arguments: object) -> None:
        """The value goes to `returned`: `call` would await a coroutine returned by mistake."""

        async def main() -> None:
            work = function(*arguments)
            if not inspect.isawaitable(work):
                raise Mistake(
                    f"Sua função devolveu {kind_of(work)}, que não aceita `await`. O enunciado "
                    "pede um `async def`, com `return`."
                )
            self.returned = await work

        with asyncio.Runner(loop_factory=_JumpingLoop) as runner:
            runner.run(main())


class Agent:
    """An agent's `ainvoke`. An outcome lists the tools of each round and, last, the reply."""

    def __init__(self, request: Callable[[str, object], Awaitable[Any]], messages: Any) -> None:
        self._request, self._messages = request, messages

    async def ainvoke(self, input: Any, config: object = None) -> dict[str, Any]:
        if not (isinstance(input, Mapping) and "messages" in input):
            raise Mistake(
                f'O agente recebeu {show(input)}, e não um dicionário com a chave `"messages"`.'
            )
        asked = self._messages.convert_to_messages(
            given if isinstance(given := input["messages"], list) else [given]
        )
        *rounds, reply = await self._request("agente", " ".join(each.content for each in asked))
        for names in rounds:
            calls = [{"name": each, "args": {}, "id": f"call_{each}"} for each in names]
            asked.append(self._messages.AIMessage("", tool_calls=calls))
            for each in calls:
                asked.append(
                    self._messages.ToolMessage("ok", name=each["name"], tool_call_id=each["id"])
                )
        return {"messages": [*asked, self._messages.AIMessage(reply)]}

    def invoke(self, *_: object, **__: object) -> None:
        raise Mistake(
            "Sua função chamou `agente.invoke`, e o enunciado pede `ainvoke`, com `await`."
        )


@dataclass(frozen=True)
class Rush:
    """One run: the list that the answer is given, how the services behave and all that is owed."""

    situation: str
    given: Sequence[object]
    services: Services
    starts: Mapping[str, Sequence[int]]
    returned: object


def _play(answer: Any, parameters: Sequence[str], rush: Rush) -> Timeline:
    timeline = Timeline(rush.services)

    def service(name: str) -> object:
        if name != "agente":
            return partial(timeline.request, name)
        from langchain_core import messages

        return Agent(timeline.request, messages)

    with during(rush.situation), unawaited_in_silence():
        call(timeline.run, answer, unshared(rush.given), *map(service, parameters))
        if _unfinished(timeline.returned):
            raise Mistake(
                f"{rush.situation}, o resultado traz uma corrotina ou uma tarefa.", MISSING_AWAIT
            )
    return timeline


def _unfinished(value: Any) -> bool:
    """Whether the value holds an awaitable. Coroutines are closed, or Python would warn."""
    if inspect.iscoroutine(value):
        value.close()
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return any([*map(_unfinished, value)])
    return inspect.isawaitable(value)


def awaits(label: str, parameters: Sequence[str], *rushes: Rush, timed: bool = False) -> Check:
    """`parameters` name the services. With `timed`, it also judges when each request began."""

    def run(answer: Any) -> None:
        for rush in rushes:
            timeline = _play(answer, parameters, rush)
            for key in rush.services:
                owed, made = rush.starts.get(key, []), timeline.starts.get(key, [])
                if len(made) != len(owed):
                    raise Mistake(
                        f"{rush.situation}, `{key}` {_called('devia ser', len(owed))}, e "
                        f"{_called('foi', len(made))}."
                    )
            if timed:
                _expect_starts(rush, timeline)
            expect_exactly(timeline.returned, rush.returned, rush.situation)

    return Check(label, run)


def _called(verb: str, times: int) -> str:
    if not times:
        return f"não {verb} chamado"
    return f"{verb} chamado {times} {'vez' if times == 1 else 'vezes'}"


def _expect_starts(rush: Rush, timeline: Timeline) -> None:
    wrong = [
        (min(owed, made), key, owed, made)
        for key, seconds in rush.starts.items()
        for owed, made in zip(seconds, timeline.starts[key], strict=True)
        if owed != made
    ]
    if wrong:
        _, key, owed, made = min(wrong)
        when = [f"aos {each} s" if each else "logo no início" for each in (owed, made)]
        raise Mistake(
            f"{rush.situation}, `{key}` devia começar {when[0]}, e começou {when[1]}, no relógio "
            f"simulado do corretor: {'esperou demais' if made > owed else 'não esperou a vez'}."
        )
