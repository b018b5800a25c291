"""A pasta de trabalho da aula 05 e o loop pronto, para as demonstrações."""

import functools
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from grader.notebooks.answers import published

_NOTAS = "Reunião com a contadora na quinta, às 15h, na sala 2."


@functools.cache
def _pasta_temporaria() -> Path:
    # One for the whole session: a cell run again must not strand the reader made from the first.
    return Path(tempfile.mkdtemp(prefix="aula05-"))


def criar_pasta_de_trabalho(onde: Path | None = None) -> Path:
    """Cria `trabalho`, com um `notas.txt`, em `onde` ou numa pasta temporária. Nada é apagado."""
    pasta = (onde or _pasta_temporaria()) / "trabalho"
    pasta.mkdir(parents=True, exist_ok=True)
    notas = pasta / "notas.txt"
    if not notas.exists():
        notas.write_text(_NOTAS, encoding="utf-8")
    return pasta


# `loop_pronto(pedido, cerebro, ferramentas, max_rodadas=5)`
loop_pronto: Callable[..., Any] = published("05", "responder")
