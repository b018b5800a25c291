"""What the learner configured: the environment, Colab's secrets and the saved choice of model."""

import functools
import json
import os
import sys
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path

import platformdirs

from grader.errors import CourseError

APP_NAME = "curso-ferramentas"
RECORDED = "gravado"
OLLAMA = "ollama"
_FORMAT = 1


@dataclass(frozen=True)
class Choice:
    """Where replies come from: `url` is `RECORDED`, `OLLAMA` or a service's address."""

    url: str
    model: str = ""
    key: str = field(default="", repr=False)


_chosen_in_this_process: Choice | None = None


def on_colab() -> bool:
    return "google.colab" in sys.modules


def data_folder() -> Path:
    """Where progress and the choice of model are kept. It may not exist yet."""
    if folder := _variable("GRADER_PASTA") or _secret_folder():
        return Path(folder).expanduser()
    return platformdirs.user_data_path(APP_NAME, appauthor=False)


def recordings_forced() -> bool:
    return _variable("GRADER_MODELO") == RECORDED and not _variable("GRADER_URL")


def choice_is_pinned() -> bool:
    """Whether the environment decides the model, whatever is chosen in a notebook."""
    return recordings_forced() or bool(_variable("GRADER_URL"))


def current_choice() -> Choice:
    if recordings_forced():
        return Choice(RECORDED)
    if _chosen_in_this_process and not choice_is_pinned():
        return _chosen_in_this_process
    if url := _variable("GRADER_URL") or _secret("GRADER_URL"):
        return Choice(url, _setting_for(url, "GRADER_MODELO"), _setting_for(url, "GRADER_CHAVE"))
    saved = _saved_choice()
    if saved is None and _variable("GRADER_MODELO"):
        raise CourseError(
            "GRADER_MODELO está definida, mas falta GRADER_URL: defina-a com o endereço do "
            "serviço, ou com `ollama`."
        )
    return saved or Choice(RECORDED)


def choose_for_this_process(choice: Choice | None) -> None:
    global _chosen_in_this_process
    _chosen_in_this_process = choice


def choice_file() -> Path:
    return data_folder() / "modelo.json"


def save_choice(choice: Choice) -> None:
    write_whole(choice_file(), json.dumps({"format": _FORMAT, **asdict(choice)}))


def write_whole(path: Path, text: str) -> None:
    """Replace the file in one step. Only its owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
    try:
        with open(descriptor, "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)


def _saved_choice() -> Choice | None:
    path = choice_file()
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] > _FORMAT:
            raise CourseError(
                f"{path} foi salvo por uma versão mais nova do curso: atualize o curso ou "
                "escolha o modelo de novo com `escolher_modelo()`."
            )
        return Choice(*(str.strip(saved[name]) for name in ("url", "model", "key")))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, KeyError, TypeError):
        raise CourseError(
            f"Não consegui ler a escolha de modelo salva em {path}: apague o arquivo ou escolha "
            "de novo com `escolher_modelo()`."
        ) from None


def _setting_for(url: str, name: str) -> str:
    # A key kept beside another address was given for that other service.
    for source in (_variable, _secret):
        if (value := source(name)) and source("GRADER_URL") in ("", url):
            return value
    return ""


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _secret(name: str) -> str:
    if not on_colab():
        return ""
    from google.colab import userdata

    try:
        return str(userdata.get(name) or "").strip()
    except userdata.NotebookAccessError:
        raise CourseError(
            f"Este notebook não tem acesso ao segredo {name}: libere-o no ícone de chave, à "
            'esquerda, ou use as gravações com `conectar("gravado")`.'
        ) from None
    except (userdata.SecretNotFoundError, userdata.TimeoutException):
        return ""


# Each look-up is a round trip to the browser, too slow for every `verificar`.
@functools.cache
def _secret_folder() -> str:
    try:
        return _secret("GRADER_PASTA")
    except CourseError:
        return ""
