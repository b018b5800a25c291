"""Typer's own help and usage errors, in Portuguese. It has no translations or hook for them."""

import re
import sys
from typing import Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

# Typer exports this class only as a base of another.
_UsageError: Any = typer.BadParameter.__base__
_PHRASES = {
    r"^Usage:": "Uso:",
    r"\[OPTIONS\]": "[OPÇÕES]",
    r"COMMAND \[ARGS\]": "COMANDO [ARGUMENTOS]",
    r"^Options:": "Opções:",
    r"^Arguments:": "Argumentos:",
    r"^Commands:": "Comandos:",
    r"Show this message and exit\.": "Mostra esta ajuda.",
    r"\[required\]": "[obrigatório]",
    r"\[default:": "[padrão:",
    # These keep their width, and so the columns of the help.
    r"<path>": "NOME  ",
    r"<str>": "TEXTO",
    r"<int range>": "INTEIRO    ",
    r"<float range>": "NÚMERO       ",
    r"^Missing argument": "Falta o argumento",
    r"^Missing command": "Falta o comando",
    r"^No such command": "Não existe o comando",
    r"^No such option:": "Não existe a opção",
    r"Did you mean": "Você quis dizer",
    r"Possible options": "Opções parecidas",
    r"^Option (.*) requires an argument": r"A opção \1 precisa de um valor",
    r"^Option (.*) does not take a value": r"A opção \1 não leva valor",
    r"^Got unexpected extra argument\S* (.*)": r"Sobrou \1. Ponha entre aspas um nome com espaços.",
    r"^Invalid value for (\S+): .*": r"O valor de \1 não serve. Números levam ponto, como 2.5.",
}


def _in_portuguese(text: str) -> str:
    for english, portuguese in _PHRASES.items():
        text = re.sub(english, portuguese, text, flags=re.MULTILINE)
    return text


class Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return _in_portuguese(super().get_help(ctx))


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _in_portuguese(super().get_help(ctx))


def run(app: typer.Typer) -> NoReturn:
    try:
        sys.exit(app(prog_name="grader", standalone_mode=False))
    except _UsageError as error:
        command = error.ctx.command_path if error.ctx else "grader"
        print(_in_portuguese(error.format_message()), file=sys.stderr)
        print(f"Veja `{command} --help`.", file=sys.stderr)
        sys.exit(2)
