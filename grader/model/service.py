"""A live service's address and quirks, and what to tell the learner when it fails."""

import json
import re
from dataclasses import dataclass, field

import httpx

from grader.errors import CourseError
from grader.model.wire import Json, excerpt

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_OLLAMA_PORT = 11434
_CHANGE_IT = "em `escolher_modelo()` ou em"
_NO_SUCH_MODEL = (
    r"model.{0,120}(not found|not exist|not a valid|decommissioned)"
    r"|(invalid|unknown|no such) model|not a valid model"
)


class LiveError(CourseError):
    pass


@dataclass(frozen=True)
class Service:
    url: str
    model: str
    key: str = field(default="", repr=False)

    @classmethod
    def checked(cls, url: str, model: str, key: str = "") -> "Service":
        address = base_url(url)
        if not model.strip():
            raise LiveError(
                f"Falta o nome do modelo a usar em {address}: informe-o {_CHANGE_IT} GRADER_MODELO."
            )
        if not re.fullmatch(r"[!-~]*", key.strip()):
            raise LiveError(
                "A chave tem espaços ou caracteres que nenhuma chave usa: copie-a de novo."
            )
        return cls(address, model.strip(), key.strip())

    @property
    def is_local(self) -> bool:
        return httpx.URL(self.url).host in _LOOPBACK

    @property
    def is_ollama(self) -> bool:
        return httpx.URL(self.url).port == _OLLAMA_PORT

    @property
    def is_gemini(self) -> bool:
        return httpx.URL(self.url).host == "generativelanguage.googleapis.com"

    def adapted(self, request: Json) -> Json:
        """The request, with what this service needs and lesson code should not have to know."""
        if self.is_ollama:
            # Its models think by default, which takes minutes without a GPU.
            return {"reasoning_effort": "none"} | request
        if self.is_gemini:
            return request | {"messages": [_signed(message) for message in request["messages"]]}
        return request

    def unreachable(self, error: httpx.RequestError, seconds: float) -> LiveError:
        if isinstance(error, httpx.ReadTimeout | httpx.WriteTimeout):
            return LiveError(
                f"O modelo {self.model} não respondeu em {seconds:g} s: tente de novo ou escolha "
                "um modelo menor com `escolher_modelo()`."
            )
        if not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
            return self.cut_short()
        if self.is_ollama:
            remedy = "abra o Ollama (ou rode `ollama serve`)"
        elif self.is_local:
            remedy = "confira o endereço e se o servidor está ligado"
        else:
            remedy = "confira o endereço e a sua internet"
        return LiveError(
            f"Não consegui me conectar a {self.url}: {remedy}, ou volte às gravações com "
            '`conectar("gravado")`.'
        )

    def cut_short(self) -> LiveError:
        return LiveError(f"A conexão com {self.url} caiu no meio da resposta: tente de novo.")

    def refusal(self, status: int, body: str) -> LiveError:
        said = _error_message(body)
        # Services quote the key they refuse, whole or in part, so their words are left out.
        if status == 401 or (status in (400, 403) and re.search(r"(?i)api[ _-]?key", said)):
            problem = "recusou a chave" if self.key else "exige uma chave"
            return LiveError(
                f"O serviço em {self.url} {problem}: informe uma válida {_CHANGE_IT} GRADER_CHAVE."
            )
        if status == 403:
            return LiveError(
                f"O serviço em {self.url} negou o acesso a {self.model}: confira a chave e se a "
                "sua conta pode usar esse modelo."
            )
        if status in (402, 429):
            return LiveError(
                f"Você atingiu o limite de uso de {self.url}: espere um minuto e tente de novo, "
                "ou confira a cota da sua conta."
            )
        if re.search(r"support.{0,20}tool|tool.{0,30}not supported", said, re.IGNORECASE):
            return LiveError(
                f"O modelo {self.model} não aceita ferramentas: escolha outro {_CHANGE_IT} "
                "GRADER_MODELO."
            )
        if status < 500 and re.search(_NO_SUCH_MODEL, said, re.IGNORECASE):
            pull = f"baixe-o com `ollama pull {self.model}` ou " if self.is_ollama else ""
            return LiveError(
                f"O modelo {self.model} não existe em {self.url}: {pull}corrija o nome "
                f"{_CHANGE_IT} GRADER_MODELO."
            )
        if status in (404, 405, 501) or 300 <= status < 400 or (status == 200 and not said):
            return LiveError(
                f"{self.url} não responde como uma API compatível com a da OpenAI: confira o "
                "endereço, que costuma terminar em /v1."
            )
        quoted = excerpt(said.replace(self.key, "***") if self.key else said, 300)
        detail = ": ".join(filter(None, [f"erro {status}" if status != 200 else "", quoted]))
        if 400 <= status < 500:
            return LiveError(
                f"{self.url} recusou o pedido ({detail}): corrija-o ou troque de modelo."
            )
        return LiveError(
            f"O serviço em {self.url} falhou ({detail}): tente de novo ou troque de modelo."
        )


def _signed(message: Json) -> Json:
    # Gemini 3 refuses a past call without its signature, which ChatOpenAI drops. This value is
    # Google's documented stand-in.
    stand_in = {"google": {"thought_signature": "skip_thought_signature_validator"}}
    calls = [{"extra_content": stand_in} | call for call in message.get("tool_calls") or []]
    return message | {"tool_calls": calls} if calls else message


def _error_message(body: str) -> str:
    try:
        found = json.loads(body)
    except ValueError:
        return ""
    # Gemini wraps its error in a list.
    if isinstance(found, list) and found:
        found = found[0]
    while isinstance(found, dict):
        found = found.get("error") or found.get("message") or found.get("detail")
    return str(found or "")


def base_url(text: str) -> str:
    # The text is never quoted back: it may be a key pasted into the wrong field.
    malformed = LiveError(
        "O endereço do modelo deve ser como https://servico.com/v1 ou http://localhost:11434/v1, "
        f"sem senha nem chave dentro: corrija-o {_CHANGE_IT} GRADER_URL."
    )
    text = text.strip()
    if text.startswith(("localhost", "127.0.0.1")):
        text = f"http://{text}"
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL:
        raise malformed from None
    if url.scheme not in ("http", "https") or not url.host or url.userinfo or url.query:
        raise malformed
    if url.port and url.port > 65535:
        raise malformed
    path = url.path.rstrip("/").removesuffix("/chat/completions")
    return str(url.copy_with(path=path or "/v1", fragment=None))
