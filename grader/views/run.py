"""A conversation under way, with no widget: what was said and done, and what it now waits for.

The bench and `pedir_aprovacao` both drive one. Only the notebook's thread calls its methods, except
`add` and `add_results`, through which the job reports each step as it happens.
"""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from grader.engine.crash import Crash
from grader.errors import CourseError, ungrouped
from grader.model import waiting
from grader.text import clip
from grader.views.conversation import Message, read_conversation
from grader.views.html import note
from grader.views.job import Job
from grader.views.timeline import REJECTION, Entry, aside

_DECISIONS = {"approve": {"type": "approve"}, "reject": {"type": "reject", "message": REJECTION}}
_NO_KEYBOARD = "Aqui não há como responder a um `input()`: os dados chegam pelos parâmetros."
_NOT_UNDONE = "O que as ferramentas já fizeram continua feito."


@dataclass(frozen=True, eq=False)
class Permission:
    """One action that `HumanInTheLoopMiddleware` holds until a person decides."""

    interrupt: str
    name: str
    arguments: object
    choices: list[str]
    # In the "per_call" mode each action has an interrupt of its own.
    alone: bool = False


@dataclass
class Pause:
    permissions: list[Permission]
    decisions: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, interrupts: Sequence[Any]) -> "Pause | None":
        permissions = []
        for interrupt in interrupts:
            match interrupt.value:
                case {"action_requests": actions, "review_configs": reviews}:
                    for action, review in zip(actions, reviews, strict=True):
                        choices = [c for c in _DECISIONS if c in review["allowed_decisions"]]
                        permissions.append(
                            Permission(interrupt.id, action["name"], action["args"], choices)
                        )
                case {"type": "tool_approval", "name": name, "args": arguments}:
                    permissions.append(
                        Permission(interrupt.id, name, arguments, [*_DECISIONS], True)
                    )
                case _:
                    raise CourseError(
                        "Os botões de aprovar só atendem às pausas do `HumanInTheLoopMiddleware`."
                    )
        return cls(permissions) if permissions else None

    def resumption(self) -> Any:
        from langgraph.types import Command

        resume: dict[str, Any] = {each.interrupt: {"decisions": []} for each in self.permissions}
        for permission, decision in zip(self.permissions, self.decisions, strict=True):
            if permission.alone:
                resume[permission.interrupt] = _DECISIONS[decision]
            else:
                resume[permission.interrupt]["decisions"].append(_DECISIONS[decision])
        return Command(resume=resume)


def output_of(job: Job) -> list[Entry]:
    entries: list[Entry] = []
    if printed := job.printed.rstrip():
        entries.append(aside("Seu código imprimiu (o modelo não vê isto)", printed))
    if notices := dict.fromkeys(job.notices):
        entries.append(note("warning", "Avisos sobre o modelo ao vivo", *notices))
    return entries


class Run:
    # Whether the model's replies have to be overheard, as they do not pass through this object.
    overhears_model = True

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.agent: Any = None
        self.config: dict[str, Any] = {}
        self.job: Job | None = None
        self.pause: Pause | None = None
        self._adding = threading.RLock()

    @property
    def awaited(self) -> Any:
        """A `Permission`, the job's question, the `Job` itself while it works, or None."""
        if self.pause:
            return self.pause.permissions[len(self.pause.decisions)]
        return self.job and (self.job.question or self.job)

    def add(self, *entries: Entry) -> None:
        with self._adding:
            self.entries += entries

    def add_results(self, messages: list[Message]) -> None:
        """The results that end `messages`. A later word on a call replaces the earlier one."""
        first = max((at + 1 for at, m in enumerate(messages) if m.role != "tool"), default=0)
        with self._adding:
            for result in messages[first:]:
                self._add_result(result)

    def _add_result(self, result: Message) -> None:
        for at, entry in reversed([*enumerate(self.entries)] if result.answers else []):
            if isinstance(entry, Message) and entry.answers == result.answers:
                result = replace(result, failed=result.failed or entry.failed)
                if any(getattr(later, "role", "") != "tool" for later in self.entries[at:]):
                    self.entries[at] = result
                    return
                # Tools end in any order, and the model is told in the order that it asked.
                del self.entries[at]
                break
            # Some models use the same id in every turn.
            if isinstance(entry, Message) and any(c.id == result.answers for c in entry.calls):
                break
        self.entries.append(result)

    def add_output(self, job: Job) -> None:
        self.add(*output_of(job))
        job.printed = ""
        job.notices.clear()

    def start(self, work: Callable[[Job], object]) -> None:
        job = self.job = Job()

        def watched() -> object:
            from grader.views.watcher import watch

            watch(self, job)
            waiting.reporter.set(job.notices.append)
            with ungrouped():
                return job.completed(work(job))

        job.start(watched)

    def invoke(self, given: object, config: dict[str, Any]) -> object:
        invoke = self.agent.ainvoke if _needs_async(self.agent) else self.agent.invoke
        return invoke(given, config)

    def decide(self, decision: str) -> None:
        assert self.pause
        self.pause.decisions.append(decision)
        if len(self.pause.decisions) == len(self.pause.permissions):
            pause, self.pause = self.pause, None
            self.resume(pause)

    def resume(self, pause: Pause) -> None:
        self.start(lambda _: self.invoke(pause.resumption(), self.config))

    def wait(self, seconds: float | None = None) -> None:
        """Give the job some time, and take in its outcome if it has ended."""
        if not (job := self.job):
            return
        job.wait(seconds)
        if job.outcome.done():
            self.job = None
            self.add(*job.untold)
            self.add_output(job)
            error = job.outcome.exception()
            try:
                self.failed(error) if error else self.returned(job.outcome.result())
            except CourseError as problem:
                self.failed(problem)

    def stop(self) -> None:
        self.wait(0)
        job, self.job, self.pause = self.job, None, None
        if job:
            stuck = (
                "Seu código ainda está dentro de uma espera que não consegui "
                "interromper. Se o notebook ficar lento, reinicie o kernel."
            )
            remarks = [] if job.stop() else [stuck]
            self.add(*job.untold)
            self.add_output(job)
            self.add(note("warning", "A execução foi interrompida.", _NOT_UNDONE, *remarks))

    def returned(self, state: Any) -> None:
        self.pause = Pause.of(state.get("__interrupt__", []))
        if self.pause and not self.agent.checkpointer:
            self.pause = None
            raise CourseError(
                "O agente pausou para pedir aprovação, mas não tem onde guardar a pausa: crie-o "
                "com `checkpointer=InMemorySaver()`."
            )
        match [] if self.pause else read_conversation(state.get("messages", []))[-1:]:
            case [Message(role="assistant", model="", calls=[]) as unsigned]:
                self.add(unsigned)
            case [Message(calls=[_, *_])]:
                title = "O agente terminou sem executar este pedido e sem responder."
                self.add(note("warning", title, "É o que ele faz com argumentos que não são JSON."))

    def failed(self, error: BaseException) -> None:
        # Outside a cell, `input()` reads the kernel's own input, which is closed.
        why = _NO_KEYBOARD * (isinstance(error, EOFError) and "reading a line" in str(error))
        cause = str(error if isinstance(error, CourseError) else Crash(error, cause=why))
        self.add(note("bad", "A execução parou com um erro.", clip(cause, 1_000), _NOT_UNDONE))


def _needs_async(agent: Any) -> bool:
    """Neither way suits every agent: `ainvoke` refuses a middleware that has no async version."""
    steps = [node.bound for node in agent.nodes.values()]
    steps += [tool for step in steps for tool in getattr(step, "tools_by_name", {}).values()]
    return any(getattr(step, "func", True) is None for step in steps)
