"""Which model is in force."""

import functools
import os
from typing import TYPE_CHECKING

from grader import settings
from grader.errors import CourseError
from grader.model.live import live
from grader.model.ollama import ollama_service, prepare
from grader.model.replay import replay
from grader.model.service import Service
from grader.model.transport import Model, OfflineTransport
from grader.settings import OLLAMA, RECORDED, Choice

if TYPE_CHECKING:
    from langchain_openai import ChatOpenAI

RECORDING_URL = "http://127.0.0.1:11434/v1"
RECORDING_MODEL = "smollm3"
_RECORDING_SECONDS = 1800
_RECORDED_LINE = "Modelo em uso: respostas gravadas de um modelo real."


def connect(source: str | None = None, name: str = "", exact: bool = False) -> Model:
    """The model in force, or the one that `source` asks for, announced in one line."""
    model, line = _in_force(source, name, exact)
    print(line)
    return model


def is_live() -> bool:
    """Whether a live model is in force. It prints nothing and reaches no service."""
    return not _is_recording() and settings.current_choice().url != RECORDED


def live_model() -> "ChatOpenAI | None":
    """The learner's live model, unannounced; None while the recordings are in force."""
    return live(ready_service(settings.current_choice())).llm() if is_live() else None


def service_for(choice: Choice) -> Service:
    if choice.url == OLLAMA:
        return ollama_service(choice.model)
    return Service.checked(choice.url, choice.model, choice.key)


def ready_service(choice: Choice) -> Service:
    """As `service_for`, after getting Ollama and its model ready if they are the choice."""
    service = service_for(choice)
    if choice.url == OLLAMA:
        prepare(service.model)
    return service


def _in_force(source: str | None, name: str, exact: bool) -> tuple[Model, str]:
    if source not in (None, RECORDED, OLLAMA) or (name and source != OLLAMA):
        raise CourseError(
            'Use `conectar()`, `conectar("gravado")` ou `conectar("ollama")`; para outro serviço, '
            "rode `escolher_modelo()`."
        )
    if _is_recording():
        return _recording_model(), _RECORDED_LINE
    choice = Choice(source, name) if source else settings.current_choice()
    if choice.url == RECORDED or settings.recordings_forced():
        why = " (GRADER_MODELO=gravado dispensa o Ollama.)" if source == OLLAMA else ""
        transport = OfflineTransport(functools.partial(replay, exact=exact))
        return Model(RECORDED, transport), _RECORDED_LINE + why
    service = ready_service(choice)
    if source == OLLAMA:
        settings.choose_for_this_process(choice)
    return live(service), f"Modelo em uso: {service.model}, ao vivo, em {service.url}."


def _is_recording() -> bool:
    return bool(os.environ.get("GRADER_GRAVAR"))


def _recording_model() -> Model:
    from grader.model.recorder import Recorder, Take

    if os.environ.get("GRADER_URL"):
        service = service_for(settings.current_choice())
    else:
        service = Service(RECORDING_URL, RECORDING_MODEL)
    recorder = Recorder(live(service, _RECORDING_SECONDS), Take.from_environment())
    return Model(RECORDED, OfflineTransport(recorder.answer, recorder.answer_async))
