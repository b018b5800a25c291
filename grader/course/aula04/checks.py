"""How the three exercises of the manual cycle are run and judged."""

import copy
import itertools
from collections.abc import Mapping, Sequence
from typing import Any

from grader.checking import (
    Advice,
    Check,
    Crash,
    Errand,
    Message,
    Mistake,
    Script,
    ScriptEnded,
    Turn,
    call,
    criterion,
    expect,
    kind_of,
    loops,
    show,
)
from grader.checking.symptoms import explained
from grader.course.aula04.post_office import (
    CLOSING,
    FREIGHT,
    NAMES,
    OTHER_QUESTION,
    QUESTION,
    SEVERAL,
    PostOffice,
    asking,
)
from grader.errors import CourseError

_AFTERTHOUGHT = "Posso ajudar em algo mais?"
_MOST_REQUESTS = 8

# Words of an exception, and what they mean in these exercises.
_SYMPTOMS = {
    "tool_call_id": "O `tool_call_id` é o `id` do pedido, e não pode faltar.",
    "IndexError": "`tool_calls` pode vir vazia, ou com vários pedidos: percorra-a com um `for`.",
    "'dict' object has no attribute": 'Um pedido é um dicionário: use `pedido["name"]`.',
    "list indices must be": "Isso é uma lista: percorra-a com um `for`, ou monte um dicionário.",
    "object is not callable": "Uma ferramenta roda com `.invoke` e o dicionário de argumentos.",
    "missing 1 required positional argument: 'input'": "`.invoke` recebe o dicionário, sem `**`.",
    "Unsupported message type": "A conversa só leva mensagens: embrulhe cada resultado num "
    "`ToolMessage`, com o id do pedido.",
    "KeyError": "O pedido tem `name`, `args` e `id`. Procure o nome entre as `ferramentas` "
    "recebidas: o corretor traz as dele.",
    "ValidationError": 'Passe à ferramenta de nome `pedido["name"]` o dicionário `pedido["args"]`.',
}


def _as_request(errand: Errand) -> dict[str, Any]:
    arguments = copy.deepcopy(errand.arguments)
    return {"name": errand.name, "args": arguments, "id": errand.id, "type": "tool_call"}


def _situation(errands: Sequence[Errand]) -> str:
    count = {0: "Sem pedidos", 1: "Com um pedido"}.get(len(errands), f"Com {len(errands)} pedidos")
    return f"{count} na resposta do modelo"


def runs(label: str, *errands: Errand) -> Check:
    """`executar_pedido` gives each call's result: bare, as text or in a ToolMessage."""

    def run(answer: Any) -> None:
        for errand, step in itertools.product(errands, (1, -1)):
            context = f"Com um pedido de `{errand.name}` e os argumentos {show(errand.arguments)}"
            try:
                received = call(answer, _as_request(errand), PostOffice().tools()[::step])
            except Crash as crash:
                raise explained(crash, context, _SYMPTOMS) from None
            text = getattr(received, "content", received)
            if isinstance(text, str) and loops.carries(text, errand.result):
                continue
            if hasattr(received, "invoke"):
                raise Mistake(
                    f"{context}, recebi a própria ferramenta, e não o resultado.",
                    "Falta executá-la, com `.invoke` e os argumentos do pedido.",
                )
            if isinstance(received, dict) and received in (errand.arguments, _as_request(errand)):
                raise Mistake(
                    f"{context}, recebi de volta o que o modelo mandou, e não o resultado.",
                    "Falta passar os argumentos ao `.invoke` da ferramenta pedida.",
                )
            next_step = (
                "Execute a ferramenta que tem o nome do pedido, com o dicionário de argumentos "
                "dele, inteiro."
            )
            expect(received, errand.result, context, next_step)

    return Check(label, run)


def assembles(label: str, errands: Sequence[Errand], question: str = QUESTION) -> Check:
    """`montar_conversa` gives a conversation that a service would take."""

    def run(answer: Any) -> None:
        from langchain_core.messages import AIMessage

        def assemble(asked: str) -> list[Message]:
            reply = AIMessage("", tool_calls=list(map(_as_request, errands)), id="lc_run-1")
            results = [copy.deepcopy(errand.result) for errand in errands]
            try:
                return _on_the_wire(call(answer, asked, reply, results))
            except Crash as crash:
                raise explained(crash, _situation(errands), _SYMPTOMS) from None

        assemble(OTHER_QUESTION)
        messages = assemble(question)
        loops.expect_fresh_start(messages, OTHER_QUESTION)
        loops.expect_question(messages, question)
        loops.expect_results(messages, errands)

    return Check(label, run)


def _on_the_wire(messages: object) -> list[Message]:
    from langchain_core.messages import convert_to_openai_messages

    if not isinstance(messages, list | tuple):
        raise Mistake(
            f"Esperava uma lista de mensagens e recebi {kind_of(messages)}.",
            "Termine a função devolvendo a lista, com `return`.",
        )
    converted: list[Message] = []
    for number, message in enumerate(messages, 1):
        try:
            converted += convert_to_openai_messages([message])
        except (ValueError, NotImplementedError, KeyError, TypeError):
            is_result = isinstance(message, Mapping) and message.get("role") == "tool"
            raise Mistake(
                f"O item {number} da lista não é uma mensagem válida: {show(message)}.",
                "Um resultado precisa de `tool_call_id` e de um texto em `content`."
                if is_result
                else "A lista leva a pergunta, a `resposta` inteira e um `ToolMessage` por pedido.",
            ) from None
    return converted


class _Cycle:
    """One run of `ciclo_manual`. A crash is kept for later: what was sent often explains it."""

    def __init__(self, answer: Any, errands: Sequence[Errand], question: str, aside: str = ""):
        self.errands = errands
        self.office = PostOffice()
        self._turns: list[Turn] = [asking(errands, aside)] if errands else []
        self._turns += [CLOSING, _AFTERTHOUGHT]
        self.script = Script(respond=self._respond)
        # The distinct requests: like a real model, the script repeats itself when asked the same.
        self.requests: list[Message] = []
        self.crash: Crash | None = None
        try:
            self.returned = call(answer, self.script.llm(), self.office.tools(), question)
        except Crash as crash:
            self.crash = crash

    def _respond(self, request: Message) -> Turn:
        if len(self.script.requests) > _MOST_REQUESTS:
            raise ScriptEnded
        if not self.requests or request["messages"] != self.requests[-1]["messages"]:
            self.requests.append(request)
        return self._turns[min(len(self.requests), len(self._turns)) - 1]

    def conversations(self) -> list[Sequence[Message]]:
        if not self.requests:
            # With this script untouched, an error of the course's came from another model.
            if self.crash and not isinstance(self.crash.error, CourseError):
                self.raise_crash()
            raise Mistake(
                "Sua função não chamou o modelo que recebeu.",
                "Use o `llm` do parâmetro, e não um modelo criado em outra célula.",
            )
        return loops.without_leftovers([request["messages"] for request in self.requests])

    def raise_crash(self) -> None:
        if self.crash and isinstance(self.crash.error, ScriptEnded):
            raise Mistake(
                f"Sua função chamou o modelo mais de {_MOST_REQUESTS} vezes, e eu a interrompi.",
                "Envie os resultados, e pare quando a resposta vier sem `tool_calls`.",
            )
        if self.crash:
            raise explained(self.crash, _situation(self.errands), _SYMPTOMS)


@criterion("Envia a pergunta, com as ferramentas")
def opens_the_cycle(answer: Any) -> None:
    cycle = _Cycle(answer, [FREIGHT], QUESTION)
    loops.expect_question(cycle.conversations()[0], QUESTION)
    loops.expect_tools(cycle.requests[0], NAMES)


def closes_the_cycle(label: str, errands: Sequence[Errand], aside: str = "") -> Check:
    """`aside` is text that the model says along with its calls."""

    def run(answer: Any) -> Advice:
        cycle = _Cycle(answer, errands, QUESTION, aside)
        conversations = cycle.conversations()
        if len(conversations) == 1:
            cycle.raise_crash()
            raise Mistake(
                f"{_situation(errands)}, os resultados nunca voltaram para ele.",
                "Sempre que houver `tool_calls`, mesmo com texto em `content`, execute-os e chame "
                "o modelo de novo, com a conversa inteira. Quem escreve o texto final é ele.",
            )
        loops.expect_question(conversations[1], QUESTION)
        cycle.office.expect_work_behind(conversations[1])
        loops.expect_results(conversations[1], errands)
        cycle.raise_crash()
        loops.expect_final_text(cycle.returned, CLOSING)
        if any("tool_call_id=" in (loops.text_of(each) or "") for each in conversations[1]):
            return (
                "O modelo recebeu um `ToolMessage` escrito dentro de outro. `.invoke(pedido)` já "
                'devolve a mensagem pronta; para ter só o valor, use `.invoke(pedido["args"])`.'
            )
        return None

    return Check(label, run)


@criterion("Sem pedidos, devolve o texto da primeira resposta")
def answers_directly(answer: Any) -> None:
    cycle = _Cycle(answer, [], OTHER_QUESTION)
    cycle.conversations()
    cycle.raise_crash()
    if cycle.returned == _AFTERTHOUGHT:
        raise Mistake(
            "O modelo respondeu sem pedir ferramenta, e sua função o chamou mais uma vez.",
            "Com `tool_calls` vazia, a primeira resposta já é a final: devolva o texto dela.",
        )
    loops.expect_final_text(cycle.returned, CLOSING)


@criterion("Cada pergunta começa uma conversa nova")
def starts_afresh(answer: Any) -> None:
    _Cycle(answer, [], OTHER_QUESTION)
    cycle = _Cycle(answer, [], QUESTION)
    cycle.conversations()
    loops.expect_fresh_start(cycle.requests[0]["messages"], OTHER_QUESTION)


CYCLE = [
    opens_the_cycle,
    starts_afresh,
    closes_the_cycle("Fecha o ciclo de um pedido", [FREIGHT]),
    closes_the_cycle("Responde a vários pedidos de uma vez", SEVERAL, "Vou conferir."),
    answers_directly,
]
