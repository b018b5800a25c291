"""How the two pieces of the loop, reading a call and answering it, are run and judged."""

import json
from collections.abc import Mapping
from typing import Any

from grader.checking import Advice, Check, Crash, Errand, Mistake, Script, call, loops, show
from grader.course.aula04.post_office import asking
from grader.course.aula05.errands import crash_during, expect_arguments_parsed, open_office

# What Python's own parsers say of `null`.
_PYTHON_PARSERS = ("name 'null'", "malformed node")
_READ_AS_JSON = "JSON não é Python: leia o texto com `json.loads`."


def _wire_call(each: Errand) -> Any:
    return Script(asking([each])).cerebro([])["tool_calls"][0]


def reads(label: str, *errands: Errand) -> Check:
    """`ler_chamada` gives the name and the parsed arguments."""

    def run(answer: Any) -> None:
        for each in errands:
            given = _wire_call(each)
            text = given["function"]["arguments"]
            context = f"Com uma chamada de `{each.name}` e `arguments` igual a {show(text)}"
            try:
                received = call(answer, given)
            except Crash as crash:
                if isinstance(crash.error, json.JSONDecodeError):
                    next_step = "O texto já é JSON válido: passe-o a `json.loads` sem alterá-lo."
                    raise Crash(crash.error, context, next_step) from None
                if "null" in text and any(sign in str(crash.error) for sign in _PYTHON_PARSERS):
                    raise Mistake(
                        f"{context}, seu código não entendeu `null` ou `true`.",
                        _READ_AS_JSON,
                    ) from None
                raise crash_during(crash, context, []) from None
            if not (isinstance(received, tuple | list) and len(received) == 2):
                raise Mistake(
                    f"{context}, esperava o par `(nome, argumentos)` e recebi {show(received)}.",
                    "Devolva os dois valores num `return` só, separados por vírgula.",
                )
            name, arguments = received
            if name != each.name:
                raise Mistake(
                    f"{context}, esperava o nome `{each.name}` e recebi {show(name)}.",
                    "O nome vem primeiro; os argumentos, depois.",
                )
            if isinstance(arguments, str):
                raise Mistake(
                    f"{context}, os argumentos continuam sendo um texto.",
                    "Converta o texto em dicionário com `json.loads`.",
                )
            if arguments != each.arguments:
                raise Mistake(
                    f"{context}, esperava {show(each.arguments)} e recebi {show(arguments)}.",
                    'Devolva o dicionário que está escrito em `funcao["arguments"]`.',
                )

    return Check(label, run)


def executes(label: str, *errands: Errand) -> Check:
    """`atender_chamada` gives the message that each call is owed."""

    def run(answer: Any) -> Advice:
        advice = None
        for each in errands:
            office = open_office()
            try:
                message = call(answer, _wire_call(each), office.functions)
            except Crash as crash:
                raise crash_during(crash, f"Com uma chamada de `{each.name}`", [each]) from None
            if not isinstance(message, Mapping) or message.get("role") != "tool":
                raise Mistake(
                    f"Com uma chamada de `{each.name}`, recebi {show(message)}.",
                    'Devolva sempre, mesmo num erro, um dicionário com `"role": "tool"`.',
                )
            if not each.trouble:
                expect_arguments_parsed([message])
                office.expect_work_behind([message])
            loops.expect_result(message, each)
            if message["content"] == repr(each.name):
                advice = (
                    f"Com uma ferramenta que não existe, o modelo lê só `{each.name!r}`, que é o "
                    'texto do `KeyError`. Com `f"Erro: {erro!r}"` ele fica sabendo que falhou.'
                )
        return advice

    return Check(label, run)
