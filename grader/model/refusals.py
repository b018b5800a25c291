"""What a service's refusal means, in one sentence followed by the service's own words.

The exported programs carry this code, so it does no I/O and needs only the standard library.
"""

import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from grader.errors import CourseError
from grader.model.wire import excerpt

if TYPE_CHECKING:
    from grader.model.service import LiveService

LIGHT_MODEL = "qwen3:1.7b"
LONGEST_WAIT = 180
_UNSTATED_WAIT = 20
_EXPLAINING = ("error", "errors", "message", "detail", "msg", "raw")
_NO_SUCH_MODEL = (
    r"model.{0,120}(not found|not exist|not a valid|decommissioned|no longer available)"
    r"|(invalid|unknown|no such) model|not a valid model"
)


class LiveError(CourseError):
    pass


class RateLimited(LiveError):
    """A limit that passes by itself. `stated` is how long the service said to wait."""

    def __init__(self, message: str, stated: float | None = None) -> None:
        super().__init__(message)
        self._stated = stated

    def pause(self, waited: float) -> tuple[int, str]:
        """How long to wait now and what to say meanwhile. Past the bound, it raises itself."""
        asked = _UNSTATED_WAIT if self._stated is None else math.ceil(self._stated) + 1
        # A service that keeps asking for a second more must not be asked every second.
        seconds = max(asked, int(waited // 4))
        if waited + seconds > LONGEST_WAIT:
            raise self
        return seconds, f"O serviço pediu uma pausa (limite por minuto). Continuo em {seconds} s."


def refusal(
    service: "LiveService", status: int, body: Any, retry_after: str | None = None
) -> LiveError:
    """`body` is the reply's JSON, or its text when it is not JSON."""
    url, model = service.url, service.model
    # OpenRouter reports a failure that comes after its 200 with the true status inside.
    if status == 200 and (inner := re.search(r"'code': '?([45]\d\d)\b", str(body))):
        status = int(inner[1])
    said = explanation(body, service.key)
    quote = f" O serviço disse: “{said}”" if said else ""

    words, everything = _words(body), str(body)[:20_000]

    def mentions(pattern: str, text: str = words) -> bool:
        return bool(re.search(pattern, text, re.IGNORECASE))

    if status == 402 or mentions(r"insufficient_quota|credit balance", everything):
        text = f"A sua conta em {url} está sem crédito: ponha crédito ou use um modelo gratuito."
    elif status == 429 and mentions(r"limit: 0\b"):
        text = f"O seu plano em {url} não dá cota nenhuma para {model}: escolha outro modelo."
    elif status == 429 and mentions(r"per[ _-]?day|daily|\b[RT]PD\b", everything):
        text = f"A sua cota diária em {url} acabou: volte quando ela renovar ou troque de modelo."
    elif status == 429:
        return RateLimited(
            f"O limite de uso de {url} ainda não passou: tente mais tarde ou troque de "
            f"modelo.{quote}",
            _stated_wait(retry_after, everything),
        )
    elif status == 401 or (status in (400, 403) and mentions(r"api[ _-]?key")):
        problem = "recusou a chave" if service.key else "exige uma chave"
        text = f"O serviço em {url} {problem}: informe uma válida."
    elif status == 403:
        text = f"O serviço em {url} negou o acesso a {model}: confira o que a sua conta pode usar."
    elif mentions(r"support.{0,20}tool|tool.{0,30}not supported"):
        text = f"O modelo {model} não aceita ferramentas: escolha outro."
    elif service.is_ollama and mentions(r"more system memory|out of memory"):
        text = f"O modelo {model} não cabe na memória livre: use um menor, como {LIGHT_MODEL}."
    elif status < 500 and mentions(_NO_SUCH_MODEL):
        pull = f"baixe-o com `ollama pull {model}` ou " if service.is_ollama else ""
        text = f"O modelo {model} não existe em {url}: {pull}corrija o nome."
    elif (status < 400 or status in (404, 405, 501)) and not _names_a_cause(body, said):
        text = (
            f"{url} não responde como uma API compatível com a da OpenAI: confira o endereço, "
            "que costuma terminar em /v1."
        )
    elif 400 <= status < 500:
        text = f"O serviço em {url} recusou o pedido (erro {status})."
    else:
        code = "" if status == 200 else f" (erro {status})"
        text = f"O serviço em {url} falhou{code}: tente de novo ou troque de modelo."
    return LiveError(text + quote)


def explanation(body: Any, key: str) -> str:
    """The service's words, from however deep it put them, without the key."""
    return excerpt(_without_key(_words(body), key), 700)


def _words(body: Any) -> str:
    if isinstance(body, str):
        return "" if body.lstrip().startswith("<") else body[:20_000]
    return " | ".join(dict.fromkeys(texts_under(body, *_EXPLAINING)))[:20_000]


def texts_under(body: Any, *fields: str) -> list[str]:
    return [text for field, text in _texts("", body, 20) if field in fields and text.strip()]


def _texts(field: str, value: Any, depth: int) -> Iterator[tuple[str, str]]:
    if field in _EXPLAINING and isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        # A gateway passes on the next service's error as JSON inside a string.
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, str):
        yield field, value
    elif depth and isinstance(value, dict | list):
        parts = value.items() if isinstance(value, dict) else [(field, each) for each in value]
        for name, part in parts:
            yield from _texts(name, part, depth - 1)


def _without_key(text: str, key: str) -> str:
    """Services quote a key whole, cut short, or with its middle starred out."""
    if not key:
        return text

    def hidden(word: re.Match[str]) -> str:
        shares = any(word[0][at : at + 8] in key for at in range(len(word[0]) - 7))
        abridged = re.search(r"\*|…|\.\.\.", word[0]) and (
            key[:4] in word[0] or key[-4:] in word[0]
        )
        return "***" if shares or abridged else word[0]

    whole = rf"(?<![A-Za-z]){re.escape(key)}(?![A-Za-z])"
    return re.sub(r"[\w*.…-]+", hidden, re.sub(whole, "***", text))


def _names_a_cause(body: Any, said: str) -> bool:
    """A wrong address gets a page, or a "not found" that explains nothing."""
    generic = r"(?i)\W*(not found|method not allowed)\W*$|.*(invalid|unknown) (request )?url"
    return bool(said) and not isinstance(body, str) and not re.match(generic, said)


def _stated_wait(header: str | None, body: str) -> float | None:
    if header and re.fullmatch(r"\d{1,9}(\.\d+)?", header):
        return float(header)
    # Gemini says "retry in 37.2s" and gives a `retryDelay`; Groq says "try again in 1m2.5s".
    found = re.search(r"(?i)(?:retry in|try again in|retryDelay)\W+([\d.hms]{2,30})", body)
    parts = re.findall(r"(\d+(?:\.\d+)?)(ms|h|m|s)", found[1]) if found else []
    units = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
    return sum(float(amount) * units[unit] for amount, unit in parts) if parts else None
