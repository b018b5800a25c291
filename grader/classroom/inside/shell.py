"""An IPython that runs cells as a kernel does, but draws nothing and installs nothing."""

import ast
import builtins
import functools
import getpass
import re
import subprocess
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from grader.engine.surroundings import refuse_input

INSTALLER = r"(?:\S+ +-m +|sudo +|\S*/)?(?:pip[\d.]*|uv|conda|mamba|micromamba|apt(?:-get)?)\b"
_INSTALL_OR_DRAW = ("pip", "uv", "conda", "mamba", "micromamba", "matplotlib", "pinfo", "pinfo2")


class _Transformer(TransformerManager):
    def do_token_transforms(self, lines: list[str]) -> Any:
        """Tokenising in Python is most of a cell's cost, and valid Python holds no magic."""
        try:
            ast.parse("".join(lines))
        except (SyntaxError, ValueError):
            return super().do_token_transforms(lines)
        return lines


class Shell(InteractiveShell):
    # Set for each submission.
    forgiving = True
    on_error: Callable[[BaseException], None]

    async def run_as_a_kernel(self, source: str) -> None:
        try:
            python, trouble = self.transform_cell(source), None
        except Exception:
            python, trouble = source, sys.exc_info()
        result = None
        try:
            result = await self.run_cell_async(
                source, store_history=True, transformed_cell=python, preprocessing_exc_tuple=trouble
            )
        finally:
            self.events.trigger("post_execute")
            self.events.trigger("post_run_cell", result)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        # An extension may be missing only here, and the profiler runs its cell out of our sight.
        if self.forgiving and (
            magic_name == "prun" or not self._find_with_lazy_load("cell", magic_name)
        ):
            return self.run_cell(cell).result
        return super().run_cell_magic(magic_name, line, cell)

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        if error := (exc_tuple or sys.exc_info())[1]:
            self.on_error(error)

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    showindentationerror = showsyntaxerror

    def _format_exception_for_storage(self, *_: Any, **__: Any) -> dict[str, Any]:
        return {}

    def system(self, command: str) -> None:
        self._run_command(command, depth=2)

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        from IPython.utils.text import LSString, SList

        output = self._run_command(cmd, depth + 2)
        return SList(output.splitlines()) if split else LSString(output)

    def _run_command(self, command: str, depth: int) -> str:
        self.user_ns["_exit_code"] = 0
        if re.match(INSTALLER, command.strip()):
            return ""
        command = self.var_expand(command, depth=depth)
        done = subprocess.run(command, shell=True, capture_output=True)
        self.user_ns["_exit_code"] = done.returncode
        return (done.stdout + done.stderr).decode(errors="replace")

    def ask_exit(self) -> NoReturn:
        sys.exit()

    def enable_gui(self, gui: object = None) -> None:
        """There is no screen."""

    def init_virtualenv(self) -> None:
        """The interpreter is already the right one."""


@functools.cache
def install() -> Shell:
    config = Config()
    config.HistoryManager.enabled = False
    shell: Any = Shell.instance(config=config, input_transformer_manager=_Transformer())
    for name in _INSTALL_OR_DRAW:
        shell.register_magic_function(lambda _: None, "line", name)
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    builtins.input = getpass.getpass = refuse_input
    builtins.get_ipython = shell.get_ipython  # type: ignore[attr-defined]
    installed: Shell = shell
    return installed
