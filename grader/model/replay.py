"""The recorded model: a real reply to this very question, or no reply at all."""

from collections.abc import Iterator

from grader.errors import CourseError
from grader.model import archive, origin
from grader.model.archive import Recording
from grader.model.matching import fingerprint, offered_tools, opening, text_of
from grader.model.variables import tool_list
from grader.model.wire import Completion, Json, assistant, excerpt
from grader.settings import OPEN_THE_FORM

_GO_LIVE = f"ligue um modelo ao vivo com {OPEN_THE_FORM}"


class NotRecorded(CourseError):
    pass


# A lesson's tools may be out of the learner's reach, inside an agent or a kit.
_FILL_IN = [
    'Da aula 02 em diante, ela vem montada na seção "Na bancada".',
    "Para montar outra, ponha as suas ferramentas entre os colchetes.",
]


def replay(request: Json, exact: bool) -> Completion:
    if found := _closest(request, exact):
        return found.answer(found.fingerprint.tools == fingerprint(request).tools)
    if _continues_a_recording(request, exact) and _accepts_plain_text(request):
        return notice(request)
    if exact and _closest(request, exact=False):
        raise NotRecorded(
            "Esta pergunta foi gravada com outras descrições, e aqui a descrição é o que está em "
            f"teste: volte às originais, ou {_GO_LIVE} e crie o `llm` com "
            "`from grader import conectar; llm = conectar(exato=True)`."
        )
    # An agent ignores a key that it does not know, and calls the model with no question.
    if all(message["role"] == "system" for message in request["messages"]):
        raise NotRecorded(
            "A conversa chegou ao modelo sem nenhuma pergunta. Num agente, confira a chave, que é "
            'em inglês e no plural: `agente.invoke({"messages": pergunta})`.'
        )
    raise NotRecorded(_ways_out(request))


def _ways_out(request: Json) -> str:
    """In short lines, because JupyterLab breaks an error's long ones in the middle of a word."""
    tools = tool_list([str(tool.get("name")) for tool in offered_tools(request)])
    fill_in = [] if tools else _FILL_IN
    lines = [
        "Não há resposta gravada para esta pergunta com estas ferramentas.",
        "As gravações só conhecem o texto da aula. Volte a ele, ou escolha uma saída.",
        "",
        "Sem modelo nenhum: pergunte na bancada, onde você faz o papel dele.",
        *fill_in,
        f"    from grader import bancada; bancada({tools or '[]'})",
        "",
        "Com um modelo de verdade: ligue um ao vivo e rode esta célula de novo.",
        f"    {OPEN_THE_FORM.strip('`')}",
    ]
    return "\n".join(lines)


def notice(request: Json) -> Completion:
    """What the course says, in its own name, where the model's closing reply would come."""
    messages = request["messages"]
    results = "; ".join(
        excerpt(text_of(message))
        for message in messages[last_reply_position(messages) :]
        if message["role"] == "tool"
    )
    text = (
        f"[Aviso do curso, não do modelo] O modelo receberia este resultado: {results}\n"
        f"Não há resposta gravada para esse resultado. Para ver a resposta final, {_GO_LIVE}."
    )
    return Completion(origin.NOTICE, assistant(text, []))


def last_reply_position(messages: list[Json]) -> int:
    return max((i for i, m in enumerate(messages) if m["role"] == "assistant"), default=0)


def _closest(request: Json, exact: bool) -> Recording | None:
    wanted = fingerprint(request)
    candidates = [
        recording
        for recording in _with_same_opening(request)
        if recording.fingerprint.question == wanted.question
        and (not exact or recording.fingerprint == wanted)
    ]
    return max(candidates, key=lambda r: len(r.fingerprint.tools & wanted.tools), default=None)


def _continues_a_recording(request: Json, exact: bool) -> bool:
    messages = request["messages"]
    if not messages or messages[-1]["role"] != "tool":
        return False
    earlier = request | {"messages": messages[: last_reply_position(messages)]}
    # A hand-written cycle often sends the results to the model with no tools bound.
    return _closest(earlier, exact) is not None or (
        not request.get("tools") and _asked_with_any_tools(earlier)
    )


def _asked_with_any_tools(request: Json) -> bool:
    wanted = fingerprint(request)
    return any(
        fingerprint(recording.request | {"tools": []}) == wanted
        for recording in _with_same_opening(request)
    )


def _with_same_opening(request: Json) -> Iterator[Recording]:
    wanted = opening(request)
    for path in archive.lesson_files():
        yield from (r for r in archive.read(path) if r.opening == wanted)


def _accepts_plain_text(request: Json) -> bool:
    return not request.get("response_format") and request.get("tool_choice") != "required"
