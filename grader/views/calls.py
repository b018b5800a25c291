"""A wrong call to one of the learner's functions, said in Portuguese."""

import difflib
import functools
import inspect
import json
import os
from collections.abc import Callable, Iterator
from inspect import Parameter
from typing import Any

from grader.errors import CourseError
from grader.text import clip, without_accents

_signature = functools.cache(inspect.signature)


class WrongCall(CourseError, TypeError):
    pass


def check_call(
    function: Callable[..., object], example: str, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> None:
    signature = _signature(function)
    parameters = signature.parameters
    try:
        given = signature.bind_partial(*args, **kwargs).arguments
    except TypeError:
        given = None
    # Values first: what `verificar(count_text)` lacks is the name, and not the answer.
    faults = (f for n, value in (given or {}).items() for f in _wrong_values(parameters[n], value))
    fault = next(faults, "")
    if not fault and (given is None or _required(signature) - given.keys()):
        fault = _misfit(list(parameters.values()), len(args), list(kwargs))
    if fault:
        name = function.__name__
        raise WrongCall(f"Em `{name}`, {fault}. Um exemplo: `{name}({example})`.")


def _required(signature: inspect.Signature) -> set[str]:
    """Python 3.13.0's `bind` lets a missing positional-only argument through."""
    return {
        name
        for name, each in signature.parameters.items()
        if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
    }


def _misfit(parameters: list[Parameter], count: int, keywords: list[str]) -> str:
    """Why that many arguments by position, and those by name, do not bind."""
    kinds = {each.kind for each in parameters}
    placed = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    by_name = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
    named = [each.name for each in parameters if each.kind in by_name]
    if not parameters:
        return "não vai nada entre os parênteses"
    for keyword in keywords:
        if keyword not in named and Parameter.VAR_KEYWORD not in kinds:
            close = difflib.get_close_matches(without_accents(keyword).lower(), named, n=1)
            known = f"o mais parecido é `{close[0]}`" if close else f"só há `{'`, `'.join(named)}`"
            return f"não existe o argumento `{clip(keyword, 60)}`: {known}"
    if count > len(placed) and Parameter.VAR_POSITIONAL not in kinds:
        room = "só cabe 1" if len(placed) == 1 else f"só cabem {len(placed)}"
        return f"vieram {count} argumentos sem nome, e {room}"
    by_keyword = {*keywords} & {*named}
    if twice := [each.name for each in placed[:count] if each.name in by_keyword]:
        return f"o argumento `{twice[0]}` veio duas vezes, pela posição e pelo nome"
    missing = next(each.name for each in placed[count:] if each.name not in by_keyword)
    return f"falta o argumento `{missing}`" + f", que vai sem `{missing}=`" * (missing in keywords)


def _wrong_values(parameter: Parameter, given: Any) -> Iterator[str]:
    values = given if parameter.kind is parameter.VAR_KEYWORD else {parameter.name: given}
    for name, value in values.items():
        if wanted := _wanted(parameter, value):
            from grader.engine.values import is_langchain_tool, kind_of

            kind = "uma função" if inspect.isroutine(value) else kind_of(value)
            kind = "uma ferramenta" if is_langchain_tool(value) else kind
            yield f"o argumento `{name}` deve ser {wanted.format(kind)}"


def _wanted(parameter: Parameter, value: Any) -> str:
    """By the annotation. What a parameter of any other one gets, its function looks at itself."""
    match parameter.annotation, value:
        case _, None if not parameter.default:
            pass
        case "str", _ if not isinstance(value, str):
            return "um texto, entre aspas, e veio {}"
        case "str | Path", _ if not isinstance(value, str | os.PathLike):
            return "um caminho, entre aspas, e veio {}"
        case "str | Path", _ if os.path.expanduser(value).startswith("~"):
            return "um caminho que não comece por `~`, a não ser em `~/`"
        case "bool", _ if not isinstance(value, int):
            return "`True` ou `False`, e veio {}"
        case "list[Json] | None", [*items] if not all(isinstance(each, dict) for each in items):
            return "uma lista só de dicionários, no formato da OpenAI"
        case "list[Json] | None", _ if not isinstance(value, list | tuple):
            return "uma lista de dicionários, e veio {}"
        # An exercise that is not done yet may be any other thing.
        case "Answer", str() | os.PathLike():
            return "a sua função, sem aspas, e veio {}"
        case "JsonValue", _ if not _is_json(value):
            return "feito de textos, números, listas e dicionários, como no JSON"
    return ""


def _is_json(value: object) -> bool:
    try:
        json.dumps(value)
    except (TypeError, ValueError):
        return False
    return True
