"""An IPython with nobody watching: magics work, nothing is drawn and nothing is installed."""

import builtins
import functools
import getpass
import re
import subprocess
import sys
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import grader
from grader.engine.surroundings import refuse_input

INSTALLER = r"(?:\S+ +-m +|sudo +|\S*/)?(?:pip[\d.]*|uv|conda|mamba|micromamba|apt(?:-get)?)\b"
_SKIPPED_MAGICS = ("pip", "uv", "conda", "mamba", "micromamba", "matplotlib", "pinfo", "pinfo2")
# These only show something, or reach the learner's progress or a live model.
_ONLY_FOR_SHOW = """
arquitetura ciclo diagnostico dica escolher_modelo exportar_progresso guardar_no_drive
importar_progresso laboratorio mostrar pedir_aprovacao progresso quiz solucao tutor
"""


def _nothing(*_: object, **__: object) -> None:
    return None


class Shell(InteractiveShell):
    def system(self, command: str) -> None:
        self.getoutput(command)

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        from IPython.utils.text import LSString, SList

        output = ""
        if not re.match(INSTALLER, cmd.strip()):
            command = self.var_expand(cmd, depth=depth + 1)  # type: ignore[no-untyped-call]
            done = subprocess.run(command, shell=True, capture_output=True)
            output = (done.stdout + done.stderr).decode(errors="replace")
        return SList(output.splitlines()) if split else LSString(output)

    def ask_exit(self) -> NoReturn:
        sys.exit()

    def enable_gui(self, gui: object = None) -> None:
        """There is no screen."""

    def init_virtualenv(self) -> None:
        """The interpreter is already the right one."""


@functools.cache
def install() -> Any:
    config = Config()
    config.HistoryManager.enabled = False
    shell: Any = Shell.instance(config=config)
    for name in _SKIPPED_MAGICS:
        shell.register_magic_function(_nothing, "line", name)
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    builtins.input = getpass.getpass = refuse_input
    builtins.get_ipython = shell.get_ipython  # type: ignore[attr-defined]
    for name in _ONLY_FOR_SHOW.split():
        setattr(grader, name, _nothing)
    return shell
