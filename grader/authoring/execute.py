"""Running a notebook in a fresh kernel."""

import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from grader.errors import CourseError
from grader.views.attempts import EXPECTED_STATUS


def clean_settings(progress_folder: str | Path, expected_status: str) -> dict[str, str]:
    """Settings under which a run meets the recordings, and nobody's saved choice or progress."""
    return {
        "GRADER_URL": "",
        "GRADER_CHAVE": "",
        "GRADER_MODELO": "gravado",
        "GRADER_PASTA": str(progress_folder),
        EXPECTED_STATUS: expected_status,
    }


def execute(
    path: Path, env: Mapping[str, str] | None = None, timed: bool = False
) -> nbformat.NotebookNode:
    """Run a solution in an empty folder. `env` overrides the clean settings."""
    notebook: nbformat.NotebookNode = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(
            notebook,
            kernel_name="python3",
            extra_arguments=["--log-level=ERROR"],
            timeout=None,
            record_timing=timed,
            store_widget_state=False,
            coalesce_streams=True,
            resources={"metadata": {"path": scratch}},
        )
        settings = clean_settings(Path(scratch, ".grader"), "correto")
        try:
            client.execute(env={**os.environ, **settings, **(env or {})})
        except CellExecutionError as error:
            details = re.sub(r"\x1b\[[\d;]*m", "", str(error))
            raise CourseError(f"Uma célula de {path.name} falhou.\n{details}") from None
    return notebook
