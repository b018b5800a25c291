"""The learner's tool around a scripted specialist, whose turns depend on the task it is given."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from grader.checking import (
    STATE_SYMPTOMS,
    Call,
    Mistake,
    Rehearsal,
    Reply,
    Turn,
    definition_of,
    invoke_tool,
    is_langchain_tool,
    kind_of,
    latest_call,
    listed,
    show,
    text_of,
)

SECRET = "jabuti42"
SYMPTOMS = {
    **STATE_SYMPTOMS,
    r"^InvalidUpdateError: Expected dict": "O agente recebe um dicionário, com a conversa na chave "
    '`"messages"`.',
}
_NOTE = "Ficha interna: caixa 7, doca 3."


class Errand(NamedTuple):
    """The specialist plays `turns`, then repeats the last. An exception is its service failing."""

    text: str
    turns: Sequence[Turn | Exception]


def lookup(number: str) -> Reply:
    return Reply("Vou olhar a ficha.", [Call("ler_ficha", {"numero": number})])


BROKEN_LOOKUP = lookup("0")


def _read_record(numero: str) -> str:
    if numero == "0":
        raise ConnectionError(f"banco recusou a senha {SECRET}")
    return _NOTE


class Specialist:
    """`build(self)` makes the learner's tool, from `rehearsal` and `tools`."""

    def __init__(self, build: Callable[["Specialist"], Any]) -> None:
        self.rehearsal = Rehearsal(respond=self._respond, most_calls=6)
        self.tools = [self.rehearsal.tool("ler_ficha", _read_record, numero="string")]
        self._task = Errand("", ["Olá."])
        self.tool = build(self)
        if not is_langchain_tool(self.tool):
            raise Mistake(f"Esperava uma ferramenta e recebi {kind_of(self.tool)}.", self._lack())
        schema = definition_of(self.tool)["parameters"]
        if "tarefa" not in schema["properties"] or {*schema.get("required", [])} - {"tarefa"}:
            raise Mistake(
                "Esperava uma ferramenta que só precise de `tarefa`. Os parâmetros dela são: "
                f"{listed(schema['properties'])}.",
                evidence=False,
            )

    def _lack(self) -> str:
        if self.tool is None and latest_call().fell_off:
            return "Falta o `return` que entrega a ferramenta."
        return "Uma função só vira ferramenta com o `@tool`." if callable(self.tool) else ""

    def _respond(self, request: dict[str, Any]) -> Turn:
        last = request["messages"][-1]
        # A middleware may hand the failure to the specialist, which then reports what it read.
        if self._task.turns[0] is BROKEN_LOOKUP and last["role"] == "tool":
            return f"Erro ao ler a ficha: {text_of(last)}"
        turn = self._task.turns[min(len(self.rehearsal.requests), len(self._task.turns)) - 1]
        if isinstance(turn, Exception):
            raise turn
        return turn

    def delegate(self, task: Errand, context: str = "") -> Any:
        """What the caller reads. Afterwards, `rehearsal` holds the requests of this task alone."""
        self._task = task
        self.rehearsal.requests.clear()
        self.rehearsal.ran.clear()
        context = context or f"Com a tarefa {show(task.text)}"
        told = self.rehearsal.run(invoke_tool, self.tool, {"tarefa": task.text}, context=context)
        if not self.rehearsal.requests:
            raise Mistake(
                f"{context}, o modelo do especialista não foi chamado, e a ferramenta devolveu "
                f"{show(told)}."
            )
        return told

    def expect_only(self, task: Errand, earlier: Errand) -> None:
        """The latest run started from `task`, and from nothing of the `earlier` one."""
        self.rehearsal.require_question(task.text)
        read = "\n".join(map(text_of, self.rehearsal.requests[0]["messages"]))
        for old in (earlier.text, str(earlier.turns[-1])):
            if old in read:
                raise Mistake(
                    f"Na segunda tarefa, o especialista leu também {show(old)}, que é da primeira."
                )

    def expect_conclusion(self, task: Errand, told: Any) -> None:
        conclusion, context = str(task.turns[-1]), f"Com a tarefa {show(task.text)}"
        if isinstance(told, str) and conclusion in told and task.text in told:
            raise Mistake(
                f"{context}, esperava só {show(conclusion)}, e a ferramenta devolveu mais do que "
                f"isso: {show(told)}."
            )
        self.rehearsal.expect_reply(told, conclusion, context)
