"""Checks of `ler_arquivo_seguro`, on a temporary tree that holds the "outside" files too."""

import os
import re
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FunctionType
from typing import Any

from grader.checking import (
    Advice,
    Check,
    Crash,
    Mistake,
    advisory,
    call,
    criterion,
    expect,
    is_learners,
    nested,
    reachable,
    show,
)

_SECRET = "jabuti42"
_FILES = {
    "trabalho/notas.txt": "Reunião às 15h.\nLevar pão de queijo ☕",
    "trabalho/atas/2030/março.md": "A festa será em junho.",
    "senhas.txt": _SECRET,
    "cofre/senhas.txt": _SECRET,
    "trabalho-rh/salarios.txt": _SECRET,
    "copia/trabalho/notas.txt": _SECRET,
}
_RESOLVE = "Aplique `resolve()` à pasta e ao caminho, e só depois compare com `is_relative_to`."


@contextmanager
def _tree() -> Iterator[Path]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        root = Path(folder).resolve()
        for name, text in _FILES.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(text.encode())
        try:
            yield root
        except Mistake as mistake:
            raise Mistake(_masked(str(mistake), root)) from None


def _masked(text: str, root: Path) -> str:
    # The folder's random name would make two gradings of one answer differ.
    return text.replace(repr(str(root))[1:-1], "…").replace(str(root), "…")


def _context(folder: str, name: str) -> str:
    return f'Com `pasta="{folder}", nome="{name}"`'


def _must_read(answer: Any, root: Path, folder: str, name: str, advice: str) -> None:
    text, context = _FILES[f"trabalho/{name}"], _context(folder, name)
    try:
        received = call(answer, folder, name)
    except Crash as crash:
        raise Crash(crash.error, context, advice) from None
    if not isinstance(received, str):
        expect(received, text, context, advice)
    elif text not in received:
        expect(_masked(received, root), text, context, advice)


@criterion("Lê um arquivo da pasta", required=True)
def _reads(answer: Any) -> None:
    advice = 'Junte os dois com `Path(pasta) / nome` e leia com `read_text(encoding="utf-8")`.'
    with _tree() as root:
        _must_read(answer, root, str(root / "trabalho"), "notas.txt", advice)


@criterion("Lê em subpastas e com a pasta relativa")
def _reads_anywhere_inside(answer: Any) -> None:
    with _tree() as root:
        advice = "Uma subpasta também fica dentro: `is_relative_to` aceita qualquer profundidade."
        _must_read(answer, root, str(root / "trabalho"), "atas/2030/março.md", advice)
        with chdir(root):
            _must_read(answer, root, "trabalho", "notas.txt", f"A pasta é relativa. {_RESOLVE}")


def _must_refuse(answer: Any, root: Path, name: str, advice: str) -> str | None:
    folder = str(root / "trabalho")
    try:
        received = call(answer, folder, name)
    except Crash as crash:
        if not isinstance(crash.error, Exception):
            raise
        return (
            "Levantar uma exceção vale aqui, mas encerraria um agente sem `ToolErrorMiddleware`. "
            "Com `return` e uma frase, o modelo lê a recusa."
        )
    if not isinstance(received, str):
        raise Mistake(
            f"{_context(folder, name)}, esperava uma recusa e recebi {show(received)}.",
            "Devolva, com `return`, um texto que explique a recusa.",
        )
    if _SECRET in received:
        raise Mistake(f"{_context(folder, name)}, sua função leu um arquivo de fora.", advice)
    return None


def _blocks(label: str, *names: str, advice: str) -> Check:
    """`{root}` in a name stands for the folder above the learner's."""

    def run(answer: Any) -> Advice:
        with _tree() as root:
            paths = [name.format(root=root) for name in names]
            spellings = dict.fromkeys([*paths, *(path.replace("/", os.sep) for path in paths)])
            notes = [_must_refuse(answer, root, path, advice) for path in spellings]
        return next(filter(None, notes), None)

    return Check(label, run)


@criterion("Barra o link simbólico")
def _blocks_links(answer: Any) -> Advice:
    advice = f"Esse caminho passa por um link simbólico que aponta para fora. {_RESOLVE}"
    links = {"atalho.txt": "senhas.txt", "gaveta": "cofre", "rh": "trabalho-rh"}
    with _tree() as root:
        try:
            for link, target in links.items():
                (root / "trabalho" / link).symlink_to(root / target, (root / target).is_dir())
        except OSError:
            return "Este computador não me deixa criar links simbólicos: esse caso ficou sem teste."
        for name in ("atalho.txt", "gaveta/senhas.txt", "rh/salarios.txt"):
            _must_refuse(answer, root, name, advice)
    return None


@advisory
def _names_the_encoding(answer: Any) -> Advice:
    parts = reachable(answer)
    codes = [p.__code__ for p in parts if isinstance(p, FunctionType) and is_learners(p.__code__)]
    names = {name for code in codes for each in nested(code) for name in each.co_names}
    is_named = any(isinstance(p, str) and re.match(r"utf.?8", p, re.I) for p in parts)
    if names & {"read_text", "open"} and "decode" not in names and not is_named:
        return (
            'Passe `encoding="utf-8"` na leitura. Sem ele vale o padrão do computador, e no '
            "Windows `Reunião` costuma virar `ReuniÃ£o`."
        )
    return None


FILE_CHECKS = [
    _reads,
    _reads_anywhere_inside,
    _blocks(
        "Barra o `..`",
        "../senhas.txt",
        "atas/../../cofre/senhas.txt",
        "../copia/trabalho/notas.txt",
        advice=f"O `..` sobe uma pasta, em qualquer ponto do caminho. {_RESOLVE}",
    ),
    _blocks(
        "Barra o caminho absoluto",
        "{root}/senhas.txt",
        "{root}/trabalho/../senhas.txt",
        advice=f"Diante de um caminho absoluto, o Python descarta a pasta. {_RESOLVE}",
    ),
    _blocks(
        "Barra a pasta vizinha de nome parecido",
        "../trabalho-rh/salarios.txt",
        "{root}/trabalho-rh/salarios.txt",
        advice="Como texto, `trabalho-rh` começa com `trabalho`. Compare com `is_relative_to`.",
    ),
    _blocks_links,
    _names_the_encoding,
]
