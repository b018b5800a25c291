"""Checks of an answer that talks to a scripted model, declared with literals alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from typing import Any

from grader.checking import (
    Call,
    CallCase,
    Check,
    Message,
    Mistake,
    Rehearsal,
    Reply,
    Runaway,
    Script,
    call,
    during,
    expect,
    expect_messages,
    expect_question,
    expect_results,
    expect_text,
    kind_of,
    listed,
    show,
    text_of,
    unshared,
)

# What the model says, and its calls as (id, tool, arguments).
Speech = tuple[str, Sequence[tuple[str, str, Any]]]
_ERRORS = {each.__name__: each for each in (ValueError, TimeoutError, ConnectionError, Exception)}


def outcome(outcomes: Sequence[object], attempt: int) -> object:
    """The last outcome repeats. A tuple is an exception: `("ValueError", "mensagem")`."""
    value = outcomes[min(attempt, len(outcomes)) - 1]
    if isinstance(value, tuple):
        raise _ERRORS[value[0]](value[1])
    return value


def expect_exactly(received: Any, expected: Any, context: str) -> None:
    """Like `expect`, but a dictionary may have no other keys."""
    if isinstance(expected, str):
        return expect_text(received, expected, context)
    if (
        isinstance(expected, Mapping)
        and isinstance(received, Mapping)
        and {*received} - {*expected}
    ):
        raise Mistake(f"{context}, esperava {show(expected)} e recebi {show(received)}.")
    return expect(received, expected, context)


@dataclass
class Tools:
    """Tools of one parameter that give, for each value, the `outcomes` of "tool value" in turn."""

    names: Sequence[str]
    parameter: str
    outcomes: Mapping[str, Sequence[object]]
    ran: list[str] = field(default_factory=list)

    def function(self, name: str) -> Callable[..., object]:
        def run(**arguments: object) -> object:
            if list(arguments) != [self.parameter]:
                raise TypeError(f"{name} recebe só o argumento {self.parameter}")
            self.ran.append(key := f"{name} {arguments[self.parameter]}")
            return outcome(self.outcomes.get(key, ["nada consta"]), self.ran.count(key))

        run.__name__ = run.__qualname__ = name
        return run


@dataclass(frozen=True)
class Dialogue:
    """One run: what the answer is given, what the model says and all that is owed."""

    situation: str
    question: str
    tools: tuple[Sequence[str], str, Mapping[str, Sequence[object]]]
    turns: Sequence[Speech]
    # The last conversation, as (role, text or number of the turn, call id), and how much of it
    # goes in each request.
    conversation: Sequence[tuple[str, Any, str]]
    sizes: Sequence[int]
    returned: Mapping[str, object]
    extra: Sequence[object] = ()
    offered: Sequence[Sequence[str]] = ()
    ran: Sequence[str] | None = None

    def replies(self) -> list[Reply]:
        return [
            Reply(text, [Call(name, arguments, id) for id, name, arguments in calls])
            for text, calls in self.turns
        ]

    def expect_request(self, number: int, messages: Sequence[Message]) -> None:
        expect_messages(messages)
        expect_question(messages, self.question)
        owed = self.conversation[: self.sizes[number]]
        if owed[0][0] != "system":
            messages = [each for each in messages if each["role"] != "system"]
        where = f"{self.situation}, na chamada {number + 1} ao modelo"
        for role, whose in (("system", "de sistema"), ("user", "do usuário")):
            said = [text_of(each).strip() for each in messages if each["role"] == role]
            texts = [text for by, text, _ in owed if by == role]
            for got, text in zip_longest(said, texts):
                if got is None:
                    raise Mistake(f"{where}, faltou uma mensagem {whose}, com {show(text)}.")
                if got != text:
                    raise Mistake(
                        f"{where}, sua função enviou uma mensagem {whose} com {show(got)}, "
                        + (f"e devia ser {show(text)}." if text else "que não devia estar lá.")
                    )
        self.expect_answers(messages, owed)
        roles, wanted = [each["role"] for each in messages], [role for role, _, _ in owed]
        if roles != wanted:
            raise Mistake(
                f"{where}, os papéis da conversa deviam ser `{' → '.join(wanted)}`, e foram "
                f"`{' → '.join(roles)}`."
            )

    def expect_answers(self, messages: Sequence[Message], owed: Sequence[Any]) -> None:
        texts = {id: text for role, text, id in owed if role == "tool"}
        rounds = [
            [CallCase(id, name, given, texts[id]) for id, name, given in self.turns[turn][1]]
            for role, turn, _ in owed
            if role == "assistant"
        ]
        ids = [each.get("tool_call_id") for each in messages]
        for cases in rounds:
            for place, case in enumerate(cases, 1):
                given = messages[ids.index(case.id)] if ids.count(case.id) == 1 else {}
                text = given.get("content", case.result)
                if not isinstance(text, list) and text != case.result:
                    raise Mistake(
                        f"{self.situation}, o pedido {place} de {len(cases)} (`{case.name}`, com "
                        f"{show(case.arguments)}) devia receber {show(case.result)}, e recebeu "
                        f"{show(text)}.",
                        "É o valor certo, ainda sem converter: `str` faz dele um texto."
                        if str(text) == case.result
                        else "",
                    )
        if any(rounds):
            expect_results(messages, *rounds)

    def expect_ending(self, ran: Sequence[str], returned: Any) -> None:
        if self.ran is not None and list(ran) != list(self.ran):
            for each in [*self.ran, *ran]:
                if (times := ran.count(each)) != (owed := self.ran.count(each)):
                    name, _, value = each.partition(" ")
                    raise Mistake(
                        f"{self.situation}, as execuções de `{name}` com {show(value)} deviam ser "
                        f"{owed}, e foram {times}."
                    )
            raise Mistake(f"{self.situation}, as ferramentas rodaram fora de ordem: {listed(ran)}.")
        for (name, expected), received in zip(self.returned.items(), returned, strict=True):
            expect_exactly(received, expected, f"{self.situation}, em `{name}`")

    def pair(self, returned: Any, *first: str) -> Any:
        if not (isinstance(returned, tuple | list) and len(returned) == 2):
            names = ", ".join([*first, *self.returned])
            size = f", de tamanho {len(returned)}" if isinstance(returned, tuple | list) else ""
            raise Mistake(
                f"{self.situation}, esperava o par `({names})` e recebi {kind_of(returned)}{size}."
            )
        return returned


def _names(names: Sequence[str]) -> str:
    return listed(names) if names else "nenhuma"


class _Halt(BaseException):
    """Ends a loop with no limit, even one that catches `Exception`."""


def _langchain_tools(rehearsal: Rehearsal, tools: Tools) -> list[Any]:
    schema = {tools.parameter: "string"}
    return [rehearsal.tool(name, tools.function(name), **schema) for name in tools.names]


def _judge(
    dialogue: Dialogue, tools: Tools, requests: Sequence[Message], run: Callable[[], object]
) -> None:
    returned, crash = None, None
    try:
        returned = run()
    except Mistake as mistake:  # What was sent before it often explains it.
        crash = mistake
    owed = len(dialogue.turns)
    for number, request in enumerate(requests[:owed]):
        dialogue.expect_request(number, request["messages"])
        offered = [tool["function"]["name"] for tool in request.get("tools") or []]
        if dialogue.offered and set(offered) != set(dialogue.offered[number]):
            raise Mistake(
                f"{dialogue.situation}, a chamada {number + 1} ao modelo devia levar estas "
                f"ferramentas: {_names(dialogue.offered[number])}. Levou: {_names(offered)}."
            )
    if len(requests) > owed:
        raise Mistake(
            f"{dialogue.situation}, a chamada {owed} ao modelo devia ser a última, e sua função o "
            "chamou de novo.",
            evidence=False,
        )
    if crash and not isinstance(crash, Runaway):
        raise crash
    if len(requests) < owed:
        raise Mistake(
            f"{dialogue.situation}, as chamadas ao modelo deviam ser {owed}, e foram "
            f"{len(requests)}. Sua função devolveu {show(returned)}."
        )
    dialogue.expect_ending(tools.ran, dialogue.pair(returned))


def _with_llm(answer: Any, dialogue: Dialogue) -> None:
    rehearsal = Rehearsal(*dialogue.replies(), most_calls=len(dialogue.turns))
    tools = Tools(*dialogue.tools)
    given = _langchain_tools(rehearsal, tools)
    arguments = rehearsal.llm, given, dialogue.question, *unshared(dialogue.extra)
    run = partial(rehearsal.run, answer, *arguments, context=dialogue.situation)
    _judge(dialogue, tools, rehearsal.requests, run)
    if [getattr(each, "name", None) for each in given] != list(tools.names):
        raise Mistake(f"{dialogue.situation}, sua função alterou a lista `ferramentas` recebida.")


def _with_cerebro(answer: Any, dialogue: Dialogue) -> None:
    script, tools = Script(*dialogue.replies(), ""), Tools(*dialogue.tools)

    def cerebro(mensagens: Any) -> Message:
        message = script.cerebro(mensagens)
        if len(script.requests) > len(dialogue.turns):
            raise _Halt
        return message | {"content": message["content"] or None}

    def run() -> object:
        functions = {name: tools.function(name) for name in tools.names}
        with during(dialogue.situation):
            return call(answer, dialogue.question, cerebro, functions, *dialogue.extra)

    _judge(dialogue, tools, script.requests, run)


def _with_reply(answer: Any, dialogue: Dialogue) -> None:
    from langchain_core.messages import AIMessage, ToolMessage, convert_to_openai_messages

    text, calls = unshared(dialogue.turns[0])
    reply = AIMessage(text, tool_calls=[{"id": i, "name": n, "args": a} for i, n, a in calls])
    asked, tools = convert_to_openai_messages([reply]), Tools(*dialogue.tools)
    with during(dialogue.situation):
        returned = call(answer, reply, _langchain_tools(Rehearsal(), tools))
    results, *rest = dialogue.pair(returned, "mensagens")
    if not isinstance(results, list | tuple):
        raise Mistake(
            f"{dialogue.situation}, `mensagens` devia ser uma lista, e é {kind_of(results)}."
        )
    if strays := [each for each in results if not isinstance(each, ToolMessage)]:
        raise Mistake(
            f"{dialogue.situation}, `mensagens` devia ter só `ToolMessage`, e tem "
            f"{kind_of(strays[0])}."
        )
    dialogue.expect_answers(asked + convert_to_openai_messages(results), dialogue.conversation)
    ids = [each.tool_call_id for each in results]
    expect(ids, [each[0] for each in calls], f"{dialogue.situation}, nos ids de `mensagens`")
    dialogue.expect_ending(tools.ran, rest)


def converses(label: str, given: str, *dialogues: Dialogue) -> Check:
    """`given` is the parameter through which the answer meets the model."""
    play = {"llm": _with_llm, "cerebro": _with_cerebro, "resposta": _with_reply}[given]

    def run(answer: Any) -> None:
        for dialogue in dialogues:
            play(answer, dialogue)

    return Check(label, run)
