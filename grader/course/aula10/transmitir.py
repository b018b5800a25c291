import inspect
import itertools
import threading
from typing import Any

from grader.checking import (
    Exercise,
    Mistake,
    Rehearsal,
    criterion,
    expect_text,
    is_function,
    kind_of,
    latest_call,
    not_a_text,
    on_one_run,
    show,
)

_QUESTION = "Qual é a promoção?"
# As real services send them: a piece may be empty, or only a line break, and the reply goes on.
_PIECES = ["Hoje", " a de at", "um", "", " sai por", " R$", " ", "39,90.", "\n", "Só até as 22h!"]
_FILLED = list(filter(None, _PIECES))
_REPLY = "".join(_PIECES)
_HANDED_OVER_SLIPS = {
    tuple(dict.fromkeys(itertools.accumulate(_PIECES))): "Isso é o texto acumulado, e a tela o "
    "repetiria a cada volta. `ao_receber` quer só o pedaço novo.",
    tuple(filter(None, map(str.strip, _PIECES))): "Os espaços das pontas foram tirados, e na tela "
    "as palavras ficariam grudadas.",
    tuple(_PIECES[: _PIECES.index("")]): "A entrega parou no primeiro pedaço vazio, e ele não é o "
    "fim da resposta.",
}


class _Stream:
    """One run of the answer: what it `returned`, the `pieces` that it handed over, and when."""

    def __init__(self, answer: Any) -> None:
        self.pieces: list[Any] = []
        self.late = False
        # The pieces that have arrived since the last one was handed over, blank ones aside.
        self._waiting = 0
        self._ended = False
        self._all_handed_over = threading.Event()
        rehearsal = Rehearsal()
        rehearsal.stream_in(_PIECES)
        rehearsal.llm.callbacks = [self._listener()]
        arguments = rehearsal.llm, _QUESTION, self.ao_receber
        self.returned = rehearsal.run(answer, *arguments, context=f"Com {show(_QUESTION)}")
        if inspect.isgenerator(self.returned) or inspect.isasyncgen(self.returned):
            raise Mistake("Sua função devolveu um gerador, que ainda não rodou, e não o texto.")
        rehearsal.require_question(_QUESTION)
        if len(rehearsal.requests) > 1:
            raise Mistake("O modelo foi chamado mais de uma vez, e cada resposta pode ser outra.")
        if not rehearsal.requests[0].get("stream"):
            raise Mistake(
                "A resposta foi pedida inteira, de uma vez.",
                "`invoke` espera o último token. Quem entrega um por um é `stream`.",
            )

    def ao_receber(self, piece: Any) -> None:
        """Named as the learner knows it, for the TypeError of a wrong call."""
        if piece != "":
            self.late |= self._waiting > 1 or self._ended
            self._waiting = 0
        self.pieces.append(piece)
        if "".join(map(str, self.pieces)) == _REPLY:
            self._all_handed_over.set()

    def _listener(self) -> Any:
        from langchain_core.callbacks import BaseCallbackHandler

        stream, caller = self, threading.get_ident()

        # An agent streams from a thread of its own, and an instant model would outrun it.
        class Listener(BaseCallbackHandler):
            def on_llm_new_token(self, token: Any, **_: Any) -> None:
                stream._waiting += threading.get_ident() == caller and bool(token.strip())

            def on_llm_end(self, *_: Any, **__: Any) -> None:
                if threading.get_ident() != caller:
                    stream._all_handed_over.wait(1)
                stream._ended = True

        return Listener()


@criterion("Entrega o texto de cada pedaço a `ao_receber`")
def _hands_over(stream: _Stream) -> None:
    if not stream.pieces:
        raise Mistake("`ao_receber` nunca foi chamada.")
    if others := [piece for piece in stream.pieces if not isinstance(piece, str)]:
        raise Mistake(
            f"`ao_receber` esperava um texto e recebeu {kind_of(others[0])}.", not_a_text(others[0])
        )
    if (filled := list(filter(None, stream.pieces))) != _FILLED:
        pairs = itertools.zip_longest(_FILLED, filled)
        number, (sent, got) = next(
            (n, pair) for n, pair in enumerate(pairs, 1) if pair[0] != pair[1]
        )
        raise Mistake(
            f"Sem contar os vazios, o modelo mandou {len(_FILLED)} pedaços e `ao_receber` recebeu "
            f"{len(filled)}. Na posição {number}, esperava {show(sent) if sent else 'o fim'} e "
            + (f"veio {show(got)}." if got else "não veio nada."),
            _HANDED_OVER_SLIPS.get(tuple(dict.fromkeys(filled)), ""),
        )


@criterion("Entrega cada pedaço assim que ele chega")
def _does_not_wait(stream: _Stream) -> None:
    if not stream.pieces:
        raise Mistake("`ao_receber` nunca foi chamada.")
    if stream.late:
        raise Mistake(
            "Os pedaços chegaram atrasados a `ao_receber`: o modelo já tinha mandado os seguintes.",
            "`list(...)` espera o `stream` acabar antes de entregar o primeiro pedaço."
            if latest_call().wrote(r"list\(\w+\.stream\(")
            else "",
        )


@criterion("Devolve o texto completo")
def _returns_it_whole(stream: _Stream) -> None:
    expect_text(stream.returned, _REPLY, f"Com {show(_QUESTION)}")


EXERCISE = Exercise(
    id="transmitir",
    title="Repassar a resposta aos pedaços",
    starter="""
def transmitir(llm, pergunta, ao_receber):
    texto = llm.invoke(pergunta).content
    ao_receber(texto)
    return texto
""",
    checks=[
        is_function("llm", "pergunta", "ao_receber"),
        *on_one_run(_Stream, _hands_over, _does_not_wait, _returns_it_whole),
    ],
    hints=[
        "Troque o `invoke` por um `for pedaco in llm.stream(pergunta):`.",
        'Comece com `texto = ""`. A cada volta, entregue `pedaco.content` e some-o a `texto`.',
    ],
    why="Dentro do `for`, cada pedaço segue para a tela antes de o próximo chegar. O texto "
    "completo, que você vai querer no histórico, sai da mesma chamada.",
)
