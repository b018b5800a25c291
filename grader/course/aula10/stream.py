"""Checks of the function that passes a streamed reply on."""

import inspect
import threading
from typing import Any

from grader.checking import (
    Mistake,
    Rehearsal,
    criterion,
    expect,
    expect_text,
    kind_of,
    not_a_text,
    show,
)
from grader.model import origin
from grader.model.wire import Completion, Json, assistant

_QUESTION = "Qual é a promoção?"
# As real services send them: a piece may be empty, or only a line break, and the reply goes on.
_PIECES = ["Hoje", " a de at", "um", "", " sai por", " R$", " ", "39,90.", "\n", "Só até as 22h!"]
_REPLY = "".join(_PIECES)
_ENDED = object()


def _model_in_pieces(requests: list[Json]) -> Any:
    from grader.model.transport import Model, OfflineTransport

    def answer(request: Json) -> Completion:
        requests.append(request)
        return Completion(origin.SCRIPT, assistant(_REPLY, []), pieces=list(map(len, _PIECES)))

    return Model(origin.SCRIPT, OfflineTransport(answer)).llm()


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

    rehearsal = Rehearsal()
    llm = _model_in_pieces(rehearsal.requests)
    llm.callbacks = [Listener()]
    returned = rehearsal.run(answer, llm, _QUESTION, receive, context=f"Com {show(_QUESTION)}")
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
    joined = "".join(pieces)
    if _REPLY.startswith(joined):
        next_step = "O `for` parou antes do fim. Tire dele o `return` ou o `break`."
    expect(joined, _REPLY, "Ao emendar o que `ao_receber` recebeu", next_step)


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
