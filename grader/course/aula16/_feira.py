"""An answer tried against a running Feira, and what the Feira saw of it, in words."""

import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from grader.checking import (
    Check,
    Crash,
    Mistake,
    alias,
    call,
    during,
    holds_message,
    is_error_text,
    listed,
    show,
)
from grader.prontas.feira_dados import TOKEN

if TYPE_CHECKING:
    import httpx

    from grader.prontas.feira import Falha, Feira

_MOST_REQUESTS = 25
_LOST = {"queda": "conexão caída", "demora": "timeout"}
SYMPTOMS = {
    r"^TypeError: dormir recebe um número, e veio str": (
        "O valor de um cabeçalho é sempre texto. Converta-o em número."
    ),
    r"^TypeError: '[<>]=?' not supported between instances of '(str' and 'int|int' and 'str)": (
        "Há um texto comparado com um número. O valor de um cabeçalho, por exemplo, é sempre texto."
    ),
    r"'Response' object (is not subscriptable|has no attribute 'get')": (
        "A resposta não é um dicionário. Quem devolve os dados dela é o método `json()`."
    ),
    r"^UnicodeEncodeError: 'ascii' codec": "O `httpx` não aceita acentos num cabeçalho.",
    r"Cannot (re)?open a client instance|the client has been closed": (
        "O `api` chega aberto, e fechá-lo é tarefa de quem o abriu. Ele dispensa `with` e `close`."
    ),
}


class _Interrupted(BaseException):
    """Not an `Exception`, which a retry would swallow."""


@dataclass(frozen=True)
class FeiraRun:
    answer: Any
    feira: "Feira"
    api: "httpx.Client"

    def result(self, context: str, *arguments: object, faults: Sequence["Falha"] = ()) -> Any:
        """What `answer(api, *arguments)` returns."""
        self.feira.rewind(faults)
        try:
            with during(context):
                return call(self.answer, self.api, *arguments)
        except Crash as crash:
            if not isinstance(crash.error, _Interrupted):
                raise
            seen = f"{context}, sua função {crash.error}, e eu a interrompi.\n{self.story()}"
            raise Mistake(seen, evidence=False) from None

    def waits(self) -> list[float]:
        """The seconds slept after each request."""
        times = [*(each.relogio for each in self.feira.atendimentos), self.feira.relogio]
        return [later - earlier for earlier, later in pairwise(times)]

    def story(self) -> str:
        steps = []
        for each, wait in zip(self.feira.atendimentos, self.waits(), strict=True):
            steps.append(f"{each.caminho} → {_LOST.get(str(each.desfecho), each.desfecho)}")
            steps += [f"dormir({round(wait, 2):g})"] * bool(wait)
        return f"Aconteceu: {listed(steps, 9)}." if steps else "Nenhuma requisição chegou à Feira."

    def expect_requests(self, count: int, context: str) -> None:
        if (made := len(self.feira.atendimentos)) != count:
            owed = "uma requisição só" if count == 1 else f"{count} requisições"
            raise Mistake(f"{context}, esperava {owed}, e sua função fez {made}.\n{self.story()}")


def at_the_feira(
    label: str, *, passive: bool = False
) -> Callable[[Callable[[FeiraRun], None]], Check]:
    def decorate(judge: Callable[[FeiraRun], None]) -> Check:
        def run(answer: Any) -> None:
            from grader.prontas.feira import feira_no_ar

            def count(_: object) -> None:
                if len(feira.atendimentos) >= _MOST_REQUESTS:
                    raise _Interrupted(f"passou de {_MOST_REQUESTS} requisições")

            with feira_no_ar(atalho=True) as (feira, api):
                alias(feira.endereco, "feira")
                alias(TOKEN, "‹token›")
                api.event_hooks["request"].append(count)
                judge(FeiraRun(answer, feira, api))

        return Check(label, run, passive=passive)

    return decorate


@contextmanager
def no_real_sleep() -> Iterator[None]:
    """So that an answer which ignores `dormir` is told so, and at once."""
    usual, thread = time.sleep, threading.get_ident()

    def sleep(seconds: Any, /) -> None:
        if threading.get_ident() == thread:
            raise _Interrupted("chamou `time.sleep`, em vez do `dormir` que recebeu")
        usual(seconds)

    time.sleep = sleep
    try:
        yield
    finally:
        time.sleep = usual


def facing(faults: Sequence["Falha"]) -> str:
    """The opening of a card."""
    if not faults:
        return "Com a Feira funcionando"
    told = [
        f"{each[0]} com `Retry-After: {each[1]}`"
        if isinstance(each, tuple)
        else _LOST.get(str(each), str(each))
        for each in faults
    ]
    if len(told) > 1 and len(set(told)) == 1:
        return f"Com a Feira sempre dando {told[0]}"
    return f"Com a Feira dando {', depois '.join(told)}"


def expect_no_token(text: str, opening: str, *, evidence: bool = True) -> None:
    """`opening` ends in what the text is, as in "Com ..., o erro"."""
    if found := re.search(rf"(?s).{{0,40}}{TOKEN}", text):
        seen = f"{opening} leva o token ao modelo, neste trecho: {show(found[0])}."
        raise Mistake(seen, evidence=evidence)


def expect_error_text(received: Any, context: str) -> None:
    expect_no_token(str(received), f"{context}, o que você devolve")
    if not is_error_text(received):
        raise Mistake(
            f"{context}, esperava um texto que começa com `Erro` e recebi {show(received)}."
        )
    rest = re.sub(r"(?i)^\W*error?", "", received)
    if not holds_message(rest) and not re.search(r"\d{3}", rest):
        raise Mistake(f"{context}, recebi {show(received)}, que não diz o que houve.")


def expect_status(run: FeiraRun, text: str, status: int, context: str) -> None:
    if str(status) not in text.replace(run.feira.endereco, ""):
        raise Mistake(f"{context}, o código não aparece em {show(text)}.")
