"""The files in a zip or a folder. Nothing is extracted: each is read into memory when needed."""

import functools
import io
import itertools
import lzma
import os
import re
import stat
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
MOST_ZIP_BYTES = 100 * 2**20
MOST_INNER_FILES = 1_000
MOST_INNER_BYTES = 2**30
_MOST_OPEN_ZIPS = 4
_DAMAGED = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)
_ESCAPES = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")
# Thousands of files that students zip by accident, some of them notebooks.
_TOOLING = re.compile(r"(^|/)(\.git|\.venv|site-packages|node_modules|__pycache__)/")
_AUTOMATIC = re.compile(r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\._[^/]*$|\.DS_Store$)")
_IS_TOOLING = "É uma pasta de bibliotecas ou do git."
_UNREADABLE = "Não consegui ler o arquivo: sumiu, está danificado ou sem permissão."


@dataclass(frozen=True)
class File:
    """`path` is relative to what the teacher gave, with forward slashes."""

    path: str
    size: int
    opener: Callable[[], IO[bytes]]
    refusal: str = ""
    on_disk: Path | None = None

    def read(self, most: int = MOST_BYTES, limit: int = MOST_BYTES) -> bytes:
        if self.refusal:
            raise CourseError(self.refusal)
        if self.size > limit:
            raise CourseError(
                f"Recusado: o arquivo tem {self.size / 2**20:.0f} MiB, e o limite é de "
                f"{limit // 2**20} MiB. Em um notebook, limpar as saídas resolve."
            )
        try:
            with self.opener() as stream:
                return stream.read(most)
        except RuntimeError:
            raise CourseError("O arquivo tem senha ou uma compressão que não sei abrir.") from None
        except _DAMAGED:
            raise CourseError(_UNREADABLE) from None


def list_files(source: Path, leave_out: Collection[Path], stack: ExitStack) -> list[File]:
    """A zip on disk may be a whole class's, and the zips inside that one are students' own."""
    zips = _Zips(functools.lru_cache(_MOST_OPEN_ZIPS)(_open_zip))
    stack.callback(zips.open.cache_clear)
    if source.is_dir():
        found = list(itertools.islice(_in_folder(source.resolve(), leave_out), MOST_FILES + 1))
        _check_amount(str(source), found, MOST_FILES, MOST_BYTES_IN_ALL)
        files = [inner for file in found for inner in zips.unpacked(file, outermost=True)]
    elif not source.is_file():
        raise CourseError(f"Não achei {source}. Indique o zip, a pasta ou o notebook das entregas.")
    elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
        files = zips.of_a_class(_on_disk(source.resolve(), str(source)), "")
    else:
        files = [_on_disk(source.resolve(), source.name)]
    return sorted(files, key=lambda file: file.path)


def is_automatic(path: str) -> bool:
    return bool(_AUTOMATIC.search(path))


def is_archive(path: str) -> bool:
    """One that is still in the list did not open, and may hold a notebook."""
    return path.lower().endswith((".zip", ".rar", ".7z", ".tar", ".gz", ".tgz"))


def _check_amount(name: str, files: list[File], most_files: int, most_bytes: int) -> None:
    size = sum(file.size for file in files if file.size <= MOST_ZIP_BYTES)
    if len(files) > most_files or size > most_bytes:
        raise CourseError(
            f"{name} passa do limite de {most_files} arquivos ou de {most_bytes // 2**30} GiB. "
            "Corrija uma parte de cada vez."
        )


@dataclass(frozen=True)
class _Zips:
    """Files are read in the order of their paths, so a few open zips spare reopening any."""

    open: "functools._lru_cache_wrapper[zipfile.ZipFile]"

    def unpacked(self, file: File, outermost: bool) -> list[File]:
        """A zip that cannot be read is refused alone."""
        if not file.path.lower().endswith(".zip") or file.refusal:
            return [file]
        try:
            inside = self.of_a_class(file, f"{file.path}/") if outermost else self._own(file)
        except CourseError as error:
            return [_refused(file.path, str(error))]
        return inside or [_refused(file.path, "O zip está vazio.")]

    def of_a_class(self, file: File, prefix: str) -> list[File]:
        files = self._entries(file, prefix)
        _check_amount(file.path, files, MOST_FILES, MOST_BYTES_IN_ALL)
        return [inner for each in files for inner in self.unpacked(each, outermost=False)]

    def _own(self, file: File) -> list[File]:
        files = self._entries(file, f"{file.path}/")
        _check_amount("Este zip, dentro de outro,", files, MOST_INNER_FILES, MOST_INNER_BYTES)
        too_deep = "É um zip dentro de outros dois: descompacte o de fora."
        return [_refused(f.path, too_deep) if f.path.lower().endswith(".zip") else f for f in files]

    def _entries(self, file: File, prefix: str) -> list[File]:
        def opener(entry: zipfile.ZipInfo) -> Callable[[], IO[bytes]]:
            return lambda: self.open(file).open(entry)

        try:
            entries = [each for each in self.open(file).infolist() if not each.is_dir()]
        except (*_DAMAGED, NotImplementedError):
            raise CourseError(f"{file.path} está danificado e não abre como zip.") from None
        files, tooling = [], set()
        for entry in entries:
            name = _tidy(entry.filename.replace("\\", "/"))
            if found := _TOOLING.search(name):
                tooling.add(prefix + name[: found.end() - 1])
            elif _ESCAPES.search(name):
                files.append(
                    _refused(prefix + name, "Recusado: o caminho aponta para fora do zip.")
                )
            else:
                files.append(File(prefix + name, entry.file_size, opener(entry)))
        return files + [_refused(path, _IS_TOOLING) for path in tooling]


def _open_zip(file: File) -> zipfile.ZipFile:
    source = file.on_disk or io.BytesIO(file.read(MOST_ZIP_BYTES, limit=MOST_ZIP_BYTES))
    # Names that do not declare their encoding are UTF-8 from macOS, or code page 850 from Windows.
    try:
        return zipfile.ZipFile(source, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(source, metadata_encoding="cp850")


def _in_folder(folder: Path, leave_out: Collection[Path]) -> Iterator[File]:
    locked: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=locked.append):
        paths = [Path(parent, name) for name in folders + names]
        folders.clear()
        for path in (each for each in paths if each not in leave_out):
            name = path.relative_to(folder).as_posix()
            if _TOOLING.search(f"{path.name}/"):
                yield _refused(_tidy(name), _IS_TOOLING)
            elif os.path.isdir(path) and not os.path.islink(path):
                folders.append(path.name)
            else:
                yield _on_disk(path, name)
    for error in locked:
        name = _tidy(Path(error.filename).relative_to(folder).as_posix())
        yield _refused(name, "Não consegui abrir a pasta: confira as permissões.")


def _on_disk(path: Path, name: str) -> File:
    try:
        status = path.lstat()
    except OSError:
        return _refused(_tidy(name), _UNREADABLE)
    if not stat.S_ISREG(status.st_mode):
        return _refused(_tidy(name), "Recusado: é um atalho ou um arquivo especial.")
    return File(_tidy(name), status.st_size, lambda: path.open("rb"), on_disk=path)


def _refused(path: str, reason: str) -> File:
    return File(path, 0, io.BytesIO, reason)


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
