"""The tools of a Python file or of a JSON file of definitions."""

import asyncio
import inspect
import io
import json
import runpy
import sys
import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from unittest import mock

from grader.engine.values import is_langchain_tool
from grader.errors import CourseError
from grader.review.definition import SCHEMA_KEYS, Definition, as_list, read_all
from grader.text import summary_of

_LARGEST = 5_000_000


def tools_in(path: Path) -> list[Definition]:
    if path.suffix.lower() not in (".py", ".json"):
        raise CourseError("Só sei ler arquivos .py e .json.")
    try:
        if path.stat().st_size > _LARGEST:
            raise CourseError("O arquivo passa do limite de 5 MB.")
        content = path.read_bytes()
    except OSError:
        raise CourseError("Não consegui abrir o arquivo: confira o nome e a pasta.") from None
    is_json = path.suffix.lower() == ".json"
    return read_all(_from_json(content) if is_json else _from_python(path.resolve()))


def _from_json(content: bytes) -> list[object]:
    try:
        stored = json.loads(content)
    except json.JSONDecodeError as error:
        place = f"na linha {error.lineno}, coluna {error.colno}"
        raise CourseError(f"O arquivo deixa de ser JSON {place}.") from None
    except UnicodeDecodeError:
        raise CourseError("O arquivo não está em UTF-8: salve-o nessa codificação.") from None
    except (ValueError, RecursionError):
        raise CourseError("O JSON tem níveis demais, ou um número grande demais.") from None
    if isinstance(stored, dict) and "jsonrpc" in stored:  # MCP's reply to tools/list, whole.
        stored = stored.get("result")
    return [stored] if (tools := as_list(stored)) is None else tools


def _from_python(path: Path) -> list[object]:
    names = _imported(path)
    found: list[object] = []
    for value in names.values():
        if _is_tool(value):
            found.append(value)
        elif any(map(_is_tool, group := as_list(value) or [])):
            found += group
        elif type(value).__name__ in ("FastMCP", "MCPServer"):
            found += asyncio.run(value.list_tools())
    found = found or [
        value
        for name, value in names.items()
        if inspect.isfunction(value) and value.__module__ == names["__name__"]
        if not name.startswith("_") and name != "main"
    ]
    if not found:
        raise CourseError("Não achei ferramenta, definição nem função no nível de cima do arquivo.")
    return list({id(tool): tool for tool in found}.values())


def _is_tool(value: object) -> bool:
    if not isinstance(value, Mapping):
        return is_langchain_tool(value)
    wrapped = isinstance(value.get("function"), Mapping)
    return wrapped or ("name" in value and any(key in value for key in SCHEMA_KEYS))


def _imported(path: Path) -> dict[str, Any]:
    """Run the file as `import` would, inside its package, with nobody at the keyboard."""
    root = next((each for each in path.parents if not (each / "__init__.py").exists()), path.parent)
    name = ".".join(path.with_suffix("").relative_to(root).parts)
    try:
        with mock.patch.multiple(
            sys,
            argv=[str(path)],
            path=[str(root), "", *sys.path],
            stdin=io.StringIO(),
            stdout=sys.stderr,
        ):
            return runpy.run_path(str(path), run_name=name)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        place = f" na linha {line}" if line else ""
        raise CourseError(
            f"Para achar as ferramentas eu importo o arquivo, e ele parou{place}: "
            f"`{summary_of(error)}`. Se esse trecho só deve rodar com o programa, ponha-o sob "
            '`if __name__ == "__main__":`.'
        ) from None
