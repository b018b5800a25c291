"""Help and usage errors in Portuguese, worded from what each command declares.

Typer has no translations, and its own wording changes between releases, so none of it is read.
"""

import difflib
import sys
import typing
from collections.abc import Iterable
from typing import Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

# Typer exports this class only as a base of another.
_UsageError: Any = typer.BadParameter.__base__


class _InPortuguese:
    def format_help(self, ctx: Any, page: Any) -> None:
        command = ctx.command
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        options = [each for each in command.params if each not in arguments]
        commands = getattr(command, "commands", {})
        usage = ["COMANDO"] if commands else [*map(_name, arguments), "[OPÇÕES]"]
        page.write_usage(ctx.command_path, " ".join(usage), prefix="Uso: ")
        page.write_paragraph()
        page.write_text(command.help or "")
        sections = {
            "Comandos": [(name, each.get_short_help_str(200)) for name, each in commands.items()],
            "Argumentos": [*map(_help_row, arguments)],
            "Opções": [*map(_help_row, options), ("--help", "Mostra esta ajuda.")],
        }
        for title, rows in sections.items():
            if rows:
                with page.section(title):
                    page.write_dl(rows)


class Command(_InPortuguese, TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, list(args))
        except _UsageError as error:
            bad_option = hasattr(error, "option_name")
            cause = _bad_option(error, ctx) if bad_option else _bad_value(error, ctx, args)
            raise _UsageError(cause, ctx) from None


class Group(_InPortuguese, TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            rest = super().parse_args(ctx, list(args))
        except _UsageError as error:
            ctx.fail(_bad_option(error, ctx) if args else ctx.get_help())
        if (name := next((each for each in args if each != "--"), "")) not in self.commands:
            ctx.fail(f"Não existe o comando {name!r}.{_suggestion(name, self.commands)}")
        return rest


def _name(parameter: Any) -> str:
    if parameter.param_type_name == "option":
        return " / ".join([*parameter.opts, *parameter.secondary_opts])
    name = parameter.name.upper() + ("..." if parameter.nargs == -1 else "")
    return str(name) if parameter.required else f"[{name}]"


def _help_row(parameter: Any) -> tuple[str, str]:
    name, text = _name(parameter), parameter.help or ""
    if getattr(parameter, "is_flag", False):
        return name, text
    if parameter.required:
        text += " [obrigatório]"
    elif parameter.default not in (None, ""):
        text += f" [padrão: {parameter.default}]"
    return name + (" VALOR" if parameter.param_type_name == "option" else ""), text.strip()


def _suggestion(typed: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(typed, list(known), n=1)
    return f" Você quis dizer {close[0]!r}?" if close else ""


def _bad_option(error: Any, ctx: Any) -> str:
    name = error.option_name
    known = {n: each for each in ctx.command.get_params(ctx) for n in _name(each).split(" / ")}
    if name not in known:
        return f"Não existe a opção {name}.{_suggestion(name, known)}"
    return f"A opção {name} {'não leva valor' if known[name].is_flag else 'precisa de um valor'}."


def _bad_value(error: Any, ctx: Any, args: list[str]) -> str:
    given, extra, _ = ctx.command.make_parser(ctx).parse_args(args)
    if (parameter := getattr(error, "param", None)) is None:
        return f"Sobrou {' '.join(extra)}. Se um nome tem espaços, ponha-o entre aspas."
    if type(error).__name__ == "MissingParameter":
        return f"Falta informar {_name(parameter)}. {parameter.help or ''}"
    value = given.get(parameter.name)
    return f"{_name(parameter)} não aceita {value!r}: {_wanted(parameter, ctx, value)}."


def _wanted(parameter: Any, ctx: Any, value: object) -> str:
    hint = typing.get_type_hints(ctx.command.callback, include_extras=True)[parameter.name]
    kind, limits = typing.get_args(hint) if hasattr(hint, "__metadata__") else (hint, None)
    kinds = typing.get_args(kind) or (kind,)
    if typing.get_origin(kind) is typing.Literal:
        return f"escolha entre {', '.join(map(str, kinds))}"
    if int not in kinds and float not in kinds:
        return "confira se esse caminho existe e se você pode lê-lo"
    if float in kinds and "," in str(value):
        return "escreva o número com ponto, como 2.5"
    bounds = {"no mínimo": getattr(limits, "min", None), "no máximo": getattr(limits, "max", None)}
    number = "use um número inteiro" if int in kinds else "use um número"
    return ", ".join([number, *(f"{side} {n}" for side, n in bounds.items() if n is not None)])


def run(app: typer.Typer) -> NoReturn:
    try:
        sys.exit(app(prog_name="grader", standalone_mode=False))
    except _UsageError as error:
        command = error.ctx.command_path if error.ctx else "grader"
        print(error.message.strip(), f"Veja `{command} --help`.", sep="\n", file=sys.stderr)
        sys.exit(2)
