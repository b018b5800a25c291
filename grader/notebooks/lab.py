"""Starting JupyterLab on the learner's folder."""

import os
import sysconfig
from pathlib import Path
from typing import Any

from grader.errors import CourseError
from grader.notebooks.files import folder

_LOCALE = "pt_BR"
# What a learner meets first and the language pack lacks. "\x04" ends a gettext context.
_MISSING_TRANSLATIONS = {
    "menu\x04File": ["Arquivo"],
    "menu\x04Edit": ["Editar"],
    "menu\x04View": ["Exibir"],
    "menu\x04Run": ["Executar"],
    "menu\x04Tabs": ["Abas"],
    "menu\x04Settings": ["Configurações"],
    "menu\x04Help": ["Ajuda"],
    "menu\x04New": ["Novo"],
    "menu\x04Language": ["Idioma"],
    "%1 and %2": ["%1 e %2"],
    "Run Selected Cell": ["Executar a célula selecionada", "Executar as células selecionadas"],
    "Clear Outputs of All Cells": ["Limpar as saídas de todas as células"],
    "Modified": ["Modificado"],
    "Idle": ["Ocioso"],
    "Busy": ["Ocupado"],
}


def open_lab(workspace: Path) -> None:
    """Serve the folder, with the browser at the first lesson, until the learner stops it."""
    try:
        from jupyterlab.labapp import LabApp
    except ImportError:
        raise CourseError(
            "As aulas estão na pasta, mas falta o JupyterLab para abri-las. "
            "Instale com `python -m pip install jupyterlab jupyterlab-language-pack-pt-BR` "
            "e repita o comando."
        ) from None
    # In the lab's terminal, `python` and `grader` must be this environment's, activated or not.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    _default_to_portuguese()
    first_lesson = min(folder("lessons").glob("*.ipynb"))
    print("Abrindo o JupyterLab. Para encerrar, aperte Ctrl+C duas vezes aqui.", flush=True)
    server = LabApp.initialize_server(
        [
            f"--ServerApp.root_dir={workspace.resolve()}",
            f"--LabApp.default_url=/lab/tree/{first_lesson.name}",
            # Containers and WSL often have no other user.
            "--allow-root",
        ],
        tornado_settings={"page_config_hook": _page_config},
    )
    server.start()


def _default_to_portuguese() -> None:
    """JupyterLab speaks the system's language unless its user chose one, and has no option for that
    default. Writing the choice to their settings would change their other projects too.
    """
    from jupyterlab_server import settings_utils, translation_utils, translations_handler

    def completed_pack(locale: str) -> tuple[dict[str, Any], str]:
        pack, message = translation_utils.get_language_pack(locale)
        if locale == _LOCALE and "jupyterlab" in pack:
            pack["jupyterlab"] = _MISSING_TRANSLATIONS | pack["jupyterlab"]
        return pack, message

    vars(settings_utils).update(SYS_LOCALE=_LOCALE)
    vars(translations_handler).update(SYS_LOCALE=_LOCALE, get_language_pack=completed_pack)


def _page_config(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    # Otherwise the first thing on the screen is a question, in English, about Jupyter's news.
    announcements = "@jupyterlab/apputils-extension:announcements"
    disabled = [*page.get("disabledExtensions", []), announcements]
    return {**page, "disabledExtensions": disabled, "serverLocale": _LOCALE}
