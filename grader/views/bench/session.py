"""One conversation on the bench, with no widget. Every request to the model passes through here."""

import asyncio
import itertools
import uuid
from dataclasses import dataclass, replace
from typing import Any, ClassVar
from weakref import WeakSet

from grader.errors import CourseError
from grader.model.connect import is_live, live_model
from grader.model.plain import brain
from grader.model.replay import NotRecorded
from grader.model.script import Reply, Script
from grader.model.transport import Model, OfflineTransport
from grader.model.wire import Completion, Json
from grader.views.bench.work import Unfinished, Work, prepare
from grader.views.conversation import Message, read_conversation
from grader.views.html import note
from grader.views.job import WORKING, Job, current_job
from grader.views.run import Run
from grader.views.timeline import LEARNER, aside

# An agent has no limit of its own, and a model in a loop spends the learner's quota.
MOST_LIVE_TURNS = 10


@dataclass(frozen=True, eq=False)
class Turn:
    """A request for the learner to answer. `why` says why the live model did not."""

    request: Json
    why: str = ""


class Session(Run):
    overhears_model = False
    _all: ClassVar[WeakSet["Session"]] = WeakSet()

    def __init__(self, given: object, descriptions: list[Json] | None = None) -> None:
        super().__init__()
        # Running the cell again takes away the only button that could stop a tool in a loop.
        for other in list(self._all):
            if isinstance(other.awaited, Job):
                other.stop()
        self._all.add(self)
        self.live = is_live()
        self.by_hand = False
        self.missing = ""
        # For each request, the questions and replies of that conversation, with its new reply.
        self.scripts: list[list[Message]] = []
        self._model = Model("bancada", OfflineTransport(self._answer, self._answer_async))
        self._call_numbers = itertools.count(1)
        self._history: list[Any] = []
        self._remembers = False
        self._asked_at = self._live_turns = 0
        self.work = Work()
        try:
            self.work = prepare(
                given,
                self._model.llm
                if descriptions is None
                else lambda: brain(self._model, descriptions),
            )
        except Unfinished as problem:
            self.missing = str(problem)
        self.agent = self.work.agent

    def ask(self, question: str) -> None:
        self._asked_at, self._live_turns = len(self.scripts), 0
        self.add(Message("user", question))
        function = self.work.function
        self.start(lambda _: function(question) if function else self._ask_agent(question))

    def play(self, reply: Reply | None) -> None:
        """Answer the awaited `Turn`. None leaves it to the live model."""
        assert self.job
        self.job.answer(reply)

    @property
    def is_ready(self) -> bool:
        return self.agent is not None or self.work.tools is None

    def get_ready(self) -> None:
        """Builds the agent for a list of tools. In the first lessons, its imports take a second."""
        if not self.is_ready:
            from langchain.agents import create_agent

            self.agent = create_agent(self._model.llm(), self.work.tools)

    def _ask_agent(self, question: str) -> object:
        self.get_ready()
        remembers, self._remembers = self._remembers, False
        if not remembers:
            # A question that was cut short leaves calls without results, which services refuse.
            self.config = {"configurable": {"thread_id": str(uuid.uuid4())}}
        earlier = [] if remembers else self._history
        return self.invoke({"messages": [*earlier, ("user", question)]}, self.config)

    def returned(self, state: Any) -> None:
        if self.work.function:
            self.add(aside("Sua função devolveu", repr(state)))
        else:
            super().returned(state)
            if self.pause:
                return
            self._remember(state)
        if len(self.scripts) == self._asked_at:
            advice = "Confira se ele está pronto e se usa o modelo que recebe, e não o da aula."
            self.add(note("warning", "Seu código terminou sem chamar o modelo da bancada.", advice))

    def failed(self, error: BaseException) -> None:
        if isinstance(error, NotRecorded):
            error = CourseError(
                "Seu código chamou o modelo da aula, que só conhece as perguntas gravadas. Use o "
                "que a bancada entrega, criando o agente dentro do `lambda`: "
                "`bancada(lambda llm: create_agent(llm, [...]))`."
            )
        super().failed(error)

    def _remember(self, state: Any) -> None:
        messages = state.get("messages", [])
        if not any(message.calls for message in read_conversation(messages[-1:])):
            self._history, self._remembers = messages, bool(self.agent.checkpointer)
        if state.get("structured_response") is not None:
            self.add(
                aside(
                    "O agente devolveu em `structured_response`", repr(state["structured_response"])
                )
            )

    def _job_asking(self) -> Job:
        # A thread that the learner's code started knows no job.
        if job := current_job.get() or self.job:
            return job
        raise CourseError(
            "Sua função chamou o modelo antes de haver uma pergunta. Receba-a também: "
            "`bancada(lambda llm, pergunta: ...)`."
        )

    async def _answer_async(self, request: Json) -> Completion:
        answering = self._job_asking().in_thread(lambda: self._answer(request))
        return await asyncio.wrap_future(answering)

    def _answer(self, request: Json) -> Completion:
        job = self._job_asking()
        job.go_on()
        received = read_conversation(request["messages"])
        job.untold.clear()
        self.add_results(received)
        self.add_output(job)
        completion = self._from_someone(request, job)
        job.go_on()
        [reply] = read_conversation(completion.message)
        self.add(replace(reply, model=completion.label))
        self.scripts.append([*(m for m in received if m.role in ("user", "assistant")), reply])
        return completion

    def _from_someone(self, request: Json, job: Job) -> Completion:
        why = ""
        if self._live_turns >= MOST_LIVE_TURNS:
            why = (
                f"O modelo já foi chamado {MOST_LIVE_TURNS} vezes seguidas, e pode estar num laço."
            )
        while True:
            if why or self.by_hand or not self.live:
                reply = job.ask(Turn(request, why))
                self._live_turns = 0
                if reply is not None:
                    return self._played(reply)
            try:
                self._live_turns += 1
                job.doing = "Esperando o modelo ao vivo…"
                asking = job.in_thread(lambda: job.completed(_from_live_model(request)))
                completion: Completion = asking.result()
                return completion
            except CourseError as error:
                why = f"O modelo ao vivo falhou. {error}"
            finally:
                job.doing = WORKING
                self.add_output(job)

    def _played(self, reply: Reply) -> Completion:
        calls = [replace(call, id=f"call_{next(self._call_numbers)}") for call in reply.calls]
        message = Script(Reply(reply.text, calls)).cerebro([])
        return Completion(LEARNER, message, "tool_calls" if calls else "stop")


async def _from_live_model(request: Json) -> Completion:
    """Async, so that stopping the job also hangs up on the service."""
    if (llm := live_model()) is None:
        raise CourseError("As gravações voltaram a ser o modelo em uso.")
    whole = {key: value for key, value in request.items() if not key.startswith("stream")}
    whole["model"] = name = llm.model_name
    body = await llm.root_async_client.post("/chat/completions", body=whole, cast_to=object)
    choice = body["choices"][0]
    message = choice["message"] | {
        "role": "assistant",
        "content": choice["message"].get("content") or "",
    }
    return Completion(name, message, choice.get("finish_reason") or "stop", body.get("usage"))
