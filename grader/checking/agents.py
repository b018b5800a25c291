"""Running the learner's agent against a script, and reading what it sent and what it ran."""

import copy
import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from grader.checking.awaiting import MISSING_AWAIT
from grader.checking.calls import call
from grader.checking.outputs import expect
from grader.engine.crash import Crash, during
from grader.engine.exercise import Mistake
from grader.engine.symptoms import WRONG_KEY
from grader.engine.values import is_langchain_tool, kind_of, show
from grader.errors import CourseError
from grader.model.matching import text_of
from grader.model.script import Call, Respond, Script, Turn
from grader.model.wire import Json


class Runaway(Mistake):
    """The model was called more often than the rehearsal allows."""


class _Halt(BaseException):
    """Not an `Exception`, which the openai client would rename and a retry would swallow."""


class ToolResult(NamedTuple):
    name: str
    text: str


class Rehearsal:
    """One scripted model, for one check. It plays `turns` and then repeats the last one.

    `respond` replaces the turns. A call past `most_calls` ends the run at once, as a `Runaway`.
    """

    def __init__(self, *turns: Turn, respond: Respond | None = None, most_calls: int = 12) -> None:
        self._turns = turns
        self._respond = respond or self._next_turn
        self._most_calls = most_calls
        script = Script(respond=self._answer)
        self.llm = script.llm()
        self.requests: list[Json] = script.requests
        self.ran: list[Call] = []

    def tool(self, name: str, result: object = "ok", /, **parameters: str) -> Any:
        """A tool that notes its calls in `ran`. `parameters` are JSON types, as in `cep="string"`.

        A callable `result` is called with the arguments.
        """
        from langchain_core.tools import StructuredTool

        def run(**arguments: object) -> object:
            self.ran.append(Call(name, arguments))
            return result(**arguments) if callable(result) else result

        properties = {each: {"type": kind} for each, kind in parameters.items()}
        schema = {"type": "object", "properties": properties, "required": list(parameters)}
        return StructuredTool(name=name, description=f"Faz {name}.", args_schema=schema, func=run)

    def agent(self, *tools: Any, **options: Any) -> Any:
        """A real agent over this model, for an answer that receives one."""
        from langchain.agents import create_agent

        return create_agent(self.llm, list(tools), **options)

    def run(
        self, function: Callable[..., Any], /, *args: Any, context: str = "", next_step: str = ""
    ) -> Any:
        """Call the learner's code. `context` opens the sentence of a crash or of a runaway."""
        try:
            with during(context, next_step):
                value = call(function, *args)
        except Crash as crash:
            self._raise_if_runaway(context)
            if isinstance(crash.error, CourseError) and not self.requests:
                raise _another_model() from None
            raise
        self._raise_if_runaway(context)
        return value

    def build(self, builder: Callable[..., Any], /, *args: Any) -> Any:
        """The agent that `builder(llm, *args)` returns."""
        agent = self.run(builder, self.llm, *args, context="Ao montar o agente")
        if cause := _not_an_agent(agent):
            raise Mistake(f"Esperava um agente e recebi {kind_of(agent)}.", cause)
        self._rewind(0, 0)  # The builder may have tried its agent out.
        return agent

    def ask(
        self, agent: Any, question: Any, config: Json | None = None, next_step: str = ""
    ) -> Any:
        """The agent's final state. `question` is a text, or any input, such as a `Command`."""
        is_text = isinstance(question, str)
        given = {"messages": [{"role": "user", "content": question}]} if is_text else question
        context = f"Com a pergunta {show(question)}" if is_text else "Ao continuar a conversa"
        start = len(self.requests), len(self.ran)

        def through(method: Callable[..., Any]) -> Any:
            # An agent with a checkpointer refuses to run without a thread.
            settings = dict(config or {"configurable": {"thread_id": "ensaio"}})
            arguments = copy.deepcopy(given), settings
            return self.run(method, *arguments, context=context, next_step=next_step)

        try:
            state = through(agent.invoke)
        except Crash as crash:
            # Async tools and async middleware refuse `invoke`.
            if not isinstance(crash.error, NotImplementedError):
                raise
            self._rewind(*start)
            state = through(agent.ainvoke)
        self.require_a_request()
        return state

    def require_a_request(self) -> None:
        if not self.requests:
            raise _another_model()

    def require_question(self, question: str) -> None:
        """The latest request has to carry the question that the answer was given."""
        self.require_a_request()
        if not all(request["messages"] for request in self.requests):
            raise Mistake("O modelo foi chamado sem mensagem nenhuma.", WRONG_KEY)
        if not any(question in text for text in self.sent("user")):
            raise Mistake(
                f"A pergunta era {show(question)}, e o modelo leu {show(self.sent('user'))}.",
                "Envie o texto que chega pelo parâmetro.",
            )

    @property
    def offered(self) -> list[str]:
        """The names of the tools in the first request."""
        return [tool["function"]["name"] for tool in self.requests[0].get("tools") or []]

    def sent(self, *roles: str) -> list[str]:
        """The texts of these roles' messages in the latest request."""
        messages = self.requests[-1]["messages"]
        return [text_of(message) for message in messages if message["role"] in roles]

    @property
    def results(self) -> list[ToolResult]:
        """What the latest request told the model about the tools that it had asked for."""
        messages = self.requests[-1]["messages"]
        names = {
            c["id"]: c["function"]["name"] for m in messages for c in m.get("tool_calls") or []
        }
        return [
            ToolResult(names.get(message.get("tool_call_id"), ""), text_of(message))
            for message in messages
            if message["role"] == "tool"
        ]

    def _answer(self, request: Json) -> Turn | Awaitable[Turn]:
        if len(self.requests) > self._most_calls:
            raise _Halt
        return self._respond(request)

    def _next_turn(self, request: Json) -> Turn:
        return self._turns[min(len(self.requests), len(self._turns)) - 1]

    def _rewind(self, requests: int, ran: int) -> None:
        del self.requests[requests:], self.ran[ran:]

    def _raise_if_runaway(self, context: str) -> None:
        if len(self.requests) > self._most_calls:
            raise Runaway(
                f"{context or 'No teste'}, o modelo foi chamado mais de {self._most_calls} vezes, "
                "e eu interrompi o agente.",
                "Falta um limite de chamadas, como `ModelCallLimitMiddleware(run_limit=...)`.",
            ) from None


def _another_model() -> Mistake:
    return Mistake(
        "O modelo que entreguei à sua função não foi chamado.",
        "Use o que chega pelos parâmetros, e não um modelo ou um agente criado em outra célula.",
    )


def _not_an_agent(value: Any) -> str:
    from langchain_core.language_models import BaseChatModel

    if value is None:
        return "Falta o `return` na frente de `create_agent(...)`."
    if value is ...:
        return "Ainda há um `...` para você trocar pelo seu código."
    if _is_state(value):
        return "Isso é o resultado de `invoke`. Devolva o próprio agente, sem chamá-lo."
    if isinstance(getattr(value, "bound", value), BaseChatModel):
        return "Isso é só o modelo: ele pede ferramentas, mas não as executa. Use `create_agent`."
    if is_langchain_tool(value) or not hasattr(value, "invoke"):
        return "Devolva o que `create_agent(...)` devolve."
    return ""


def _is_state(value: object) -> bool:
    return isinstance(value, Mapping) and "messages" in value


def _is_message(value: object) -> bool:
    return hasattr(value, "content") and hasattr(value, "response_metadata")


def not_a_text(value: Any) -> str:
    """Why this is not yet the text of a reply; empty if it is none of the usual slips."""
    if inspect.isawaitable(value):
        if inspect.iscoroutine(value):
            value.close()
        return MISSING_AWAIT
    if _is_state(value):
        return 'Isso é o resultado inteiro do agente. O texto está em `["messages"][-1].content`.'
    if _is_message(value):
        return "Isso é a mensagem inteira. O texto dela está em `.content`."
    if isinstance(value, list) and value and all(map(_is_message, value)):
        return "Isso é a conversa inteira. A resposta é a última mensagem: `[-1].content`."
    return ""


def expect_text(received: Any, expected: str, context: str, next_step: str = "") -> None:
    """Like `expect`, for a reply's text: names a state, a message or a coroutine in its place."""
    if cause := not_a_text(received):
        raise Mistake(f"{context}, esperava um texto e recebi {kind_of(received)}.", cause)
    expect(received, expected, context, next_step)
