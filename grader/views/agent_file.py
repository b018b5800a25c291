"""The card of an assembled program: whose answer went into the file, and the rest of the file."""

import inspect
import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

from grader.course.programs.program import Program
from grader.course.programs.writing import write
from grader.views.html import View, code_block, folded, panel, paragraph


@dataclass(frozen=True, repr=False)
class AgentCard(View):
    caminho: Path


def assemble(program: Program, answer: object, folder: str | Path) -> AgentCard:
    written = write(program, answer, folder)
    whose = f"o seu `{program.exercise}`" if written.is_learners else f"o {program.part} do curso"
    title = f"`{program.file_name}` montado com {whose}"
    lines = ["Ensaiei o arquivo num Python novo, sem o curso e com um roteiro no lugar do modelo."]
    if not written.is_learners:
        lines.insert(0, f"Seu `{program.exercise}` ainda não passou, por isso ficou de fora.")
    commands = []
    if folder:
        if written.previous:
            lines.append(f"O arquivo que tinha esse nome agora se chama `{written.previous.name}`.")
        lines.append(
            f"Está em `{written.path}`, ao lado {program.beside}. Para rodar, no terminal:"
        )
        commands += [["pip", "install", *written.packages]] if written.packages else []
        commands.append(["python", str(written.path), *program.example])
    else:
        lines.append("Está numa pasta temporária. Para ficar com ele, dê o nome de uma pasta.")
    typed = list(map(subprocess.list2cmdline if os.name == "nt" else shlex.join, commands))
    rest = folded(
        f"Ver o programa que chama o {program.part} (o que ele importa do curso vai no arquivo)",
        [code_block(inspect.getsource(program.frame))],
    )
    body = [*map(paragraph, lines), *map(code_block, typed), rest]
    html = panel("good" if written.is_learners else "neutral", title, body)
    return AgentCard(html, "\n".join([title, *lines, *typed]), written.path)
