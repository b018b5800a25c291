"""What works on this computer, and the remedy for what does not."""

import importlib
import platform
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from packaging.requirements import Requirement

from grader import settings
from grader.course import COURSE
from grader.course.obstacles import uninstalled
from grader.errors import CourseError
from grader.notebooks import extras

if TYPE_CHECKING:
    from grader.model.transport import Model

# Each major version of ipywidgets renders only with its own JupyterLab extension.
_EXTENSION_FOR_IPYWIDGETS = {"7": "jupyterlab_widgets>=1.1,<2", "8": "jupyterlab_widgets>=3,<4"}


@dataclass(frozen=True)
class Diagnostic:
    subject: str
    passed: bool
    detail: str

    def __str__(self) -> str:
        return f"{'✓' if self.passed else '✗'} {self.subject}: {self.detail}"


def diagnose() -> Iterator[Diagnostic]:
    """Yields each finding as it is made, since a live model may take minutes."""
    yield (versions := _examine("Versões", _versions))
    yield _examine("Bibliotecas de cada aula", _lesson_libraries)
    yield _examine("Widgets", _widgets)
    yield _examine("Pasta do progresso", _data_folder)
    if versions.passed:
        yield (connection := _examine("Modelo", _connection))
        if connection.passed:
            yield _examine("Chamada de ferramenta", _tool_call)


def _examine(subject: str, check: Callable[[], str]) -> Diagnostic:
    try:
        return Diagnostic(subject, True, check())
    except CourseError as error:
        return Diagnostic(subject, False, str(error))


def _demand(requirements: Iterable[Requirement]) -> None:
    if unmet := extras.unmet(requirements):
        names = (Requirement(each).name for each in unmet)
        found = ", ".join(f"{n} ({extras.installed_version(n) or 'ausente'})" for n in names)
        raise CourseError(
            f"O curso precisa de outra versão de {found}: rode "
            f"`python -m pip install {extras.pip_arguments(unmet)}` e reinicie o Jupyter."
        )


def _versions() -> str:
    _demand(extras.declared())
    for module in ("langchain_openai", "langchain.agents"):
        try:
            importlib.import_module(module)
        except Exception as error:
            raise CourseError(
                f"`import {module}` falhou ({error}): instale o curso em um ambiente virtual novo."
            ) from None
    libraries = [
        f"{name} {extras.installed_version(name)}" for name in ("langchain", "langchain-openai")
    ]
    return ", ".join([f"Python {platform.python_version()}", *libraries])


def _lesson_libraries() -> str:
    """Their absence is no fault: most people have yet to reach those lessons."""
    if reason := uninstalled(COURSE.lesson_numbers()):
        return f"{reason} quando for fazer ou corrigir essas aulas"
    return "todas instaladas"


def _widgets() -> str:
    _demand([Requirement("ipywidgets>=7.7.1,<9")])
    version = extras.installed_version("ipywidgets")
    major = version.partition(".")[0]
    if settings.on_colab():
        if major != "7":
            raise CourseError(
                f"O Colab não mostra o ipywidgets {version}: desconecte e exclua o ambiente de "
                "execução, e não atualize esse pacote."
            )
        return f"ipywidgets {version}, o do Colab"
    if not (lab := extras.installed_version("jupyterlab")):
        return f"ipywidgets {version} (não há JupyterLab em {sys.prefix} para conferir)"
    _demand([Requirement(_EXTENSION_FOR_IPYWIDGETS[major])])
    return f"ipywidgets {version}, com a extensão certa para o JupyterLab {lab}"


def _data_folder() -> str:
    folder = settings.data_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        raise CourseError(
            f"Não consigo gravar em {folder}: aponte GRADER_PASTA para uma pasta sua."
        ) from None
    return str(folder)


def _connection() -> str:
    from grader.model.probe import GREETING

    settings.forget_secrets()
    if not (model := _live_model()):
        return (
            "respostas gravadas, sem conexão; para um modelo ao vivo, rode numa célula "
            f"{settings.OPEN_THE_FORM}{settings.caveat()}"
        )
    model.post(GREETING)
    return f"{model.name} respondeu em {model.url}"


def _tool_call() -> str:
    from grader.model import probe

    if not (model := _live_model()):
        probe.check_recorded_call()
        return "uma chamada gravada foi reproduzida (nenhum modelo ao vivo foi testado)"
    probe.check_tool_call(model)
    return "o modelo pediu a ferramenta certa"


def _live_model() -> "Model | None":
    """As it stands: a diagnosis installs and downloads nothing."""
    from grader.model.connect import CHANGE_IT
    from grader.model.live import live
    from grader.model.service import service_for

    choice = settings.current_choice()
    if choice.url == settings.RECORDED:
        return None
    return live(service_for(choice), way_out=CHANGE_IT)
