import inspect
import threading
from typing import Any

from grader.checking.agents import Rehearsal, expect_text, not_a_text
from grader.checking.calls import Crash, call
from grader.checking.exercise import Check, Mistake, criterion
from grader.checking.outputs import expect
from grader.checking.schema import tool_definition
from grader.checking.values import kind_of, matches, show
from grader.model.wire import Json

_ORDER = {"sabor": "calabresa", "tamanho": "grande", "quantidade": 2}


@criterion("É um modelo Pydantic com os três campos", required=True)
def _is_a_form(form: Any) -> None:
    from pydantic import BaseModel

    if not (inspect.isclass(form) and issubclass(form, BaseModel)):
        raise Mistake(
            "O que recebi não é uma classe que herda de `BaseModel`.",
            "Declare `class Pizza(BaseModel):` e passe só o nome, sem parênteses.",
        )
    fields = call(tool_definition, form)["parameters"]["properties"]
    for name in _ORDER:
        if name not in fields:
            raise Mistake(
                f"O esquema não tem o campo `{name}`.",
                "Cada campo é uma linha da classe, na forma `nome: tipo`.",
            )


def _fill(form: Any, data: Json) -> Json | Crash:
    from pydantic import ValidationError

    try:
        filled: Json = call(form.model_validate, dict(data)).model_dump(mode="json")
    except Crash as crash:
        if not isinstance(crash.error, ValidationError):
            raise Crash(crash.error, f"Com {show(data)}") from None
        return crash
    return filled


def _accepts(form: Any, data: Json, field: str, expected: object, next_step: str) -> None:
    filled = _fill(form, data)
    if isinstance(filled, Crash):
        refusal: Any = filled.error
        first = refusal.errors()[0]
        where = ".".join(map(str, first["loc"][:1])) or "o pedido"
        raise Mistake(
            f"O pedido {show(data)} é válido, mas a classe recusou `{where}`: "
            f"{show(first['msg'])}.",
            next_step if where == field else f"Confira no enunciado o que vale para `{where}`.",
        )
    expect(filled, {field: expected}, f"Com {show(data)}", next_step)


def _without(field: str) -> Json:
    return {name: value for name, value in _ORDER.items() if name != field}


def _field(label: str, field: str, valid: list[Any], invalid: list[Any], next_step: str) -> Check:
    @criterion(label)
    def check(form: Any) -> None:
        for value in valid:
            _accepts(form, _ORDER | {field: value}, field, value, next_step)
        for value in invalid:
            if not isinstance(_fill(form, _ORDER | {field: value}), Crash):
                raise Mistake(f"A classe aceitou `{field}` igual a {show(value)}.", next_step)

    return check


@criterion("Só `quantidade` pode faltar, e então vale 1")
def _defaults(form: Any) -> None:
    _accepts(form, _without("quantidade"), "quantidade", 1, "Dê um valor padrão: `default=1`.")
    for field in ("sabor", "tamanho"):
        if not isinstance(_fill(form, _without(field)), Crash):
            raise Mistake(
                f"A classe aceitou um pedido sem `{field}`.",
                "Um campo com valor padrão deixa de ser obrigatório.",
            )


FORM = [
    _is_a_form,
    _field("`sabor` é um texto", "sabor", ["atum", "quatro queijos"], [7], "Use `sabor: str`."),
    _field(
        "`tamanho` é um dos três",
        "tamanho",
        ["broto", "média", "grande"],
        ["gigante", "pequena", ""],
        'Feche o cardápio: `Literal["broto", "média", "grande"]`, com o acento.',
    ),
    _field(
        "`quantidade` é um inteiro de 1 a 10",
        "quantidade",
        [1, 4, 10],
        [0, 11, -3, 2.5],
        "Use `int`, com `ge` (maior ou igual) e `le` (menor ou igual) em `Field`.",
    ),
    _defaults,
]

_ANA, _NAMESAKE = "Ana Souza", "Ana Lima"
_THREAD = 'Passe `{"configurable": {"thread_id": cliente}}` como segundo argumento de `invoke`.'


class _Counter:
    """A shop's counter: one agent with memory, and the learner's function in front of it."""

    def __init__(self, answer: Any) -> None:
        from langgraph.checkpoint.memory import InMemorySaver

        self._answer = answer
        self._rehearsal = Rehearsal("Anotado.", "Sai em meia hora.", "Até logo.")
        self._agent = self._rehearsal.agent(checkpointer=InMemorySaver())

    def say(self, customer: str, text: str) -> Any:
        context = f"Quando {customer} diz {show(text)}"
        reply = self._rehearsal.run(
            self._answer, self._agent, customer, text, context=context, next_step=_THREAD
        )
        self._rehearsal.require_question(text)
        return reply

    def times_sent(self, text: str) -> int:
        return "\n".join(self._rehearsal.sent("user", "system")).count(text)


@criterion("Devolve a resposta mais recente")
def _latest_reply(answer: Any) -> None:
    counter = _Counter(answer)
    for text, expected in (("Quero uma de atum.", "Anotado."), ("Demora?", "Sai em meia hora.")):
        next_step = "Com memória, o resultado traz a conversa toda. A resposta nova é a `[-1]`."
        expect_text(counter.say(_ANA, text), expected, f"Depois de {show(text)}", next_step)


@criterion("Lembra o que o cliente disse, sem repetir")
def _remembers(answer: Any) -> None:
    counter, first = _Counter(answer), "Moro na rua do Sol."
    counter.say(_ANA, first)
    counter.say(_NAMESAKE, "Boa noite.")
    counter.say(_ANA, "Entregam aqui?")
    if (times := counter.times_sent(first)) != 1:
        raise Mistake(
            f"{_ANA} disse {show(first)}. Quando voltou a falar, o modelo recebeu essa frase "
            f"{times} vezes, e deveria receber uma.",
            "O agente já guarda o histórico: envie só o texto novo."
            if times
            else "O mesmo cliente precisa ter sempre o mesmo `thread_id`.",
        )


@criterion("Não mistura clientes")
def _keeps_apart(answer: Any) -> None:
    counter, secret = _Counter(answer), "Meu portão abre com 4321."
    counter.say(_ANA, secret)
    counter.say(_NAMESAKE, "Qual é a senha do portão?")
    if counter.times_sent(secret):
        raise Mistake(
            f"{_ANA} disse {show(secret)}, e a frase apareceu na conversa de {_NAMESAKE}.",
            "Cada cliente precisa de um `thread_id` só dele.",
        )


MEMORY = [_latest_reply, _remembers, _keeps_apart]

_QUESTION, _REPLY = "Qual é a promoção?", "Hoje a de atum sai por R$ 39,90.\nSó até as 22h!"
_ENDED = object()


def _stream(answer: Any) -> tuple[Any, list[Any], int]:
    """What was returned, the pieces handed over, and how many came before the model ended."""
    from langchain_core.callbacks import BaseCallbackHandler

    events: list[Any] = []
    caller, all_handed_over = threading.get_ident(), threading.Event()

    def receive(piece: Any) -> None:
        events.append(piece)
        if "".join(map(str, events)) == _REPLY:
            all_handed_over.set()

    class Listener(BaseCallbackHandler):
        def on_llm_end(self, *_: Any, **__: Any) -> None:
            # An agent streams from a thread of its own, and an instant model would outrun it.
            if threading.get_ident() != caller:
                all_handed_over.wait(1)
            events.append(_ENDED)

    rehearsal = Rehearsal(_REPLY)
    rehearsal.llm.callbacks = [Listener()]
    returned = rehearsal.run(
        answer,
        rehearsal.llm,
        _QUESTION,
        receive,
        context=f"Com {show(_QUESTION)}",
        next_step="Cada pedaço é uma mensagem. O texto dele está em `.content`.",
    )
    if inspect.isgenerator(returned):
        raise Mistake(
            "Sua função devolveu um gerador, que ainda não rodou.",
            "Percorra `llm.stream(pergunta)` com `for`, sem `yield`, e devolva o texto.",
        )
    rehearsal.require_question(_QUESTION)
    if len(rehearsal.requests) > 1:
        raise Mistake(
            "O modelo foi chamado mais de uma vez, e a segunda resposta pode nem ser igual.",
            "Junte os próprios pedaços para formar o texto completo.",
        )
    if not rehearsal.requests[0].get("stream"):
        raise Mistake("A resposta foi pedida inteira, de uma vez.", "Use `llm.stream(pergunta)`.")
    early = events.index(_ENDED) if _ENDED in events else len(events)
    return returned, [event for event in events if event is not _ENDED], early


@criterion("Entrega o texto de cada pedaço a `ao_receber`")
def _hands_over(answer: Any) -> None:
    _, pieces, _ = _stream(answer)
    if not pieces:
        raise Mistake("`ao_receber` nunca foi chamada.", "Chame-a dentro do `for`, a cada pedaço.")
    if others := [piece for piece in pieces if not isinstance(piece, str)]:
        raise Mistake(
            f"`ao_receber` esperava um texto e recebeu {kind_of(others[0])}.", not_a_text(others[0])
        )
    next_step = "Entregue só o pedaço novo, como veio: sem acumular, e sem pôr ou tirar espaços."
    expect("".join(pieces), _REPLY, "Ao emendar o que `ao_receber` recebeu", next_step)


@criterion("Entrega cada pedaço assim que ele chega")
def _does_not_wait(answer: Any) -> None:
    _, pieces, early = _stream(answer)
    if not pieces or any(pieces[early:]):
        raise Mistake(
            "O modelo terminou de responder antes de os pedaços chegarem a `ao_receber`.",
            "Chame `ao_receber` dentro do `for` que percorre `llm.stream(...)`, sem `list()`.",
        )


@criterion("Devolve o texto completo")
def _returns_it_whole(answer: Any) -> None:
    next_step = "Emende todos os pedaços, sem separador: os espaços já vêm neles."
    expect_text(_stream(answer)[0], _REPLY, f"Com {show(_QUESTION)}", next_step)


STREAM = [_hands_over, _does_not_wait, _returns_it_whole]

_Usage = tuple[int, int] | None


def _conversation(usages: list[_Usage]) -> list[Any]:
    """A question, a tool round for each usage but the last, and the final reply."""
    from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

    messages: list[Any] = [HumanMessage("Quanto fica o pedido?")]
    for number, usage in enumerate(usages, 1):
        counts = usage and {
            "input_tokens": usage[0],
            "output_tokens": usage[1],
            "total_tokens": sum(usage),
        }
        if number == len(usages):
            messages.append(AIMessage("Fica em R$ 80.", usage_metadata=counts))
            break
        asked = {"name": "ver_preco", "args": {}, "id": f"call_{number}"}
        messages.append(AIMessage("", tool_calls=[asked], usage_metadata=counts))
        messages.append(ToolMessage("40", tool_call_id=asked["id"]))
    return messages


def _costs(label: str, *cases: tuple[list[_Usage], float, float]) -> Check:
    @criterion(label)
    def check(answer: Any) -> None:
        for usages, price_in, price_out in cases:
            _expect_cost(answer, usages, price_in, price_out)

    return check


def _expect_cost(answer: Any, usages: list[_Usage], price_in: float, price_out: float) -> None:
    counted = [usage for usage in usages if usage]

    def cost(replies: list[tuple[int, int]], first: float, second: float) -> float:
        return sum(read * first + written * second for read, written in replies) / 1_000_000

    context = (
        f"Com preços de {show(price_in)} e {show(price_out)} e respostas que gastaram "
        f"{show(usages)} tokens (entrada, saída)"
    )
    try:
        received = call(answer, _conversation(usages), price_in, price_out)
    except Crash as crash:
        next_step = (
            '`usage_metadata` é um dicionário que só as mensagens `"ai"` têm, e nelas pode ser '
            "`None`."
        )
        raise Crash(crash.error, context, next_step) from None
    total = cost(counted, price_in, price_out)
    slips = [
        (total * 1_000_000, "Os preços são por milhão de tokens: divida por `1_000_000`."),
        (total * 1_000, "Os preços são por milhão de tokens, e não por mil."),
        (cost(counted, price_out, price_in), "Os dois preços estão trocados."),
        (cost(counted[-1:], price_in, price_out), "Some todas as chamadas, e não só a última."),
        (cost(counted[:1], price_in, price_out), "Some todas as chamadas, e não só a primeira."),
    ]
    named = (cause for value, cause in slips if matches(received, value))
    usual = "Multiplique `input_tokens` e `output_tokens` cada um pelo seu preço, e some tudo."
    expect(received, total, context, next(named, usual))


COST = [
    _costs("Calcula o custo de uma chamada", ([(200_000, 30_000)], 4, 20)),
    _costs(
        "Soma todas as chamadas",
        ([(90_000, 4_000), (150_000, 2_000), (310_000, 8_500)], 12.5, 60),
        ([(500_000, 10_000), (500_000, 10_000)], 2, 0),
    ),
    _costs(
        "Ignora respostas sem contagem",
        ([(100_000, 5_000), None, (250_000, 9_000)], 10, 50),
        ([None], 10, 50),
    ),
]
