"""Small requests that show whether a model will do for the lessons."""

from grader.errors import CourseError
from grader.model import archive
from grader.model.refusals import LiveError
from grader.model.replay import replay
from grader.model.transport import Model
from grader.model.wire import Json
from grader.settings import OPEN_THE_FORM

_TOOL: Json = {
    "name": "get_word_length",
    "description": "Conta quantas letras tem uma palavra.",
    "parameters": {
        "type": "object",
        "properties": {"word": {"type": "string"}},
        "required": ["word"],
    },
}
GREETING: Json = {"messages": [{"role": "user", "content": "Responda apenas: ok"}]}


def check_tool_call(model: Model) -> None:
    question = "Quantas letras tem a palavra abacaxi?"
    request = {
        "messages": [{"role": "user", "content": question}],
        "tools": [{"type": "function", "function": _TOOL}],
        "temperature": 0,
    }
    calls = model.post(request).json()["choices"][0]["message"].get("tool_calls") or []
    if not any(call["function"]["name"] == _TOOL["name"] for call in calls):
        raise LiveError(
            f"O modelo {model.name} respondeu sem pedir a ferramenta oferecida: escolha, com "
            f"{OPEN_THE_FORM}, um que saiba usar ferramentas."
        )


def check_recorded_call() -> None:
    recordings = (r for path in archive.lesson_files() for r in archive.read(path))
    asking = next((r for r in recordings if r.message.get("tool_calls")), None)
    if not asking or not replay(asking.request, exact=True).message.get("tool_calls"):
        raise CourseError(f"Faltam as gravações em {archive.FOLDER}: instale o curso de novo.")
