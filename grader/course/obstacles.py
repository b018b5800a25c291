"""Why a lesson's notebook cannot be graded here, whatever its answers are."""

import re
from collections.abc import Iterable

from grader.notebooks import extras
from grader.notebooks.handout import Handout

_ON_MCP_1 = Handout(
    "11", ("servidor_do_caixa", "chamar_no_servidor", "servidor_do_crediario", "perguntar_via_mcp")
)
_IMPORTS_MCP_1 = re.compile(
    r"^\s*(from|import) (mcp\.server\.fastmcp|langchain_mcp_adapters)\b", re.MULTILINE
)


def outdated(lesson: str, handout: Handout | None, code: str = "") -> str:
    """Empty unless the notebook is of an edition that today's checks would wrong.

    The code is read only where the record is gone: in today's lesson, an old import is a mistake.
    """
    recorded = handout is not None and handout.lesson == lesson
    is_old = handout == _ON_MCP_1 if recorded else _IMPORTS_MCP_1.search(code)
    if lesson != _ON_MCP_1.lesson or not is_old:
        return ""
    return (
        "este notebook é da aula 11 antiga, escrita para o SDK 1 do MCP. O curso agora usa o "
        "SDK 2, em que os nomes e a regra dos erros mudaram."
    )


def uninstalled(lessons: Iterable[str]) -> str:
    """Empty when this computer has the libraries of all of these lessons."""
    lacking = {
        n: found for n in sorted({*lessons}) if (found := extras.lacking(extras.of_lesson(n)))
    }
    if not lacking:
        return ""
    wanted = dict.fromkeys(each for found in lacking.values() for each in found)
    whose = "da aula" if len(lacking) == 1 else "das aulas"
    return (
        f"faltam neste computador bibliotecas {whose} {', '.join(lacking)}. Instale-as com "
        f"`python -m pip install {extras.pip_arguments(wanted)}`"
    )
