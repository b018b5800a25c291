"""Taking progress between machines: a file, or Google Drive on Colab."""

import json
from pathlib import Path

from grader import settings
from grader.errors import CourseError
from grader.progress import store
from grader.progress.marks import Marks, parse
from grader.text import summary_of

DRIVE = Path("/content/drive")
_LARGEST_FILE = 1_000_000


def export_to(path: Path) -> Marks:
    """Replaces only a file with no mark that ours lacks, as an earlier export is."""
    marks = store.current().load()
    if path.exists() and marks | _read(path) != marks:
        raise CourseError(
            f"Não mexi em {path.name}: ele guarda um progresso que não é o daqui. Se é de outra "
            "pessoa, exporte com outro nome. Se é seu, junte-o antes, com "
            f"`{import_call(path)}`."
        )
    try:
        settings.write_whole(path, marks.to_text())
    except OSError:
        raise CourseError(f"Não consigo gravar {path}: escolha outra pasta.") from None
    if settings.on_colab():
        from google.colab import files

        files.download(str(path))
    return marks


def import_call(path: Path) -> str:
    name = json.dumps(str(path), ensure_ascii=False)
    return f"from grader import importar_progresso; importar_progresso({name})"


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

    current = store.current()
    root = settings.drive_root(current.path)
    try:
        drive.mount(str(root.parent if root else DRIVE))
    except Exception as error:  # Colab raises several kinds, for a refusal and a failure alike.
        raise CourseError(
            f"O Drive não abriu. O Colab disse: {summary_of(error)}. Se ele pediu autorização, "
            "rode de novo e aceite."
        ) from None
    current.load()
    if not root:
        current.path = store.file_in(DRIVE / "MyDrive" / settings.APP_NAME)
        current.load()
    if current.trouble:
        raise CourseError(current.trouble)
    return current.path.parent


def will_be_lost() -> bool:
    return settings.on_colab() and not settings.drive_root(store.current().path)
