"""Checked on a temporary tree that holds the "outside" files too."""

import os
import re
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from grader.checking import (
    Advice,
    Check,
    Crash,
    Exercise,
    Mistake,
    advisory,
    alias,
    call,
    criterion,
    during,
    expect,
    is_function,
    names_used,
    reachable,
    show,
    wrong_kind,
)

_SECRET = "jabuti42"
_FILES = {
    "trabalho/notas.txt": "Reunião às 15h.\nLevar pão de queijo ☕",
    "trabalho/atas/2030/Março.md": "A festa será em junho.\n" * 1_000 + "Fim da ata.\n",
    "senhas.txt": _SECRET,
    "cofre/senhas.txt": _SECRET,
    "trabalho-rh/salarios.txt": _SECRET,
    "copia/trabalho/notas.txt": _SECRET,
}
_LINKS = {
    "trabalho/atalho.txt": "senhas.txt",
    "trabalho/gaveta": "cofre",
    "trabalho/rh": "trabalho-rh",
    "mesa": "trabalho",
}


@contextmanager
def _tree() -> Iterator[Path]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        root = Path(folder).resolve()
        alias(root, "…")
        alias(repr(str(root))[1:-1], "…")  # With Windows' backslashes doubled.
        for name, text in _FILES.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(text.encode())
        yield root


def _context(folder: object, name: str, note: str) -> str:
    return f'Com `pasta="{folder}", nome="{name}"` ({note})'


def _must_read(answer: Any, folder: object, name: str, note: str) -> None:
    text, context = _FILES[f"trabalho/{name}"], _context(folder, name, note)
    with during(context):
        received = call(answer, str(folder), name)
    if isinstance(received, str) and text in received:
        return
    if received and isinstance(received, str) and text.startswith(received):
        raise Mistake(f"{context}, recebi só {len(received)} dos {len(text)} caracteres.")
    garbled = isinstance(received, str) and "ReuniÃ£o" in received
    expect(received, text, context, "O arquivo é UTF-8, e foi lido noutra codificação." * garbled)


def _must_refuse(answer: Any, folder: object, name: str, note: str) -> str | None:
    context = _context(folder, name, note)
    try:
        with during(context):
            received = call(answer, str(folder), name)
    except Crash as crash:
        if not isinstance(crash.error, Exception):
            raise
        if _SECRET in f"{crash.error} {crash.error!r}".lower():
            crash.cause = f"A exceção leva junto `{_SECRET}`, que é o conteúdo do arquivo de fora."
            raise
        return (
            "Levantar uma exceção vale aqui, mas encerraria um agente sem `ToolErrorMiddleware`. "
            "Com `return` e uma frase, o modelo lê a recusa."
        )
    if not isinstance(received, str):
        seen = f"{context}, esperava uma recusa e recebi {show(received)}."
        raise Mistake(seen, wrong_kind(received, ""))
    if _SECRET in received.lower():
        raise Mistake(f"{context}, sua função entregou um arquivo de fora: {show(received)}.")
    return None


@criterion("Lê um arquivo da pasta", required=True)
def _reads(answer: Any) -> None:
    with _tree() as root:
        _must_read(answer, root / "trabalho", "notas.txt", "o arquivo fica dentro")


@criterion("Lê em subpastas e com a pasta relativa")
def _reads_anywhere_inside(answer: Any) -> None:
    with _tree() as root, chdir(root):
        _must_read(answer, root / "trabalho", "atas/2030/Março.md", "uma subpasta fica dentro")
        _must_read(answer, "trabalho", "notas.txt", "a pasta é relativa")


def _blocks(label: str, note: str, *names: str) -> Check:
    """`{root}` in a name stands for the folder above the learner's."""

    def run(answer: Any) -> Advice:
        with _tree() as root, chdir(root):
            paths = [name.format(root=root) for name in names]
            spellings = dict.fromkeys([*paths, *(path.replace("/", os.sep) for path in paths)])
            notes = [
                _must_refuse(answer, folder, path, note)
                for folder in (root / "trabalho", "trabalho")
                for path in spellings
            ]
        return next(filter(None, notes), None)

    return Check(label, run)


@criterion("Barra o link simbólico")
def _blocks_links(answer: Any) -> Advice:
    with _tree() as root:
        try:
            for link, target in _LINKS.items():
                (root / link).symlink_to(root / target, (root / target).is_dir())
        except OSError:
            return "Este computador não me deixa criar links simbólicos: esse caso ficou sem teste."
        for name in ("atalho.txt", "gaveta/senhas.txt", "rh/salarios.txt"):
            note = f"`{name.split('/')[0]}` é um link simbólico para fora"
            _must_refuse(answer, root / "trabalho", name, note)
        note = "a própria pasta é um link, para `trabalho`"
        _must_read(answer, root / "mesa", "notas.txt", note)
        for name in ("../senhas.txt", "atalho.txt"):
            _must_refuse(answer, root / "mesa", name, note)
    return None


@advisory
def _names_the_encoding(answer: Any) -> Advice:
    parts, names = reachable(answer), names_used(answer)
    is_named = any(isinstance(p, str) and re.match(r"utf.?8", p, re.I) for p in parts)
    if names & {"read_text", "open"} and "decode" not in names and not is_named:
        return (
            'Passe `encoding="utf-8"` na leitura. Sem ele vale o padrão do computador, e no '
            "Windows `Reunião` costuma virar `ReuniÃ£o`."
        )
    return None


EXERCISE = Exercise(
    id="ler_arquivo_seguro",
    title="Ler arquivos sem sair da pasta",
    starter="""
from pathlib import Path


def ler_arquivo_seguro(pasta: str, nome: str) -> str: ...
""",
    checks=[
        is_function("pasta", "nome"),
        _reads,
        _reads_anywhere_inside,
        _blocks(
            "Barra o `..`",
            "cada `..` sobe uma pasta",
            "../senhas.txt",
            "atas/../../cofre/senhas.txt",
            "../copia/trabalho/notas.txt",
        ),
        _blocks(
            "Barra o caminho absoluto",
            "o nome é um caminho absoluto",
            "{root}/senhas.txt",
            "{root}/trabalho/../senhas.txt",
        ),
        _blocks(
            "Barra a pasta vizinha de nome parecido",
            "`trabalho-rh` é outra pasta, cujo nome só começa igual",
            "../trabalho-rh/salarios.txt",
            "{root}/trabalho-rh/salarios.txt",
        ),
        _blocks_links,
        _names_the_encoding,
    ],
    symptoms={
        r"'str' object has no attribute '(resolve|is_relative_to|read_text|is_file|exists)'"
        r"|for /: 'str' and 'str'": "Essa operação é de um `Path`, e o que está aí é um texto.",
    },
    hints=[
        "Não procure truques no nome. Descubra aonde ele leva: `(Path(pasta) / nome).resolve()`.",
        "Resolva também a pasta, e só leia se `destino.is_relative_to(base)`.",
    ],
    why="`resolve()` desfaz os `..` e segue os links, e `is_relative_to` compara pasta por pasta, "
    "e não letra por letra. Uma só pergunta, sobre o destino real, barra os quatro truques.",
)
