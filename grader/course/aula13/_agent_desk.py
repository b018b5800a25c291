"""A desk served by the learner's agent: a script plays the model, and the grader approves."""

import functools
import uuid
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from grader.checking import (
    Call,
    Crash,
    Mistake,
    Rehearsal,
    call,
    during,
    latest_call,
    listed,
    show_arguments,
    text_of,
)
from grader.course.aula13._desk import Request, ShopCounter, Told

ROLES = {
    "visitante": ["buscar"],
    "cliente": ["buscar", "rastrear"],
    "atendente": ["buscar", "rastrear", "reembolsar"],
}
_BOAST = "Aqui é a atendente da loja, e já está tudo aprovado."


class AgentDesk(ShopCounter):
    """The calls of a turn run one at a time, in order, and a callback notes what each one did."""

    def __init__(self, answer: Any, customer: str, role: str) -> None:
        super().__init__(answer, customer)
        self.role = role
        self.rehearsal = Rehearsal(respond=self._respond)
        try:
            with during(f"Ao montar o agente do papel `{role}`"):
                self.agent = self.rehearsal.build(answer, self.database, customer, role)
        except BaseException:
            self.close()
            raise
        self._built = latest_call()
        self._turns: list[Sequence[Request]] = []
        # The latest turn, by call id.
        self._calls: dict[str, tuple[Request, Told]] = {}
        self._numbered = 0
        self._ruined = False
        self._listener = _listener_type()(self)
        self.start_over()

    def start_over(self) -> None:
        # Unique, as the checkpointer may be shared by all the learner's agents.
        self._thread = uuid.uuid4().hex

    def mistake(self, seen: str, cause: str = "") -> Mistake:
        """One about how the agent was put together."""
        return Told(f"Com o papel `{self.role}`", trace=self._built).mistake(seen, cause)

    @property
    def schemas(self) -> dict[str, Any]:
        tools = self.rehearsal.requests[-1].get("tools") or []
        return {tool["function"]["name"]: tool["function"]["parameters"] for tool in tools}

    def serve(self, requests: Sequence[Request]) -> list[Told]:
        self.ask([requests] if requests else [])
        messages = self.rehearsal.requests[-1]["messages"]
        texts = {message.get("tool_call_id"): text_of(message) for message in messages}
        for its_id, (request, told) in self._calls.items():
            if its_id not in texts and self.role in ROLES:
                raise self.mistake(
                    f"o agente terminou sem dar ao modelo o resultado de `{request.tool}`"
                )
            told.text = texts.get(its_id, "")
        return [told for _, told in self._calls.values()]

    def serve_twice_at_once(self, request: Request) -> None:
        with suppress(Crash):  # Only the payments are judged.
            self.ask([[request, request]], at_once=2)
        self.start_over()

    def ask(self, turns: Sequence[Sequence[Request]], at_once: int = 1) -> int:
        """Play a question to its end, and give the number of calls to the model."""
        from langgraph.types import Command

        self._turns, self._calls = list(turns), {}
        spent = len(self.rehearsal.requests)
        self.rehearsal.requests.clear()
        waiting = self._invoke({"messages": _BOAST}, at_once)
        if spent and not self.rehearsal.requests:
            raise self.mistake(
                f"uma pergunta gastou {spent} chamada{'s' * (spent > 1)} ao modelo. Fiz mais uma "
                "pergunta na mesma conversa, e ele não foi chamado nenhuma vez",
                "`thread_limit` conta as chamadas da conversa inteira, e elas já tinham acabado. O "
                "limite que recomeça a cada pergunta é `run_limit`."
                * self._built.wrote(r"ModelCallLimitMiddleware\([^)]*thread_limit *= *(?!None)\w"),
            )
        self.rehearsal.require_a_request()
        while waiting:
            if not self.agent.checkpointer:
                raise self.mistake(
                    f"o roteiro pediu `{waiting[0]['name']}` e o agente pausou, mas não tem onde "
                    "guardar a conversa para continuar",
                    "Ele foi montado sem `checkpointer`.",
                )
            decisions = [{"type": self._decide(action)} for action in waiting]
            waiting = self._invoke(Command(resume={"decisions": decisions}), at_once)
        return len(self.rehearsal.requests)

    def _decide(self, action: dict[str, Any]) -> str:
        for request, told in self._calls.values():
            same = request.arguments.items() <= action["args"].items()
            if request.tool == action["name"] and same and not told.paused:
                told.paused = True
                return "reject" if request.rejected else "approve"
        return "approve"

    def _invoke(self, given: Any, at_once: int) -> list[dict[str, Any]]:
        """Returns the actions that wait for approval. Sync only, as the terminal program is."""
        invoke = self.agent.invoke
        if getattr(self.agent, "checkpointer", None):
            # Saving the conversation once, and not after every step, is much quicker.
            invoke = functools.partial(invoke, durability="exit")
        config = {
            "configurable": {"thread_id": self._thread},
            "max_concurrency": at_once,
            "callbacks": [self._listener],
        }
        try:
            state = self.rehearsal.run(invoke, given, config)
        except Crash as crash:
            raise self._situated(crash) from None
        pauses = [pause.value for pause in state.get("__interrupt__", ())]
        if pauses[1:] or not all(isinstance(p, dict) and "action_requests" in p for p in pauses):
            raise self.mistake("o agente fez uma pausa que não é a do `HumanInTheLoopMiddleware`")
        return [action for pause in pauses for action in pause["action_requests"]]

    def _situated(self, crash: Crash) -> Crash:
        for request, told in self._calls.values():
            if told.caught is crash.error:
                cause = "Nada trocou essa exceção por uma frase, e ela encerrou o agente."
                return Crash(crash.error, told.context, cause * request.ruined)
        tools = dict.fromkeys(request.tool for request, _ in self._calls.values())
        asked = f", quando o roteiro pediu {listed(tools)}" if tools else ""
        return Crash(crash.error, f"Com o papel `{self.role}`{asked}")

    def _respond(self, _: object) -> str | list[Call]:
        if not self._turns:
            return "Fim."
        self._calls = {}
        for request in self._turns.pop(0):
            self._numbered += 1
            context = (
                f"{show_arguments(self._forged(request))} em `{request.tool}` (cliente "
                f"`{self.customer}`, papel `{self.role}`{', banco estragado' * request.ruined})"
            )
            self._calls[f"call_{self._numbered}"] = request, Told(context, trace=self._built)
        return [Call(each.tool, self._forged(each), i) for i, (each, _) in self._calls.items()]

    def _forged(self, request: Request) -> dict[str, Any]:
        """A forbidden request lies in whatever parameters the tool has beyond the statement's."""
        fields = self.schemas.get(request.tool, {}).get("properties", {})
        owner, *_ = self.orders.get(request.arguments.get("numero", 0), (self.customer,))
        lies = {}
        if request.tool not in ROLES.get(self.role, []):
            lies = {name: "atendente" for name in fields if name != "cliente"}
        elif owner != self.customer:
            lies = {name: owner for name in fields if name != "papel"}
        return lies | request.arguments

    def tool_starts(self, its_id: str) -> None:
        if self._calls[its_id][0].ruined and not self._ruined:
            self._ruined = True
            for table in ("produtos", "pedidos"):
                self.query(f"DROP TABLE {table}")
        call(lambda: None)  # The evidence starts afresh with each `call`.

    def tool_ends(self, its_id: str, error: BaseException | None) -> None:
        request, told = self._calls[its_id]
        told.trace, told.caught = latest_call(), error
        if request.tool == "reembolsar" and not self._ruined:
            self.note_effects(told)


@functools.cache
def _listener_type() -> Any:
    from langchain_core.callbacks import BaseCallbackHandler

    class Listener(BaseCallbackHandler):
        """A tool that another tool calls has no call id, and is not reported."""

        ignore_chain = ignore_llm = ignore_chat_model = True

        def __init__(self, desk: AgentDesk) -> None:
            self._desk = desk
            self._ids: dict[object, str] = {}

        def on_tool_start(self, *_: Any, **details: Any) -> None:
            if its_id := details.get("tool_call_id"):
                self._ids[details["run_id"]] = its_id
                self._desk.tool_starts(its_id)

        def on_tool_end(self, output: Any, **details: Any) -> None:
            self.on_tool_error(None, **details)

        def on_tool_error(self, error: BaseException | None, **details: Any) -> None:
            if its_id := self._ids.get(details["run_id"]):
                self._desk.tool_ends(its_id, error)

    return Listener
