"""Record a lesson: run its solution against a real model and keep what the model said."""

import os
import tempfile
from pathlib import Path

from grader.authoring.build import build
from grader.authoring.execute import execute
from grader.course import COURSE
from grader.model import archive
from grader.model.archive import Recording
from grader.model.connect import RECORDING_MODEL, RECORDING_URL
from grader.model.recorder import Take
from grader.notebooks.files import notebook_path


def record(lesson_number: str, url: str = "", model: str = "", fresh: bool = False) -> None:
    """Ask only what is not yet recorded, or everything when `fresh`; then rebuild the lesson."""
    lesson_number = COURSE.lesson(lesson_number).number
    url, model = url or RECORDING_URL, model or RECORDING_MODEL
    key_is_for_this_url = os.environ.get("GRADER_URL", "") in ("", url)
    key = os.environ.get("GRADER_CHAVE", "") if key_is_for_this_url else ""
    service = {"GRADER_URL": url, "GRADER_MODELO": model, "GRADER_CHAVE": key}
    with tempfile.TemporaryDirectory() as scratch:
        take = Take(lesson_number, Path(scratch) / "used", fresh)
        take.log.touch()
        execute(notebook_path("solutions", lesson_number), service | take.environment())
        kept = take.drop_unused()
    _report(lesson_number, kept, fresh)
    build(lesson_number)


def _report(lesson_number: str, kept: list[Recording], fresh: bool) -> None:
    print(f"Respostas gravadas na aula {lesson_number}: {len(kept)}.")
    for recording in kept:
        if recording.finish_reason == "length":
            start = recording.message["content"][:40]
            print(f"Atenção: uma resposta foi cortada pelo limite de tokens ({start!r}…).")
    sharing = [
        path.stem
        for path in archive.lesson_files()
        if path.stem != lesson_number and any(other in kept for other in archive.read(path))
    ]
    if fresh and sharing:
        print(
            f"As respostas em comum com outras aulas ({', '.join(sharing)}) foram mantidas. Para "
            f"trocá-las, apague os arquivos dessas aulas em {archive.FOLDER} e grave todas do zero."
        )
