"""Taking progress between machines: a file, or Google Drive on Colab."""

import socket
from pathlib import Path

from grader import settings
from grader.errors import CourseError
from grader.progress import store
from grader.progress.marks import Marks, parse

DRIVE = Path("/content/drive")
_LARGEST_FILE = 1_000_000


def export_to(path: Path) -> Marks:
    """An earlier export at that path is merged in; any other file is left alone."""
    marks = store.current().load()
    if path.exists():
        marks |= _read(path)
    try:
        settings.write_whole(path, marks.to_text())
    except OSError:
        raise CourseError(f"Não consigo gravar {path}: escolha outra pasta.") from None
    if settings.on_colab():
        from google.colab import files

        files.download(str(path))
    return marks


def import_from(path: Path) -> Marks:
    marks = _read(path)
    store.current().add(marks)
    return marks


def _read(path: Path) -> Marks:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise CourseError(f"{path.name} passa de 1 MB: não é um arquivo de progresso.")
        return parse(path.read_bytes(), path.name)
    except OSError:
        raise CourseError(f"Não consegui abrir {path}: confira o nome e a pasta.") from None


def keep_in_drive() -> Path:
    if not settings.on_colab():
        raise CourseError("O Drive só é preciso no Colab: aqui o progresso já fica no computador.")
    from google.colab import drive

    try:
        drive.mount(str(DRIVE))
    except Exception:  # Colab raises several kinds, for a refusal and for a failure alike.
        raise CourseError("O Drive não abriu: rode de novo e autorize o acesso.") from None
    current = store.current()
    current.load()
    # A file for each machine, because no lock reaches from one Colab machine to another.
    current.path = DRIVE / "MyDrive" / settings.APP_NAME / f"progresso-{socket.gethostname()}.json"
    current.load()
    if current.trouble:
        raise CourseError(current.trouble)
    return current.path.parent


def will_be_lost() -> bool:
    return settings.on_colab() and not store.current().path.is_relative_to(DRIVE)
