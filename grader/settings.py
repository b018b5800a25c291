"""What the learner configured: the environment, Colab's secrets and the saved choice of model."""

import errno
import functools
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import platformdirs

from grader.errors import CourseError

APP_NAME = "curso-ferramentas"
RECORDED = "gravado"
OLLAMA = "ollama"
CHOICE_FILE = "modelo.json"
OPEN_THE_FORM = "`from grader import escolher_modelo; escolher_modelo()`"
BACK_TO_RECORDINGS = '`from grader import conectar; llm = conectar("gravado")`'
_DRIVE_ROOTS = ("MyDrive", "My Drive", "Shareddrives", "Shared drives")
_FORMAT = 1


@dataclass(frozen=True)
class Choice:
    """Where replies come from: `url` is `RECORDED`, `OLLAMA` or a service's address."""

    url: str
    model: str = ""
    key: str = field(default="", repr=False)


_chosen_in_this_process: Choice | None = None
_file_when_chosen: object = None
_times_chosen = 0


def running_shell() -> Any:
    """The notebook's IPython, or None in a script, which need not import it."""
    return getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()


def on_colab() -> bool:
    return "google.colab" in sys.modules


def data_folder() -> Path:
    """Where progress and the choice of model are kept. It may not exist yet."""
    if folder := variable("GRADER_PASTA") or _secret_folder():
        return Path(folder).expanduser()
    return platformdirs.user_data_path(APP_NAME, appauthor=False)


def recordings_forced() -> bool:
    return variable("GRADER_MODELO") == RECORDED and not variable("GRADER_URL")


def choice_in_environment() -> Choice | None:
    return _choice_at(url) if (url := variable("GRADER_URL")) else None


def choices() -> Iterator[Choice]:
    """Every choice that stands, from the one that counts most. Each is read only if asked for."""
    if recordings_forced():
        yield Choice(RECORDED)
        return
    for source in (_choice_in_this_process, choice_in_environment, _choice_in_secrets):
        if choice := source():
            yield choice
    if saved := read_choice(choice_file()):
        yield saved


def current_choice() -> Choice:
    choice = next(choices(), None)
    if choice is None and variable("GRADER_MODELO"):
        raise CourseError(
            "GRADER_MODELO está definida, mas falta GRADER_URL: defina-a com o endereço do "
            "serviço, ou com `ollama`."
        )
    return choice or Choice(RECORDED)


def caveat() -> str:
    """Why the recordings may be in force against the learner's wish."""
    if recordings_forced() or _choice_in_this_process() or _secret("GRADER_URL") is not None:
        return ""
    return (
        "\nAtenção: o Colab não respondeu quando pedi o segredo GRADER_URL. Se você o criou, rode "
        f"esta célula de novo com a aba à vista, ou use {OPEN_THE_FORM}."
    )


def choose_for_this_process(choice: Choice | None) -> None:
    global _chosen_in_this_process, _file_when_chosen, _times_chosen
    _chosen_in_this_process, _file_when_chosen = choice, _file_version()
    _times_chosen += 1


def revision() -> object:
    """Differs after any choice, made in this process or in another."""
    return _times_chosen, _file_version()


def _file_version() -> object:
    path = choice_file()
    try:
        status = path.stat()
    except OSError:
        return path
    return path, status.st_ino, status.st_mtime_ns


def _choice_in_this_process() -> Choice | None:
    # A choice saved later, from any lesson, replaces it, and so erases its key.
    if _chosen_in_this_process and _file_when_chosen == _file_version():
        return _chosen_in_this_process
    return None


def choice_file() -> Path:
    return data_folder() / CHOICE_FILE


def save_choice(choice: Choice) -> None:
    write_whole(choice_file(), json.dumps({"format": _FORMAT, **asdict(choice)}))


def drive_root(path: Path) -> Path | None:
    """On Colab, the top of the Google Drive that holds the path, be it mounted or not."""
    roots = (each for each in [path, *path.parents] if each.name in _DRIVE_ROOTS)
    return next(roots, None) if on_colab() else None


def in_a_closed_drive(path: Path) -> bool:
    """A write there would go to the machine's disk, and Colab mounts only on an empty folder."""
    root = drive_root(path)
    return root is not None and not root.is_dir()


def make_folder(folder: Path) -> None:
    if in_a_closed_drive(folder):
        raise FileNotFoundError(errno.ENOENT, "o Google Drive não está aberto", str(folder))
    folder.mkdir(parents=True, exist_ok=True)


def write_whole(path: Path, text: str) -> None:
    """Replace the file in one step. Only its owner can read it."""
    make_folder(path.parent)
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
    try:
        with open(descriptor, "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)


def read_choice(path: Path) -> Choice | None:
    remedy = f"escolha o modelo de novo, rodando numa célula {OPEN_THE_FORM}."
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] > _FORMAT:
            raise CourseError(
                f"{path} foi salvo por uma versão mais nova do curso: atualize o curso ou {remedy}"
            )
        return Choice(*(str.strip(saved[name]) for name in ("url", "model", "key")))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, KeyError, TypeError):
        raise CourseError(
            f"Não consegui ler a escolha de modelo salva em {path}: apague o arquivo ou {remedy}"
        ) from None


def variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def forget_secrets() -> None:
    _secret.cache_clear()


def _choice_in_secrets() -> Choice | None:
    return _choice_at(url) if (url := _secret("GRADER_URL")) else None


def _choice_at(url: str) -> Choice:
    return Choice(url, _setting_for(url, "GRADER_MODELO"), _setting_for(url, "GRADER_CHAVE"))


def _setting_for(url: str, name: str) -> str:
    # A key kept beside another address was given for that other service.
    for source in (variable, _secret):
        if source("GRADER_URL") not in ("", url):
            continue
        if (value := source(name)) is None:
            raise CourseError(
                f"O Colab não respondeu quando pedi o segredo {name}: rode a célula de "
                f"`conectar` de novo com a aba à vista, ou use {OPEN_THE_FORM}."
            )
        if value:
            return value
    return ""


# Each look-up is a round trip to the browser, too slow for every request.
@functools.cache
def _secret(name: str) -> str | None:
    """None when Colab does not answer, as in a tab left in the background, or in VS Code."""
    if not on_colab():
        return ""
    from google.colab import userdata

    try:
        return str(userdata.get(name) or "").strip()
    except userdata.NotebookAccessError:
        raise CourseError(
            f"Este notebook não tem acesso ao segredo {name}: libere-o no ícone de chave, à "
            f"esquerda, ou use as gravações com {BACK_TO_RECORDINGS}."
        ) from None
    except userdata.SecretNotFoundError:
        return ""
    except userdata.TimeoutException:
        return None


# Asked once, so that a lesson's progress stays in one folder.
@functools.cache
def _secret_folder() -> str:
    try:
        return _secret("GRADER_PASTA") or ""
    except CourseError:
        return ""
