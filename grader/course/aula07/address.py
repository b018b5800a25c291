"""Checks of the async tool."""

from typing import Any

from grader.checking import (
    MISSING_AWAIT,
    Crash,
    Mistake,
    criterion,
    expect,
    methods,
    not_a_text,
    readable_error,
    show,
    show_arguments,
    unawaited_in_silence,
    use,
)


@criterion("É uma ferramenta async", required=True)
def _is_async(tool: Any) -> None:
    if not (getattr(tool, "coroutine", None) or "_arun" in methods(type(tool))):
        raise Mistake(
            "A ferramenta foi escrita com `def` comum, e dentro dele não cabe `await`.",
            "Troque por `async def`. O `@tool` continua igual.",
        )


def _look_up(tool: Any, cep: str, next_step: str = "") -> tuple[str, Any]:
    context = show_arguments({"cep": cep})
    try:
        with unawaited_in_silence():
            received = use(tool, {"cep": cep})
    except Crash as crash:
        raise Crash(crash.error, context, next_step) from None
    if not_a_text(received) or "<coroutine" in str(received):
        raise Mistake(f"{context}, recebi a corrotina de `consultar_cep`.", MISSING_AWAIT)
    return context, received


@criterion("Devolve o endereço")
def _finds(tool: Any) -> None:
    from grader.prontas.correios import ENDERECOS

    for cep, address in ENDERECOS.items():
        context, received = _look_up(tool, cep)
        if address not in str(received):
            expect(received, address, context, "Devolva o que `consultar_cep` responder.")


@criterion("Explica o CEP desconhecido")
def _explains(tool: Any) -> None:
    next_step = "Espere a consulta, veja se deu `None` e devolva, com `return`, uma frase de erro."
    context, received = _look_up(tool, "99999-999", next_step)
    if isinstance(received, str) and "None" in received:
        raise Mistake(f"{context}, esperava um erro legível e recebi {show(received)}.", next_step)
    readable_error(tool, {"cep": "99999-999"}, next_step)


ASYNC_TOOL = [_is_async, _finds, _explains]
