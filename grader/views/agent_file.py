"""The card of an assembled program: whose answer went into the file, and the rest of the file."""

import inspect
from dataclasses import dataclass
from pathlib import Path

from grader.course.programs.writing import Program, write
from grader.views.html import View, code_block, folded, panel, paragraph


@dataclass(frozen=True, repr=False)
class AgentCard(View):
    caminho: Path


def assemble(program: Program, answer: object, folder: str | Path) -> AgentCard:
    written = write(program, answer, folder)
    whose = f"o {program.part} do curso" if written.obstacle else f"o seu `{program.exercise}`"
    title = f"`{written.path.name}` montado com {whose}"
    lines = [
        f"Está em `{written.path}`, ao lado {program.beside}."
        if folder
        else "Está numa pasta temporária. Para ficar com ele, dê o nome de uma pasta."
    ]
    if written.obstacle:
        lines.insert(0, f"Seu `{program.exercise}` {written.obstacle}, por isso ficou de fora.")
    rest = folded(
        f"Ver o que vai no arquivo além do {program.part}",
        [code_block(inspect.getsource(program.frame))],
    )
    html = panel("neutral" if written.obstacle else "good", title, [*map(paragraph, lines), rest])
    return AgentCard(html, "\n".join([title, *lines]), written.path)
