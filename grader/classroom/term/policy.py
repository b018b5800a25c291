"""`turma.toml`: what each activity weighs, and the other rules of the term."""

import difflib
import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.classroom.reading.tables import read_text
from grader.errors import CourseError
from grader.text import clip, without_accents

NAME = "turma.toml"
_MOST_LINES = 1_000
_LESSON = re.compile(r"(?:aula[ _-]?)?(\d\d?)")

# For each key, what it takes and how to say so.
_Keys = Mapping[str, tuple[Callable[[Any], bool], str]]


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _up_to(most: float) -> Callable[[Any], bool]:
    return lambda value: type(value) in (int, float) and 0 <= value <= most


_OF_THE_TERM: _Keys = {
    "descartar": (lambda v: type(v) is int and v >= 0, "um número inteiro, como `descartar = 1`"),
    "atividades": (lambda v: isinstance(v, dict), "uma seção por atividade: `[atividades.02]`"),
}
_OF_AN_ACTIVITY: _Keys = {
    "peso": (_up_to(1_000), "um número de 0 a 1000, sem aspas, como `peso = 1.5`"),
    "fonte": (_is_text, 'um caminho entre aspas, como `fonte = "lista1.ipynb"`'),
    "atraso": (_up_to(1), "a fração perdida, de 0 a 1: para 20%, `atraso = 0.2`"),
    "anular": (
        lambda v: isinstance(v, list) and all(map(_is_text, v)),
        'uma lista de exercícios, como `anular = ["count_text"]`',
    ),
    "coluna": (_is_text, 'o nome da tarefa no Canvas, como `coluna = "Aula 2"`'),
    "manual": (lambda v: type(v) is bool, "`true` ou `false`, sem aspas"),
}


@dataclass(frozen=True)
class ActivityPolicy:
    # As the file spells the activity.
    section: str = ""
    weight: float = 1
    source: str = ""
    late: float = 0
    withdrawn: Sequence[str] = ()
    column: str = ""
    # Its grades are the teacher's, and come only from `ajustes.csv`.
    manual: bool = False


@dataclass(frozen=True)
class Policy:
    path: Path
    text: str = ""
    dropped: int = 0
    # By `activity_key`.
    rules: dict[str, ActivityPolicy] = field(default_factory=dict)

    def error(self, keys: Sequence[str], trouble: str) -> CourseError:
        """It names the line that gives these nested keys their value."""
        lines = self.text.splitlines(keepends=True)
        # tomllib keeps no positions, so this looks for the shortest opening that has the key.
        for count in range(1, len(lines) + 1):
            with suppress(tomllib.TOMLDecodeError, KeyError):
                value = tomllib.loads("".join(lines[:count]))
                for key in keys:
                    value = value[key]
                return CourseError(f"{self.path}, linha {count}: {trouble}")
        return CourseError(f"{self.path}: {trouble}")


def activity_key(name: str) -> str:
    """The same for "02", "Aula 2" and the 2 that Excel makes of it."""
    plain = without_accents(name).casefold().strip()
    return found[1].zfill(2) if (found := _LESSON.fullmatch(plain)) else plain


def suggestion(typed: str, known: Sequence[str]) -> str:
    close = difflib.get_close_matches(typed.lower(), known, n=1)
    return f"Você quis dizer `{close[0]}`?" if close else f"Valem: {', '.join(known)}."


def read_policy(path: Path) -> Policy:
    if not path.exists():
        return Policy(path)
    policy = Policy(path, read_text(path).replace("\N{NO-BREAK SPACE}", " "))
    if policy.text.count("\n") > _MOST_LINES:
        raise CourseError(f"{path} passa do limite de {_MOST_LINES} linhas.")
    content = _parse(policy)
    _check(policy, [], content, _OF_THE_TERM)
    rules: dict[str, ActivityPolicy] = {}
    for name, values in content.get("atividades", {}).items():
        keys = ["atividades", name]
        if not isinstance(values, dict):
            raise policy.error(keys, "cada atividade tem sua seção, como `[atividades.02]`.")
        _check(policy, keys, values, _OF_AN_ACTIVITY)
        if values.get("manual") and (idle := sorted(values.keys() - {"manual", "peso"})):
            raise policy.error(
                [*keys, idle[0]], f"`{idle[0]}` não vale numa atividade `manual`: a nota é sua."
            )
        if twin := rules.get(activity_key(name)):
            raise policy.error(keys, f"`{name}` e `{twin.section}` são a mesma atividade.")
        rules[activity_key(name)] = ActivityPolicy(
            name,
            values.get("peso", 1),
            values.get("fonte", ""),
            values.get("atraso", 0),
            values.get("anular", ()),
            values.get("coluna", ""),
            values.get("manual", False),
        )
    return Policy(path, policy.text, content.get("descartar", 0), rules)


def _parse(policy: Policy) -> dict[str, Any]:
    try:
        return tomllib.loads(policy.text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        lines = policy.text.rstrip().split("\n")
        found = re.search(r"at line (\d+)", str(error))
        line = min(int(found[1]), len(lines)) if found else len(lines)
        text = lines[line - 1].strip()
        rules = (
            'Um nome com acento ou espaço vai entre aspas retas, como `[atividades."Prova 1"]`,'
            if text.startswith("[")
            else 'Números levam ponto (0.2), textos levam aspas retas ("prova1"), caminhos levam /'
        )
        raise CourseError(
            f"{policy.path}, linha {line}: não entendi `{clip(text, 80)}`. {rules} e nenhuma chave "
            "ou seção se repete."
        ) from None


def _check(policy: Policy, under: list[str], values: dict[str, Any], known: _Keys) -> None:
    for key, value in values.items():
        if key in known:
            accepts, expected = known[key]
            trouble = "" if accepts(value) else f"`{key}` leva {expected}."
        elif key in _OF_THE_TERM:
            trouble = f"`{key}` vale para a turma toda: escreva-o antes da primeira seção."
        elif key in _OF_AN_ACTIVITY:
            trouble = f"`{key}` fica abaixo do título de uma atividade, como `[atividades.02]`."
        else:
            trouble = f"não conheço `{key}`. {suggestion(key, list(known))}"
        if trouble:
            raise policy.error([*under, key], trouble)
