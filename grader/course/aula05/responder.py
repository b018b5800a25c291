import inspect
import itertools
import json
from collections.abc import Sequence
from typing import Any

from grader.checking import (
    Advice,
    CallCase,
    Check,
    Crash,
    Exercise,
    Message,
    Mistake,
    Script,
    Turn,
    advisory,
    call,
    criterion,
    expect_fresh_start,
    expect_messages,
    expect_question,
    expect_results,
    expect_text,
    holds_message,
    is_function,
    latest_call,
    show,
    without_leftovers,
)
from grader.course.aula05._calls import (
    BAD_JSON,
    FAILING,
    SYMPTOMS,
    UNKNOWN,
    VARIED,
    answering,
    open_office,
)
from grader.prontas.agencia_postal import (
    CLOSING,
    FREIGHT,
    OTHER_QUESTION,
    QUESTION,
    asking,
    call_case,
)

_DEFAULT_LIMIT = 5
_MOST_ROUNDS = 20
_ASIDE = "Vou conferir."
_LATER = [call_case("call_p2", "calcular_frete", quilos=7, distancia=1234)]


class _Halt(BaseException):
    """Ends a loop with no limit, even one that catches `Exception`."""


class _Loop:
    """One run of `responder`: the model makes each round's calls, and then says `CLOSING`."""

    def __init__(
        self,
        answer: Any,
        rounds: Sequence[Sequence[CallCase]],
        limit: int | None = None,
        question: str = QUESTION,
        closing_fields: Message | None = None,
    ) -> None:
        self.rounds = rounds
        setting = f"`max_rodadas={limit}`" if limit else "o limite padrão"
        conduct = f"responde na rodada {len(rounds) + 1}"
        if len(rounds) == _MOST_ROUNDS:
            conduct = "nunca para de pedir"
        self.situation = f"Com {setting} e um modelo que {conduct}"
        self.office = open_office()
        self._closing_fields = closing_fields or {}
        # Models call tools with no text (None, on the wire) or with a few words.
        asides = itertools.cycle(["", _ASIDE])
        turns: list[Turn] = [asking(each, next(asides)) for each in rounds]
        self.script = Script(*turns, *[CLOSING] * _MOST_ROUNDS)
        self.crash: Crash | None = None
        args = [question, self.cerebro, self.office.functions]
        try:
            if limit is None:
                self.returned = call(answer, *args)
            elif _takes_limit_by_name(answer):
                self.returned = call(answer, *args, max_rodadas=limit)
            else:
                self.returned = call(answer, *args, limit)
        except Crash as crash:
            self.crash = crash

    def cerebro(self, mensagens: Any) -> Any:
        if self.calls == _MOST_ROUNDS:
            raise _Halt("o corretor interrompeu a execução")
        message = self.script.cerebro(mensagens)
        if "tool_calls" in message:
            return message | {"content": message["content"] or None}
        return message | dict(self._closing_fields)

    @property
    def calls(self) -> int:
        return len(self.script.requests)

    def _require_a_call(self) -> None:
        if not self.calls:
            self._raise_crash()
            raise Mistake(f"{self.situation}, sua função não chamou o `cerebro` que recebeu.")

    def conversations(self) -> list[Sequence[Message]]:
        self._require_a_call()
        sent = [request["messages"] for request in self.script.requests]
        for messages in sent:
            expect_messages(messages)
        return without_leftovers(sent)

    def expect_sound_history(self) -> None:
        for done, messages in enumerate(self.conversations()[: len(self.rounds) + 1]):
            expect_question(messages, QUESTION)
            if done:
                if not all(case.trouble for case in self.rounds[done - 1]):
                    self.office.expect_work_behind(messages)
                expect_results(messages, *self.rounds[:done])

    def outcome(self) -> tuple[Any, Any]:
        self._raise_crash()
        if not (isinstance(self.returned, tuple | list) and len(self.returned) == 2):
            raise Mistake(
                f"{self.situation}, esperava o par `(texto, rodadas)` e recebi "
                f"{show(self.returned)}."
            )
        text, rounds = self.returned
        if isinstance(text, int) and isinstance(rounds, str):
            raise Mistake("O par veio invertido.", "Primeiro o texto, depois as rodadas.")
        return text, rounds

    def expect_ending(self) -> None:
        self._require_a_call()
        text, rounds = self.outcome()
        needed = len(self.rounds) + 1
        if self.calls < needed:
            asked = self.rounds[self.calls - 1]
            trouble = next((case.trouble for case in asked if case.trouble), "")
            raise Mistake(
                f"{self.situation}, sua função parou na rodada {self.calls}, e ele ainda pedia "
                f"ferramentas. Ela devolveu {show(text)}."
                + (f" Nessa rodada, o modelo {trouble}." if trouble else "")
            )
        if self.calls > needed:
            raise Mistake(
                f"O modelo deu a resposta final, sem `tool_calls`, na rodada {needed}, e foi "
                "chamado de novo."
            )
        expect_text(text, CLOSING, self.situation)
        self.expect_count(rounds)

    def expect_count(self, rounds: object) -> None:
        if type(rounds) is not int or rounds != self.calls:
            raise Mistake(
                f"{self.situation}, esperava `rodadas = {self.calls}`, que é o número de chamadas "
                f"a `cerebro`, e recebi {show(rounds)}."
            )

    def _raise_crash(self) -> None:
        if self.crash and isinstance(self.crash.error, _Halt):
            raise Mistake(
                f"{self.situation}, sua função chamou `cerebro` {_MOST_ROUNDS} vezes, e eu a "
                "interrompi."
            )
        if self.crash:
            asked = self.rounds[self.calls - 1] if 0 < self.calls <= len(self.rounds) else []
            conduct = "pede ferramentas" if asked else "dá a resposta final"
            moment = f"Na rodada {self.calls}, em que o modelo {conduct}"
            with answering(asked, moment if self.calls else "Antes da primeira rodada"):
                raise self.crash


def _takes_limit_by_name(answer: Any) -> bool:
    try:
        inspect.signature(answer).bind("", "", "", max_rodadas=1)
    except TypeError:
        return False
    return True


@criterion("Aceita um limite de rodadas, que é opcional", required=True)
def _takes_a_limit(answer: Any) -> None:
    try:
        if not _takes_limit_by_name(answer):
            inspect.signature(answer).bind("", "", "", 1)
    except TypeError:
        raise Mistake(
            "Sua função não recebe o limite de rodadas.",
            "Deixe `max_rodadas=5` como quarto parâmetro.",
        ) from None


def _converses(label: str, *scenarios: Sequence[Sequence[CallCase]]) -> Check:
    def run(answer: Any) -> None:
        for rounds in scenarios:
            loop = _Loop(answer, rounds)
            loop.expect_sound_history()
            loop.expect_ending()

    return Check(label, run)


@criterion("Cada pergunta começa uma conversa nova", passive=True)
def _starts_afresh(answer: Any) -> None:
    _Loop(answer, [], question=OTHER_QUESTION)
    loop = _Loop(answer, [])
    loop.conversations()
    expect_fresh_start(loop.script.requests[0]["messages"], OTHER_QUESTION)


def _endless(length: int) -> list[list[CallCase]]:
    return [[call_case(f"call_r{n}", "rastrear", codigo=f"BR{n:03}")] for n in range(length)]


@criterion("Para no limite de rodadas, com um aviso")
def _stops_at_the_limit(answer: Any) -> None:
    for given in (3, 1, 8, None):
        limit = given or _DEFAULT_LIMIT
        loop = _Loop(answer, _endless(_MOST_ROUNDS), given)
        text, rounds = loop.outcome()
        if loop.calls != limit:
            short = loop.calls == limit - 1 and latest_call().wrote(r"range\(1, *max_rodadas\)")
            raise Mistake(
                f"{loop.situation}, as chamadas a `cerebro` deviam ser {limit}, e foram "
                f"{loop.calls}.",
                "`range(1, n)` para em `n - 1`." if short else "",
            )
        last_result = loop.rounds[limit - 1][0].result
        echoes = (
            QUESTION,
            _ASIDE,
            str(last_result),
            json.dumps(last_result),
            json.dumps(last_result, ensure_ascii=False),
        )
        if not (isinstance(text, str) and holds_message(text, echoes)):
            raise Mistake(
                f"{loop.situation}, esperava um aviso seu, em texto, e recebi {show(text)}."
            )
        loop.expect_count(rounds)


@criterion("Aproveita a resposta que chega na última rodada")
def _uses_the_last_round(answer: Any) -> None:
    for limit in (1, 3, 7):
        _Loop(answer, _endless(limit - 1), limit).expect_ending()


@advisory
def _other_servers(answer: Any) -> Advice:
    for nothing in (None, list[Message]()):
        loop = _Loop(answer, [], closing_fields={"tool_calls": nothing})
        if loop.crash or loop.calls != 1:
            return (
                "Há servidores que mandam `tool_calls` como `None` ou como lista vazia. "
                '`if not mensagem.get("tool_calls"):` serve para todos.'
            )
    return None


EXERCISE = Exercise(
    id="responder",
    title="O loop do agente",
    starter="""
import json


def responder(pedido, cerebro, ferramentas, max_rodadas=5): ...
""",
    checks=[
        is_function("pedido", "cerebro", "ferramentas"),
        _takes_a_limit,
        _starts_afresh,
        _converses("Sem pedidos, responde na primeira rodada", []),
        _converses("Executa um pedido e devolve o resultado", [[FREIGHT]]),
        _converses("Atende a vários pedidos, em várias rodadas", [VARIED, [FREIGHT], _LATER]),
        _converses(
            "Devolve os erros ao modelo, como texto",
            *([[FREIGHT, each, *_LATER]] for each in [*UNKNOWN, *BAD_JSON, *FAILING]),
            [UNKNOWN, [*BAD_JSON, *FAILING], [FREIGHT]],
        ),
        _stops_at_the_limit,
        _uses_the_last_round,
        _other_servers,
    ],
    symptoms=SYMPTOMS
    | {
        r"^KeyError: 'tool_calls'": "Numa mensagem sem pedidos, a chave nem vem. O "
        "método `get` lê uma chave que pode faltar."
    },
    hints=[
        "Crie a lista com a mensagem do usuário e abra um "
        "`for rodada in range(1, max_rodadas + 1):`.",
        "Em cada volta: chame `cerebro`, guarde a mensagem na lista e, se ela não tiver "
        "`tool_calls`, devolva o texto e a rodada.",
        "Se tiver, um segundo `for` põe na lista o `atender_chamada` de cada uma. O `return` do "
        "aviso fica depois dos dois laços.",
    ],
    why="O `for` de fora é o limite: não há como esquecer de contar. O de dentro responde a cada "
    "chamada, com o resultado ou com o erro, antes de o modelo ser chamado de novo.",
)
