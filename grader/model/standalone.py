"""How the exported programs reach a model: the course's settings and wording, over urllib."""

import http.client
import os
import sys
import time
import urllib.error
import urllib.request
from dataclasses import replace
from pathlib import Path

from grader.errors import CourseError
from grader.model.refusals import LiveError, RateLimited
from grader.model.service import DEFAULT_MODEL, LiveService, base_url, service_for
from grader.model.wire import Json
from grader.settings import CHOICE_FILE, OLLAMA, RECORDED, Choice, read_choice, variable

WHERE_TO_CHANGE = "Para mudar de modelo, defina GRADER_URL, GRADER_MODELO e GRADER_CHAVE."


def configured_service(course_folder: str) -> LiveService:
    """The environment's model, else the one chosen in the course's form, else Ollama's."""
    url, model = variable("GRADER_URL"), variable("GRADER_MODELO")
    if (url or model) == RECORDED:
        raise CourseError("Este programa não leva as gravações: ele precisa de um modelo ao vivo.")
    if url:
        # The course's own server, on this computer, takes any name.
        if url != OLLAMA and LiveService(base_url(url), model).is_local:
            model = model or DEFAULT_MODEL
        return service_for(Choice(url, model, variable("GRADER_CHAVE")))
    folder = os.path.expanduser(variable("GRADER_PASTA") or course_folder)
    saved = read_choice(Path(folder, CHOICE_FILE))
    if saved is None or saved.url == RECORDED:
        return service_for(Choice(OLLAMA, model))
    service = service_for(replace(saved, model=model or saved.model))
    print(f"Modelo escolhido no curso: {service.model}, em {service.url}.", file=sys.stderr)
    return service


def ask_service(service: LiveService, request: Json) -> Json:
    """The service's completion, after waiting out a per-minute limit."""
    waited = 0
    while True:
        try:
            completion, remark = service.reply(*_post(service, request))
        except RateLimited as limit:
            seconds, notice = limit.pause(waited)
            print(f"{notice} Para desistir, Ctrl+C.", file=sys.stderr)
            time.sleep(seconds)
            waited += seconds
        else:
            if remark:
                print(remark, file=sys.stderr)
            return completion


def printable(text: str) -> str:
    """Without control characters, with which a model could disguise what is on the screen."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def _post(service: LiveService, request: Json) -> tuple[int, str, str | None]:
    # With these handlers alone, no redirection takes the key to another address. A school's
    # proxy cannot reach this computer's own ports.
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.ProxyHandler({} if service.is_local else None))
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler())
    url = f"{service.url}/chat/completions"
    outgoing = urllib.request.Request(url, service.encoded(request), service.headers)
    failure: LiveError
    try:
        with opener.open(outgoing, timeout=service.seconds) as response:
            text = response.read().decode("utf-8", "replace")
            return response.status, text, response.headers["retry-after"]
    except urllib.error.URLError:
        failure = service.unreachable()
    except TimeoutError:
        failure = service.too_slow(service.seconds)
    except (OSError, http.client.HTTPException):
        failure = service.cut_short()
    raise failure
