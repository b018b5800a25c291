"""How the loop from scratch is run and judged."""

import inspect
import itertools
import json
from collections.abc import Sequence
from typing import Any

from grader.checking import (
    Advice,
    Check,
    Crash,
    Errand,
    Message,
    Mistake,
    Script,
    Turn,
    advisory,
    call,
    criterion,
    holds_message,
    loops,
    show,
)
from grader.course.aula04.post_office import (
    CLOSING,
    FREIGHT,
    OTHER_QUESTION,
    QUESTION,
    asking,
    errand,
)
from grader.course.aula05.errands import (
    BAD_JSON,
    FAILING,
    UNKNOWN,
    VARIED,
    crash_during,
    expect_arguments_parsed,
    open_office,
)

_DEFAULT_LIMIT = 5
_MOST_ROUNDS = 20
_LATER = [errand("call_p2", "calcular_frete", quilos=7, distancia=1234)]


class _Runaway(BaseException):
    """Ends a loop with no limit, even one that catches `Exception`."""


class _Loop:
    """One run of `responder`: the model makes each round's calls, and then says `CLOSING`."""

    def __init__(
        self,
        answer: Any,
        rounds: Sequence[Sequence[Errand]],
        limit: int | None = None,
        question: str = QUESTION,
        closing_fields: Message | None = None,
    ) -> None:
        self.rounds = rounds
        self.office = open_office()
        self._closing_fields = closing_fields or {}
        # Models call tools with no text (None, on the wire) or with a few words.
        asides = itertools.cycle(["", "Vou conferir."])
        turns: list[Turn] = [asking(each, next(asides)) for each in rounds]
        self.script = Script(*turns, *[CLOSING] * _MOST_ROUNDS)
        self.crash: Crash | None = None
        args = [question, self._cerebro, self.office.functions]
        try:
            if limit is None:
                self.returned = call(answer, *args)
            elif _takes_limit_by_name(answer):
                self.returned = call(answer, *args, max_rodadas=limit)
            else:
                self.returned = call(answer, *args, limit)
        except Crash as crash:
            self.crash = crash

    def _cerebro(self, mensagens: Any) -> Any:
        if self.calls == _MOST_ROUNDS:
            raise _Runaway
        message = self.script.cerebro(mensagens)
        if "tool_calls" in message:
            return message | {"content": message["content"] or None}
        return message | dict(self._closing_fields)

    @property
    def calls(self) -> int:
        return len(self.script.requests)

    def conversations(self) -> list[Sequence[Message]]:
        if not self.calls:
            self._raise_crash()
            raise Mistake(
                "Sua função não chamou o `cerebro` que recebeu.",
                "Comece por `cerebro(mensagens)`, com o pedido do usuário na lista.",
            )
        sent = [request["messages"] for request in self.script.requests]
        for messages in sent:
            loops.expect_messages(messages)
        return loops.without_leftovers(sent)

    def expect_sound_history(self) -> None:
        for done, messages in enumerate(self.conversations()[: len(self.rounds) + 1]):
            loops.expect_question(messages, QUESTION)
            if done:
                good = {each.id for each in self.rounds[done - 1] if not each.trouble}
                expect_arguments_parsed(m for m in messages if m.get("tool_call_id") in good)
                self.office.expect_work_behind(messages if good else [])
                loops.expect_results(messages, *self.rounds[:done])

    def outcome(self) -> tuple[Any, Any]:
        self._raise_crash()
        if not (isinstance(self.returned, tuple | list) and len(self.returned) == 2):
            raise Mistake(
                f"Esperava o par `(texto, rodadas)` e recebi {show(self.returned)}.",
                "Todo caminho termina em `return texto, rodadas`, inclusive o do limite.",
            )
        text, rounds = self.returned
        if isinstance(text, int) and isinstance(rounds, str):
            raise Mistake("O par veio invertido.", "Primeiro o texto, depois as rodadas.")
        return text, rounds

    def expect_ending(self) -> None:
        text, rounds = self.outcome()
        needed = len(self.rounds) + 1
        if self.calls < needed:
            raise Mistake(
                f"Sua função parou na rodada {self.calls}, e o modelo ainda pedia ferramentas.",
                "Enquanto a mensagem trouxer `tool_calls`, com ou sem texto ou erro, devolva os "
                "resultados e chame `cerebro` de novo, até a rodada `max_rodadas`, inclusive "
                f"(por padrão, {_DEFAULT_LIMIT}).",
            )
        if self.calls > needed:
            raise Mistake(
                f"O modelo deu a resposta final na rodada {needed}, e foi chamado de novo.",
                "Uma mensagem sem `tool_calls` encerra o loop: devolva o texto dela.",
            )
        loops.expect_final_text(text, CLOSING)
        self.expect_count(rounds)

    def expect_count(self, rounds: object) -> None:
        if type(rounds) is not int or rounds != self.calls:
            raise Mistake(
                f"Esperava `rodadas = {self.calls}` e recebi {show(rounds)}.",
                "Cada chamada a `cerebro` é uma rodada, inclusive a última, e a contagem começa "
                "em 1. Ferramenta executada não conta.",
            )

    def _raise_crash(self) -> None:
        if self.crash and not isinstance(self.crash.error, _Runaway):
            asked = self.rounds[self.calls - 1] if 0 < self.calls <= len(self.rounds) else []
            context = f"Na rodada {self.calls}" if self.calls else "Antes da primeira rodada"
            raise crash_during(self.crash, context, asked)
        if self.crash:
            raise Mistake(
                f"Sua função chamou `cerebro` {_MOST_ROUNDS} vezes, e eu a interrompi.",
                "O loop acaba na primeira mensagem sem `tool_calls` ou no limite, `max_rodadas`.",
            )


def _takes_limit_by_name(answer: Any) -> bool:
    try:
        inspect.signature(answer).bind("", "", "", max_rodadas=1)
    except TypeError:
        return False
    return True


@criterion("Aceita um limite de rodadas, que é opcional", required=True)
def takes_a_limit(answer: Any) -> None:
    try:
        if not _takes_limit_by_name(answer):
            inspect.signature(answer).bind("", "", "", 1)
    except TypeError:
        raise Mistake(
            "Sua função não recebe o limite de rodadas.",
            "Deixe `max_rodadas=5` como quarto parâmetro.",
        ) from None


def _converses(label: str, *scenarios: Sequence[Sequence[Errand]]) -> Check:
    def run(answer: Any) -> None:
        for rounds in scenarios:
            loop = _Loop(answer, rounds)
            loop.expect_sound_history()
            loop.expect_ending()

    return Check(label, run)


@criterion("Cada pergunta começa uma conversa nova")
def starts_afresh(answer: Any) -> None:
    _Loop(answer, [], question=OTHER_QUESTION)
    loop = _Loop(answer, [])
    loop.conversations()
    loops.expect_fresh_start(loop.script.requests[0]["messages"], OTHER_QUESTION)


def _endless(length: int) -> list[list[Errand]]:
    return [[errand(f"call_r{n}", "rastrear", codigo=f"BR{n:03}")] for n in range(length)]


@criterion("Para no limite de rodadas, com um aviso")
def stops_at_the_limit(answer: Any) -> None:
    for given in (3, 1, 8, None):
        limit = given or _DEFAULT_LIMIT
        loop = _Loop(answer, _endless(_MOST_ROUNDS), given)
        text, rounds = loop.outcome()
        if loop.calls != limit:
            setting = f"Com `max_rodadas={given}`" if given else "Com o limite padrão, que é 5,"
            raise Mistake(
                f"{setting} e um modelo que nunca para de pedir, as chamadas a `cerebro` deviam "
                f"ser {limit}, e foram {loop.calls}.",
                "O limite é o valor de `max_rodadas`, nem uma rodada a mais nem a menos. "
                "Lembre que `range(1, n)` para em `n - 1`.",
            )
        last_result = loop.rounds[limit - 1][0].result
        echoes = (
            QUESTION,
            str(last_result),
            json.dumps(last_result),
            json.dumps(last_result, ensure_ascii=False),
        )
        if not (isinstance(text, str) and holds_message(text, echoes)):
            raise Mistake(
                f"No limite de rodadas, esperava um aviso em texto e recebi {show(text)}.",
                "Depois do laço, devolva uma frase que diga que o limite chegou.",
            )
        loop.expect_count(rounds)


@criterion("Aproveita a resposta que chega na última rodada")
def uses_the_last_round(answer: Any) -> None:
    for limit in (1, 3, 7):
        loop = _Loop(answer, _endless(limit - 1), limit)
        if loop.calls == limit and str(loop.outcome()[0]).strip() != CLOSING:
            raise Mistake(
                f"Com `max_rodadas={limit}`, o modelo deu a resposta final na última rodada, "
                f"mas recebi {show(loop.outcome()[0])}.",
                "Antes de desistir pelo limite, veja se a mensagem já é a resposta final.",
            )
        loop.expect_ending()


@advisory
def other_servers(answer: Any) -> Advice:
    for nothing in (None, list[Message]()):
        loop = _Loop(answer, [], closing_fields={"tool_calls": nothing})
        if loop.crash or loop.calls != 1:
            return (
                "Há servidores que mandam `tool_calls` como `None` ou como lista vazia. "
                '`if not mensagem.get("tool_calls"):` serve para todos.'
            )
    return None


LOOP = [
    takes_a_limit,
    starts_afresh,
    _converses("Sem pedidos, responde na primeira rodada", []),
    _converses("Executa um pedido e devolve o resultado", [[FREIGHT]]),
    _converses("Atende a vários pedidos, em várias rodadas", [VARIED, [FREIGHT], _LATER]),
    _converses(
        "Devolve os erros ao modelo, como texto",
        *([[FREIGHT, each, *_LATER]] for each in [*UNKNOWN, *BAD_JSON, *FAILING]),
        [UNKNOWN, [*BAD_JSON, *FAILING], [FREIGHT]],
    ),
    stops_at_the_limit,
    uses_the_last_round,
    other_servers,
]
