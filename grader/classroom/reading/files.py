"""The files in a zip or a folder. Nothing is extracted: each is read into memory when needed."""

import functools
import io
import lzma
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from grader.errors import CourseError

MOST_BYTES = 25 * 2**20
MOST_FILES = 20_000
MOST_BYTES_IN_ALL = 10 * 2**30
MOST_INNER_FILES = 200
_DAMAGED = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)
_ESCAPES = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")


@dataclass(frozen=True)
class File:
    """`path` is relative to what the teacher gave, with forward slashes."""

    path: str
    size: int
    opener: Callable[[], IO[bytes]]
    refusal: str = ""

    def read(self, most: int = MOST_BYTES) -> bytes:
        if self.refusal:
            raise CourseError(self.refusal)
        if self.size > MOST_BYTES:
            raise CourseError(
                f"Recusado: o arquivo tem {self.size / 2**20:.0f} MiB, e o limite é de "
                f"{MOST_BYTES // 2**20} MiB. Em um notebook, limpar as saídas resolve."
            )
        try:
            with self.opener() as stream:
                return stream.read(most)
        except RuntimeError:
            raise CourseError("O arquivo tem senha ou uma compressão que não sei abrir.") from None
        except _DAMAGED:
            raise CourseError(
                "Não consegui ler o arquivo: está danificado ou sem permissão."
            ) from None


def list_files(source: Path, leave_out: Collection[Path], stack: ExitStack) -> list[File]:
    """A zip inside, as students often hand in, is opened too. `stack` keeps the outer one open."""
    if source.is_dir():
        files = list(_in_folder(source.resolve(), leave_out))
    elif not source.is_file():
        raise CourseError(f"Não achei {source}. Indique o zip, a pasta ou o notebook das entregas.")
    elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
        try:
            archive = stack.enter_context(_open_zip(source))
        except (*_DAMAGED, NotImplementedError):
            raise CourseError(f"{source} não abre como zip. Baixe-o de novo.") from None
        files = [
            _entry(entry, "", functools.partial(archive.open, entry))
            for entry in archive.infolist()
            if not entry.is_dir()
        ]
    else:
        files = [_on_disk(source.resolve(), source.name)]
    _check_amount(source, files)
    files = [inner for file in files for inner in _unpacked(file)]
    _check_amount(source, files)
    return sorted(files, key=lambda file: file.path)


def _check_amount(source: Path, files: list[File]) -> None:
    size = sum(file.size for file in files if file.size <= MOST_BYTES)
    if len(files) > MOST_FILES or size > MOST_BYTES_IN_ALL:
        raise CourseError(
            f"{source} passa do limite de {MOST_FILES} arquivos ou de "
            f"{MOST_BYTES_IN_ALL // 2**30} GiB. Corrija uma parte de cada vez."
        )


def _in_folder(folder: Path, leave_out: Collection[Path]) -> Iterator[File]:
    def refuse(error: OSError) -> None:
        raise CourseError(f"Não consegui abrir a pasta {error.filename}: confira as permissões.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        links = [name for name in folders if Path(parent, name).is_symlink()]
        folders[:] = [name for name in folders if Path(parent, name) not in leave_out]
        for path in (Path(parent, name) for name in names + links):
            if path not in leave_out:
                yield _on_disk(path, path.relative_to(folder).as_posix())


def _on_disk(path: Path, name: str) -> File:
    plain = path.is_file() and not path.is_symlink()
    refusal = "" if plain else "Recusado: é um atalho ou um arquivo especial."
    return File(_tidy(name), path.lstat().st_size, lambda: path.open("rb"), refusal)


def _open_zip(source: Path | IO[bytes]) -> zipfile.ZipFile:
    # Names that do not declare their encoding are UTF-8 from macOS, or code page 850 from Windows.
    try:
        return zipfile.ZipFile(source, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(source, metadata_encoding="cp850")


def _entry(entry: zipfile.ZipInfo, prefix: str, opener: Callable[[], IO[bytes]]) -> File:
    name = _tidy(entry.filename.replace("\\", "/"))
    refusal = "Recusado: o caminho aponta para fora do zip." if _ESCAPES.search(name) else ""
    return File(prefix + name, entry.file_size, opener, refusal)


def _unpacked(file: File) -> list[File]:
    if not file.path.lower().endswith(".zip"):
        return [file]

    def reopen(entry: zipfile.ZipInfo) -> IO[bytes]:
        return _open_zip(io.BytesIO(file.read())).open(entry)

    try:
        entries = [e for e in _open_zip(io.BytesIO(file.read())).infolist() if not e.is_dir()]
        if not 0 < len(entries) <= MOST_INNER_FILES:
            raise CourseError(
                f"Um zip dentro de outro deve ter de 1 a {MOST_INNER_FILES} arquivos."
            )
    except CourseError as error:
        return [File(file.path, 0, file.opener, str(error))]
    except (*_DAMAGED, NotImplementedError):
        return [File(file.path, 0, file.opener, "O zip está danificado.")]
    return [_entry(e, f"{file.path}/", functools.partial(reopen, e)) for e in entries]


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
