"""Reports each tool's result as it comes, so that a later error cannot hide what was done."""

from contextvars import ContextVar
from typing import TYPE_CHECKING, Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import ToolMessage
from langchain_core.tracers.context import register_configure_hook

from grader.views.conversation import Message, read_conversation
from grader.views.job import Job

if TYPE_CHECKING:
    from grader.views.run import Run

# The hook also reaches the agents and tools that the learner's own functions call.
_watcher: ContextVar[BaseCallbackHandler | None] = ContextVar("watcher", default=None)
register_configure_hook(_watcher, inheritable=True)


class _Watcher(BaseCallbackHandler):
    run_inline = True

    def __init__(self, run: "Run", job: Job) -> None:
        self._run, self._job = run, job
        self._tools: dict[UUID, str] = {}

    def on_chat_model_start(self, *_: Any, **__: Any) -> None:
        self._job.go_on()

    def on_llm_end(self, response: Any, **_: Any) -> None:
        if self._run.overhears_model and not self._job.stopped:
            self._run.add(*read_conversation(response.generations[0][0].message))

    def on_tool_start(self, serialized: Any, *_: Any, run_id: UUID, **more: Any) -> None:
        self._job.go_on()
        self._job.claim_thread()
        if more.get("parent_run_id") not in self._tools:
            self._tools[run_id] = serialized["name"]

    def on_tool_end(self, output: Any, *, run_id: UUID, **_: Any) -> None:
        if isinstance(output, ToolMessage):
            self._report([output])
        elif run_id in self._tools:
            self._job.untold.append(Message("tool", str(output), tool=self._tools[run_id]))

    def on_chain_end(self, outputs: Any, **_: Any) -> None:
        """Results that no tool gave: a refusal by the schema or by a person, a middleware's."""
        match outputs:
            case {"messages": [*_, ToolMessage()] as messages}:
                self._report(messages)

    def _report(self, messages: Any) -> None:
        if not self._job.stopped:
            self._run.add_results(read_conversation(messages))


def watch(run: "Run", job: Job) -> None:
    """For the rest of the calling thread's work."""
    _watcher.set(_Watcher(run, job))
