import itertools
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from grader.checking import (
    Exercise,
    Mistake,
    call,
    criterion,
    during,
    is_function,
    kind_of,
    on_one_run,
    show,
)
from grader.course.aula20._refusals import is_sync
from grader.course.aula20._routes import SYMPTOMS
from grader.course.aula20._scripts import BREAKDOWN, INTERNAL_NOTE, KEY, LOOKUP, REFUNDS, SCRIPTS

_MOST_EVENTS = 100
_WHY_SILENT = 'Nenhum pedaço saiu. Os do modelo têm `origem["langgraph_node"] == "model"`.'


class _Broadcast:
    """The `events` of one question, and whether a piece waited while the next was taken."""

    def __init__(self, answer: Any, question: str, context: str) -> None:
        from grader.course.aula20._agents import Agents, thread, without_logs

        self.context = context
        self.events: list[Any] = []
        self.late = False
        self._question, self._agents = question, Agents()
        with during(context), without_logs():
            try:
                call(self._listen, answer, self._agents.agente_de("dora"), question, thread("dora"))
            finally:
                self._agents.close_streams()
        if not self.events:
            raise Mistake(f"{context}, sua função não produziu nenhum evento.")
        if others := [each.thread for each in self._agents.runs if each.thread != "dora"]:
            raise Mistake(f"A `conversa` era a de `dora`, e o `thread_id` foi {show(others[0])}.")
        if len(self._agents.runs) > 1:
            raise Mistake(f"{context}, o agente rodou mais de uma vez, e as ferramentas também.")

    def _listen(self, answer: Any, *arguments: object) -> None:
        events = answer(*arguments)
        if not isinstance(events, Iterator):
            raise Mistake(
                f"Esperava eventos produzidos um a um, com `yield`, e recebi {kind_of(events)}."
            )
        for event in itertools.islice(events, _MOST_EVENTS):
            if not (isinstance(event, Mapping) and "tipo" in event):
                raise Mistake(f"Cada evento é um dicionário com `tipo`, e recebi {show(event)}.")
            self.events.append(event)
            self.late |= bool(event.get("texto")) and len(self._agents.taken) > len(self.pieces)

    @property
    def pieces(self) -> list[Any]:
        """A tool's result among them is another criterion's business."""
        texts = (each.get("texto") for each in self.events if each["tipo"] == "texto")
        return [text for text in texts if text not in ("", INTERNAL_NOTE)]

    def mistake(self, seen: str, cause: str = "") -> Mistake:
        """A generator's last line says little, but what its `except` swallowed may say it all."""
        failed = any(each["tipo"] == "erro" for each in self.events)
        return Mistake(seen, cause, evidence=failed and self._question != BREAKDOWN)

    def expect_pieces(self) -> None:
        turns = SCRIPTS[self._question][: 2 if self._question == LOOKUP else 1]
        written = [piece for turn in turns for piece in turn.pieces if piece]
        if self.pieces != written:
            silent = self._question == LOOKUP and self.events == [{"tipo": "fim"}]
            raise self.mistake(
                f"{self.context}, o modelo escreveu os pedaços {show(written)}, e os eventos de "
                f"texto trouxeram {show(self.pieces)}.",
                _WHY_SILENT if silent else "",
            )

    def expect_ending(self, kind: str) -> None:
        endings = [each["tipo"] for each in self.events if each["tipo"] != "texto"]
        if endings != [kind]:
            raise self.mistake(
                f"{self.context}, esperava um único evento de encerramento, do tipo `{kind}`, e "
                f"recebi {show(endings) if endings else 'só texto'}."
            )
        if self.events[-1]["tipo"] != kind:
            raise self.mistake(f"{self.context}, ainda veio texto depois do evento `{kind}`.")

    def expect_none_with(self, secret: str, what: str) -> None:
        if leaks := [each for each in self.events if secret in repr(each)]:
            raise self.mistake(f"{self.context}, {what} chegou ao cliente: {show(leaks[0])}.")


class _Broadcasts:
    def __init__(self, answer: Any) -> None:
        self.answer = answer

    @cached_property
    def lookup(self) -> _Broadcast:
        return _Broadcast(self.answer, LOOKUP, "Numa resposta que usa uma ferramenta")


@criterion("Repassa cada pedaço do modelo assim que ele chega")
def _relays(all_of: _Broadcasts) -> None:
    all_of.lookup.expect_pieces()
    if all_of.lookup.late:
        raise all_of.lookup.mistake(
            "Um pedaço só saiu depois de você já ter lido o seguinte.",
            "Quem junta os pedaços antes de entregá-los deixa o cliente esperando. O `yield` fica "
            "dentro do `for` que lê o `stream`.",
        )


@criterion("Não repassa o que as ferramentas devolvem", passive=True)
def _keeps_results(all_of: _Broadcasts) -> None:
    all_of.lookup.expect_none_with(INTERNAL_NOTE, "o resultado dela")


@criterion("Termina com `fim` ou com `pausa`")
def _ends(all_of: _Broadcasts) -> None:
    paused = _Broadcast(all_of.answer, REFUNDS[1], "Num pedido que pausa para aprovação")
    paused.expect_ending("pausa")
    paused.expect_pieces()
    all_of.lookup.expect_ending("fim")


@criterion("Numa falha, termina com `erro` e não conta o motivo")
def _fails_discreetly(all_of: _Broadcasts) -> None:
    broken = _Broadcast(all_of.answer, BREAKDOWN, "Com um modelo que cai no meio da frase")
    broken.expect_none_with(KEY, "o texto da exceção")
    broken.expect_ending("erro")
    broken.expect_pieces()


EXERCISE = Exercise(
    id="eventos_da_resposta",
    title="Transmitir só o que é do cliente",
    starter="""
def eventos_da_resposta(agente, texto, conversa):
    try:
        for pedaco, origem in agente.stream({"messages": texto}, conversa, stream_mode="messages"):
            yield {"tipo": "texto", "texto": pedaco.text}
    except Exception as erro:
        yield {"tipo": "erro", "motivo": str(erro)}
    else:  # só roda se não houve exceção
        yield {"tipo": "fim"}
""",
    checks=[
        is_function("agente", "texto", "conversa"),
        is_sync,
        *on_one_run(_Broadcasts, _relays, _keeps_results, _ends, _fails_discreetly),
    ],
    symptoms=SYMPTOMS,
    hints=[
        "Há um defeito em cada `yield`. Dois contam demais, e um nem sempre diz a verdade.",
        'O que o modelo escreve tem `origem["langgraph_node"] == "model"`.',
        "Depois do `for`, `agente.get_state(conversa).interrupts` só está vazio se não há pausa.",
    ],
    why="O filtro diz o que pode sair, em vez de listar o que não pode: um nó novo no agente já "
    "nasce calado. O motivo da falha vai para o log, onde você o lê e o cliente não.",
)
