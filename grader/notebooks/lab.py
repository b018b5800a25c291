"""Starting JupyterLab on the learner's folder."""

import os
import sysconfig
from pathlib import Path
from typing import Any

from grader.errors import CourseError
from grader.notebooks.files import folder


def open_lab(workspace: Path) -> None:
    """Serve the folder, with the browser at the first lesson, until the learner stops it."""
    try:
        from jupyterlab.labapp import LabApp
    except ImportError:
        raise CourseError(
            "As aulas estão na pasta, mas falta o JupyterLab para abri-las. "
            "Instale com `python -m pip install jupyterlab` e repita o comando."
        ) from None
    # In the lab's terminal, `python` and `grader` must be this environment's, activated or not.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    first_lesson = min(folder("lessons").glob("*.ipynb"))
    print("Abrindo o JupyterLab. Para encerrar, aperte Ctrl+C duas vezes aqui.", flush=True)
    server = LabApp.initialize_server(
        [
            f"--ServerApp.root_dir={workspace.resolve()}",
            f"--LabApp.default_url=/lab/tree/{first_lesson.name}",
            # Containers and WSL often have no other user.
            "--allow-root",
        ],
        tornado_settings={"page_config_hook": _without_announcements},
    )
    server.start()


def _without_announcements(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    # Otherwise the first thing on the screen is a question, in English, about Jupyter's news.
    announcements = "@jupyterlab/apputils-extension:announcements"
    return {**page, "disabledExtensions": [*page.get("disabledExtensions", []), announcements]}
