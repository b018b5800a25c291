"""A live service: its address, its quirks and the shape of its replies.

The exported programs carry this code, so it does no I/O and needs only the standard library.
"""

import json
import re
import secrets
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from grader.model.refusals import LiveError, explanation, refusal, texts_under
from grader.model.wire import Json, assistant
from grader.settings import OLLAMA, Choice

OLLAMA_ADDRESS = "http://127.0.0.1:11434"
DEFAULT_MODEL = "gemma4:e2b"
# A local model may first have to load, on a computer with no GPU.
LOCAL_SECONDS = 300
HOSTED_SECONDS = 120
_GEMINI_HOST = "generativelanguage.googleapis.com"


@dataclass(frozen=True)
class LiveService:
    url: str
    model: str
    key: str = field(default="", repr=False)

    @property
    def is_local(self) -> bool:
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")

    @property
    def is_ollama(self) -> bool:
        return urlsplit(self.url).port == urlsplit(OLLAMA_ADDRESS).port

    @property
    def seconds(self) -> float:
        return LOCAL_SECONDS if self.is_local else HOSTED_SECONDS

    @property
    def headers(self) -> dict[str, str]:
        # Groq refuses urllib's own User-Agent.
        always = {"content-type": "application/json", "user-agent": "curso-ferramentas-llm"}
        return always | ({"authorization": f"Bearer {self.key}"} if self.key else {})

    def encoded(self, request: Json) -> bytes:
        """The request, with what this service needs and lesson code should not have to know."""
        request = request | {"model": self.model}
        if self.is_ollama:
            # Its models think by default, which takes minutes without a GPU.
            request.setdefault("reasoning_effort", "none")
            # It ignores the name under which ChatOpenAI sends this limit.
            if limit := request.pop("max_completion_tokens", None):
                request["max_tokens"] = limit
        if urlsplit(self.url).hostname == _GEMINI_HOST:
            request["messages"] = [_signed(message) for message in request["messages"]]
        return json.dumps(request).encode()

    def reply(self, status: int, text: str, retry_after: str | None = None) -> tuple[Json, str]:
        """A well-formed completion, and what to tell the learner about it, if anything."""
        try:
            body = json.loads(text)
        except (ValueError, RecursionError):
            body = text
        if status == 200 and isinstance(body, dict) and "choices" in body and not body.get("error"):
            return self._well_formed(body), ""
        # Groq withholds a call that breaks the schema. Other services pass it on, and so do we.
        if written := texts_under(body, "failed_generation"):
            remark = (
                f"O serviço barrou a resposta do modelo (“{explanation(body, self.key)}”). "
                "Sigo com ela, do jeito que ele a escreveu."
            )
            return self._well_formed({"choices": [{"message": _withheld(written[0])}]}), remark
        raise refusal(self, status, body, retry_after)

    def _well_formed(self, body: Json) -> Json:
        try:
            choices = [
                choice | {"message": _message(choice["message"])} for choice in body["choices"]
            ]
            failed = choices[0].get("error")
        except (LookupError, TypeError, AttributeError):
            raise self.malformed() from None
        if failed:
            raise refusal(self, 200, {"error": failed})
        usage = body.get("usage") if isinstance(body.get("usage"), dict) else None
        model = str(body.get("model") or self.model)
        return body | {"model": model, "choices": choices, "usage": usage}

    def malformed(self) -> LiveError:
        return LiveError(
            f"{self.url} respondeu, mas a mensagem veio fora do formato da API da OpenAI: tente "
            "de novo ou troque de modelo."
        )

    def unreachable(self) -> LiveError:
        if self.is_ollama:
            remedy = "abra o Ollama (ou rode `ollama serve` em um terminal)"
        elif self.is_local:
            remedy = "confira o endereço e se o servidor está ligado"
        else:
            remedy = "confira o endereço e a sua internet"
        return LiveError(f"Não consegui me conectar a {self.url}: {remedy}.")

    def too_slow(self, seconds: float) -> LiveError:
        return LiveError(
            f"O modelo {self.model} não respondeu em {seconds:g} s: tente de novo ou escolha um "
            "modelo menor."
        )

    def cut_short(self) -> LiveError:
        return LiveError(f"A conexão com {self.url} caiu no meio da resposta: tente de novo.")


def service_for(choice: Choice) -> LiveService:
    model, key = choice.model.strip(), choice.key.strip()
    if re.match(r"(sk-|gsk_|AIza)[\w-]{16}", model):
        raise LiveError("No lugar do nome do modelo há o que parece ser uma chave: corrija-o.")
    if choice.url == OLLAMA:
        return LiveService(f"{OLLAMA_ADDRESS}/v1", model or DEFAULT_MODEL)
    address = base_url(choice.url)
    if not model:
        raise LiveError(f"Falta o nome do modelo a usar em {address}: copie-o do site do serviço.")
    if not re.fullmatch(r"[!-~]*", key):
        raise LiveError("A chave tem espaços ou caracteres que nenhuma chave usa: copie-a de novo.")
    return LiveService(address, model, key)


def base_url(text: str) -> str:
    text = text.strip()
    if text.startswith(("localhost", "127.0.0.1")):
        text = f"http://{text}"
    host = r"(?:[\w-]{1,63}\.)*[\w-]{1,63}|\[[\da-f:]+\]"
    found = re.fullmatch(rf"(?ai)(https?://(?:{host})(?::(\d{{1,5}}))?)(/[\w./~%@:+-]*)?", text)
    if not found or int(found[2] or 0) > 65535:
        # The text is never quoted back: it may be a key pasted into the wrong field.
        raise LiveError(
            "O endereço do modelo deve ser como https://servico.com/v1 ou "
            "http://localhost:11434/v1, sem senha nem chave dentro."
        )
    path = (found[3] or "").rstrip("/").removesuffix("/chat/completions")
    # Tutorials give Ollama's own endpoint, whose format the lessons do not speak.
    return found[1].lower() + ("/v1" if path in ("", "/api/chat") else path)


def _signed(message: Json) -> Json:
    # Gemini 3 refuses a past call without its signature, which ChatOpenAI drops. This value is
    # Google's documented stand-in.
    stand_in = {"google": {"thought_signature": "skip_thought_signature_validator"}}
    calls = [{"extra_content": stand_in} | call for call in message.get("tool_calls") or []]
    return message | {"tool_calls": calls} if calls else message


def _message(given: Any) -> Json:
    """Raises what a value of the wrong shape raises."""
    if not given.keys() & {"role", "content", "tool_calls"}:
        raise TypeError
    content = given.get("content")
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    if not isinstance(content, str | None):
        raise TypeError
    calls = [_call(call) for call in given.get("tool_calls") or []]
    others = {name: value for name, value in given.items() if name != "tool_calls"}
    return others | assistant(content or "", calls)


def _call(given: Any) -> Json:
    name, arguments = given["function"]["name"], given["function"].get("arguments") or {}
    if not isinstance(name, str):
        raise TypeError
    text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    identity = {"id": str(given.get("id") or f"call_{secrets.token_hex(4)}"), "type": "function"}
    return {**given, **identity, "function": {"name": name, "arguments": text}}


def _withheld(written: str) -> Json:
    try:
        return assistant("", [_call({"function": json.loads(written)})])
    except (ValueError, LookupError, TypeError):
        return assistant(written, [])
