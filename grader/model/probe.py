"""Small real requests that show whether a live model will do for the lessons."""

from grader.model.service import LiveError
from grader.model.transport import Model
from grader.model.wire import Json

_TOOL: Json = {
    "name": "get_word_length",
    "description": "Conta quantas letras tem uma palavra.",
    "parameters": {
        "type": "object",
        "properties": {"word": {"type": "string"}},
        "required": ["word"],
    },
}


def check_connection(model: Model) -> None:
    model.post({"messages": [{"role": "user", "content": "Responda apenas: ok"}]})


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
            "`escolher_modelo()`, um que saiba usar ferramentas."
        )
