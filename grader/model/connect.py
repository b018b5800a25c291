"""Which model is in force."""

import functools
import os
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import httpx

from grader import settings
from grader.errors import CourseError
from grader.model import waiting
from grader.model.live import live
from grader.model.ollama import prepare
from grader.model.refusals import LiveError
from grader.model.replay import replay
from grader.model.service import LiveService, base_url, service_for
from grader.model.transport import Model, OfflineTransport, Transport, errors_unwrapped
from grader.settings import OLLAMA, OPEN_THE_FORM, RECORDED, Choice

if TYPE_CHECKING:
    from langchain_openai import ChatOpenAI

RECORDING_URL = "http://127.0.0.1:11434/v1"
RECORDING_MODEL = "smollm3"
_RECORDING_SECONDS = 1800
CHANGE_IT = f"Para trocar de modelo ou de chave, rode numa célula {OPEN_THE_FORM}."
_WAY_OUT = f"{CHANGE_IT} Para seguir com as gravações, {settings.BACK_TO_RECORDINGS}."


def connect(source: str | None = None, name: str = "", exact: bool = False) -> Model:
    """The model in force, announced in one line. It follows the learner's later choices.

    A `source` gives that model for good, and puts it in force in this process.
    """
    if source not in (None, RECORDED, OLLAMA) or (name and source != OLLAMA):
        raise CourseError(
            'A origem é `"gravado"`, `"ollama"` ou nenhuma, e só o Ollama leva um modelo. '
            f"Para outro serviço, rode {OPEN_THE_FORM}."
        )
    if _is_recording():
        return _recording_model()
    if source is None:
        settings.forget_secrets()
        following = _Following(exact)
        return replace(following.model(), transport=following)
    if source == OLLAMA and settings.recordings_forced():
        return _announced(Choice(RECORDED), exact, " (GRADER_MODELO=gravado dispensa o Ollama.)")
    model = _announced(Choice(source, name), exact)
    # Lesson 03 measures the exact recordings, and goes on to a lab that needs the live model.
    if not (source == RECORDED and exact):
        settings.choose_for_this_process(Choice(source, name))
    return model


def is_live() -> bool:
    """Whether a live model is in force. It prints nothing and reaches no service."""
    return not _is_recording() and settings.current_choice().url != RECORDED


def live_model() -> "ChatOpenAI | None":
    """The learner's live model, unannounced; None while the recordings are in force."""
    return _live(settings.current_choice(), CHANGE_IT).llm() if is_live() else None


def ready_service(choice: Choice) -> LiveService:
    """As `service_for`, after getting Ollama and its model ready if they are the choice."""
    service = service_for(choice)
    if choice.url == OLLAMA:
        prepare(service.model)
    return service


def key_for(address: str) -> str:
    """The key that is kept for this address right now, if any."""
    with suppress(CourseError):
        for choice in settings.choices():
            if (
                choice.key
                and choice.url not in (OLLAMA, RECORDED)
                and base_url(choice.url) == address
            ):
                return choice.key
    return ""


class _Following(Transport):
    """Sends each request to whatever is in force then, and says so when that has changed."""

    def __init__(self, exact: bool) -> None:
        self._exact = exact
        self._last: tuple[Choice, Model] | None = None

    def model(self) -> Model:
        choice = settings.current_choice()
        if not self._last or self._last[0] != _without_key(choice):
            caveat = settings.caveat() if choice.url == RECORDED else ""
            self._last = _without_key(choice), _announced(choice, self._exact, caveat)
        return self._last[1]

    def _transport(self) -> Transport:
        with errors_unwrapped():
            return self.model().transport

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        return self._transport().handle_request(request)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        return await self._transport().handle_async_request(request)


def _without_key(choice: Choice) -> Choice:
    """Only whether there is one counts, since the key itself is looked up for each request."""
    return Choice(choice.url, choice.model, "?" if choice.key else "")


def _announced(choice: Choice, exact: bool, caveat: str = "") -> Model:
    if choice.url == RECORDED:
        print(f"Modelo em uso: respostas gravadas de um modelo real.{caveat}")
        return Model(RECORDED, OfflineTransport(functools.partial(replay, exact=exact)))
    model = _live(choice, _WAY_OUT, resumes=True)
    print(f"Modelo em uso: {model.name}, ao vivo, em {model.url}.")
    return model


def _live(choice: Choice, way_out: str, resumes: bool = False) -> Model:
    """It holds no key, but looks for it before each request: one that is erased is gone."""
    try:
        service = ready_service(choice)
    except LiveError as error:
        raise LiveError(f"{error}\n{way_out}") from None
    address = service.url

    def key() -> str:
        if not (found := key_for(address)):
            raise LiveError(f"A chave de {address} foi apagada, e não enviei mais nada.")
        return found

    waiting.heed_the_stop_button()
    look_up = key if service.key else None
    return live(replace(service, key=""), key=look_up, way_out=way_out, resumes=resumes)


def _is_recording() -> bool:
    return bool(os.environ.get("GRADER_GRAVAR"))


def _recording_model() -> Model:
    from grader.model.recorder import Recorder, Take

    service = LiveService(RECORDING_URL, RECORDING_MODEL)
    if choice := settings.choice_in_environment():
        service = service_for(choice)
    recorder = Recorder(live(service, seconds=_RECORDING_SECONDS), Take.from_environment())
    print(f"Modo de gravação: o que não estiver gravado vai a {service.model}, em {service.url}.")
    return Model(RECORDED, OfflineTransport(recorder.answer, recorder.answer_async))
