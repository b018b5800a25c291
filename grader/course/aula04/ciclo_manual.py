from collections.abc import Sequence
from typing import Any

from grader.checking import (
    Advice,
    CallCase,
    Check,
    Exercise,
    Message,
    Mistake,
    Rehearsal,
    Turn,
    criterion,
    expect_fresh_start,
    expect_question,
    expect_results,
    expect_text,
    is_function,
    latest_call,
    listed,
    text_of,
    without_leftovers,
)
from grader.course.aula04._requests import SYMPTOMS, situation
from grader.prontas.agencia_postal import (
    CLOSING,
    FREIGHT,
    NAMES,
    OTHER_QUESTION,
    QUESTION,
    SEVERAL,
    PostOffice,
    asking,
)

_AFTERTHOUGHT = "Posso ajudar em algo mais?"
_BINDING_DISCARDED = r"(?m)^\s*\w+\.bind_tools\([^()]*\)\s*(;|$)"


class _Cycle:
    """One run of the answer. A crash is kept for later: what was sent often explains it."""

    def __init__(self, answer: Any, cases: Sequence[CallCase], question: str, aside: str = ""):
        self.office = PostOffice()
        self._turns: list[Turn] = [asking(cases, aside)] if cases else []
        self._turns += [CLOSING, _AFTERTHOUGHT]
        # The distinct requests: like a real model, the script repeats itself when asked the same.
        self.requests: list[Message] = []
        self.rehearsal = Rehearsal(respond=self._respond, most_calls=8)
        self._crash: Mistake | None = None
        arguments = self.rehearsal.llm, self.office.tools(), question
        try:
            self.returned = self.rehearsal.run(answer, *arguments, context=situation(cases))
        except Mistake as crash:
            self._crash = crash

    def _respond(self, request: Message) -> Turn:
        if not self.requests or request["messages"] != self.requests[-1]["messages"]:
            self.requests.append(request)
        return self._turns[min(len(self.requests), len(self._turns)) - 1]

    def conversations(self) -> list[Sequence[Message]]:
        if not self.requests:
            self.raise_crash()
            self.rehearsal.require_a_request()
        return without_leftovers([request["messages"] for request in self.requests])

    def raise_crash(self) -> None:
        if self._crash:
            raise self._crash


@criterion("Envia a pergunta, e as ferramentas em toda chamada")
def _offers_the_tools(answer: Any) -> None:
    cycle = _Cycle(answer, [FREIGHT], QUESTION)
    expect_question(cycle.conversations()[0], QUESTION)
    for number, request in enumerate(cycle.requests[:2]):
        offered = [tool["function"]["name"] for tool in request.get("tools") or []]
        if absent := [name for name in NAMES if name not in offered]:
            unbound = not offered and (number or latest_call().wrote(_BINDING_DISCARDED))
            raise Mistake(
                f"A {('primeira', 'segunda')[number]} chamada ao modelo foi sem "
                + (f"{listed(absent)}, da lista recebida." if offered else "ferramenta nenhuma."),
                "`bind_tools` devolve um modelo novo, e só ele leva as ferramentas. O `llm` "
                "original continua sem nenhuma."
                if unbound
                else "",
            )


@criterion("Cada pergunta começa uma conversa nova", passive=True)
def _starts_afresh(answer: Any) -> None:
    _Cycle(answer, [], OTHER_QUESTION)
    cycle = _Cycle(answer, [], QUESTION)
    cycle.conversations()
    expect_fresh_start(cycle.requests[0]["messages"], OTHER_QUESTION)


def _closes(label: str, cases: Sequence[CallCase], aside: str = "") -> Check:
    """`aside` is text that the model says along with its calls."""

    def run(answer: Any) -> Advice:
        cycle = _Cycle(answer, cases, QUESTION, aside)
        conversations = cycle.conversations()
        if len(conversations) == 1:
            cycle.raise_crash()
            context = situation(cases) + (" e um texto junto" if aside else "")
            again = len(cycle.rehearsal.requests) > 1
            raise Mistake(
                f"{context}, os resultados nunca voltaram para ele: "
                + ("a segunda chamada foi igual à primeira." if again else "houve uma chamada só.")
            )
        expect_question(conversations[1], QUESTION)
        cycle.office.expect_work_behind(conversations[1])
        expect_results(conversations[1], cases)
        cycle.raise_crash()
        if cycle.returned == _AFTERTHOUGHT:
            raise Mistake("O modelo já tinha dado o texto final, e sua função o chamou de novo.")
        expect_text(cycle.returned, CLOSING, "Depois do texto final do modelo")
        if any("tool_call_id=" in text_of(each) for each in conversations[1]):
            return (
                "O modelo recebeu um `ToolMessage` escrito dentro de outro. `.invoke(pedido)` já "
                'devolve a mensagem pronta; para ter só o valor, use `.invoke(pedido["args"])`.'
            )
        return None

    return Check(label, run)


@criterion("Sem pedidos, devolve o texto da primeira resposta")
def _answers_directly(answer: Any) -> None:
    cycle = _Cycle(answer, [], OTHER_QUESTION)
    cycle.conversations()
    cycle.raise_crash()
    if cycle.returned == _AFTERTHOUGHT:
        raise Mistake(
            "O modelo respondeu sem pedir ferramenta, e sua função o chamou mais uma vez. Sem "
            "pedidos, a primeira resposta já é a final."
        )
    expect_text(cycle.returned, CLOSING, situation([]))


EXERCISE = Exercise(
    id="ciclo_manual",
    title="O ciclo inteiro, à mão",
    starter="""
from langchain_core.messages import HumanMessage, ToolMessage


def ciclo_manual(llm, ferramentas, pergunta): ...
""",
    checks=[
        is_function("llm", "ferramentas", "pergunta"),
        _offers_the_tools,
        _starts_afresh,
        _closes("Fecha o ciclo de um pedido", [FREIGHT]),
        _closes("Responde a vários pedidos de uma vez", SEVERAL, "Vou conferir."),
        _answers_directly,
    ],
    symptoms=SYMPTOMS,
    hints=[
        "Siga o desenho: `bind_tools`, primeiro `invoke`, executar os pedidos, segundo `invoke`.",
        "Logo depois do primeiro `invoke`, teste `if not resposta.tool_calls:` e devolva o texto.",
        "`executar_pedido` dá cada resultado, e `montar_conversa` dá a lista do segundo `invoke`. "
        "Do que ele devolver, fique só com `.content`.",
    ],
    why="O `if` cobre a resposta sem pedidos, e o `for` cobre um ou vários. A lista nasce dentro "
    "da função, então uma pergunta não se mistura com a anterior.",
)
