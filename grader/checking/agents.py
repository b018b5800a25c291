"""Running the learner's agent against a script, and reading what it sent and what it ran."""

import copy
import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, NamedTuple

from grader.checking.awaiting import MISSING_AWAIT
from grader.checking.calls import call
from grader.checking.outputs import expect
from grader.engine.crash import Crash, during
from grader.engine.evidence import latest_call
from grader.engine.exercise import Mistake
from grader.engine.learner_code import reachable
from grader.engine.symptoms import ELLIPSIS_LEFT
from grader.engine.values import is_langchain_tool, kind_of, listed, show
from grader.errors import CourseError
from grader.model.matching import text_of
from grader.model.script import Call, Respond, Script, Turn
from grader.model.wire import Json

_WRONG_KEY = 'A conversa fica na chave `"messages"`, escrita assim, em inglês e no plural.'
# For the `symptoms` of an exercise whose only dictionary is an agent's result.
STATE_SYMPTOMS = {r"^KeyError: '([Mm]essage|Messages|mensage[mn]s?|content|output)'": _WRONG_KEY}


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
        self._script = Script(respond=self._answer)
        self.llm = self._script.llm()
        self.requests: list[Json] = self._script.requests
        self.ran: list[Call] = []
        self._functions: list[object] = []

    def stream_in(self, pieces: Sequence[str]) -> None:
        """From now on, `llm` always says these pieces, and a stream is cut where they are."""
        self._respond = lambda _: "".join(pieces)
        self.llm = self._script.model(pieces=list(map(len, pieces))).llm()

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

    def run(self, function: Callable[..., Any], /, *args: Any, context: str = "") -> Any:
        """Call the learner's code. `context` opens the sentence of a crash or of a runaway."""
        self._functions += filter(inspect.isfunction, [function, *args])
        try:
            with during(context):
                value = call(function, *args)
        except Crash as crash:
            self._raise_if_runaway(context)
            # The lesson's own model, used in place of this one, has no recording to play.
            if isinstance(crash.error, CourseError) and self._uses_another_model():
                self.require_a_request()
            raise
        self._raise_if_runaway(context)
        return value

    def build(self, builder: Callable[..., Any], /, *args: Any) -> Any:
        """The agent that `builder(llm, *args)` returns."""
        agent = self.run(builder, self.llm, *args, context="Ao montar o agente")
        if _is_model(agent) or is_langchain_tool(agent) or not hasattr(agent, "invoke"):
            raise Mistake(f"Esperava um agente e recebi {kind_of(agent)}.", _not_an_agent(agent))
        self._rewind(0, 0)  # The builder may have tried its agent out.
        return agent

    def ask(self, agent: Any, question: Any, config: Json | None = None) -> Any:
        """The agent's final state. `question` is a text, or any input, such as a `Command`."""
        is_text = isinstance(question, str)
        given = {"messages": [{"role": "user", "content": question}]} if is_text else question
        context = f"Com a pergunta {show(question)}" if is_text else "Ao continuar a conversa"
        start = len(self.requests), len(self.ran)

        def through(method: Callable[..., Any]) -> Any:
            # An agent with a checkpointer refuses to run without a thread.
            settings = dict(config or {"configurable": {"thread_id": "ensaio"}})
            arguments = copy.deepcopy(given), settings
            return self.run(method, *arguments, context=context)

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
            raise Mistake(
                "O modelo que entreguei à sua função não foi chamado.",
                "Ela usa outro modelo ou outro agente, e não o que chega pelos parâmetros."
                if self._uses_another_model()
                else "",
            )

    def require_question(self, question: str) -> None:
        """The latest request has to carry the question that the answer was given."""
        self.require_a_request()
        if not (read := self.sent("user")):
            other_key = r"""\{\s*["'](?!messages["']|configurable|thread_id|role|recursion)\w+.:"""
            raise Mistake(
                f"A pergunta era {show(question)}, e o modelo foi chamado sem nenhuma mensagem "
                "do usuário.",
                _WRONG_KEY if latest_call().wrote(other_key) else "",
            )
        if not any(question in text for text in read):
            raise Mistake(f"A pergunta era {show(question)}, e o modelo leu {show(read[-1])}.")

    def require_offered(self, names: Sequence[str], cause: str = "") -> None:
        if absent := [name for name in names if name not in self.offered]:
            raise Mistake(
                f"O modelo não ficou sabendo de {listed(absent)}. "
                f"Nomes que chegaram a ele: {listed(self.offered)}.",
                cause,
            )

    def expect_reply(self, received: object, expected: str, context: str) -> None:
        """Like `expect_text`, and names an earlier message's text in place of the last one's."""
        earlier = [text_of(message) for request in self.requests for message in request["messages"]]
        is_earlier = isinstance(received, str) and received and received in earlier
        cause = "Esse texto é de uma mensagem anterior. A resposta é a última mensagem da conversa."
        expect_text(received, expected, context, cause if is_earlier else "")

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
            raise _Halt("o corretor interrompeu a execução")
        return self._respond(request)

    def _next_turn(self, request: Json) -> Turn:
        return self._turns[min(len(self.requests), len(self._turns)) - 1]

    def _rewind(self, requests: int, ran: int) -> None:
        del self.requests[requests:], self.ran[ran:]

    def _raise_if_runaway(self, context: str) -> None:
        if len(self.requests) > self._most_calls:
            raise Runaway(
                f"{context or 'No teste'}, o modelo foi chamado mais de {self._most_calls} vezes, "
                "e eu interrompi a execução."
            ) from None

    def _uses_another_model(self) -> bool:
        return any(
            _is_model(value)
            or type(value).__name__ == "CompiledStateGraph"
            or getattr(value, "__name__", "") in ("conectar", "roteiro", "ChatOpenAI")
            for value in reachable(self._functions)
        )


def _is_model(value: object) -> bool:
    from langchain_core.language_models import BaseChatModel

    return isinstance(getattr(value, "bound", value), BaseChatModel)


def _not_an_agent(value: Any) -> str:
    if value is None and latest_call().fell_off:
        return "Falta o `return` que entrega o agente."
    if value is ...:
        return ELLIPSIS_LEFT
    if _is_state(value):
        return "Isso é o resultado de `invoke`. Devolva o próprio agente, sem chamá-lo."
    if _is_model(value):
        return "Isso é só o modelo: ele pede ferramentas, mas quem as executa é um agente."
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
    if isinstance(value, Mapping) and {"role", "content"} <= set(value):
        return 'Isso é a mensagem inteira. O texto dela está em `["content"]`.'
    if isinstance(value, list) and value and _is_message(value[0]) and value[0].type == "human":
        return "Isso é a conversa inteira. A resposta é a última mensagem: `[-1].content`."
    return ""


def expect_text(received: Any, expected: str, context: str, cause: str = "") -> None:
    """Like `expect`, for a reply's text: names a state, a message or a coroutine in its place."""
    if slip := not_a_text(received):
        raise Mistake(f"{context}, esperava um texto e recebi {kind_of(received)}.", slip)
    if not (isinstance(received, str) and received.strip() == expected):
        expect(received, expected, context, cause)
