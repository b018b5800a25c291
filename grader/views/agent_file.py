"""What `montar_agente` shows: whose loop went into the file, and the file without the loop."""

import inspect
from dataclasses import dataclass
from pathlib import Path

from grader.course.aula05.agent_file import write_agent
from grader.prontas import terminal
from grader.views.html import View, code_block, folded, panel, paragraph


@dataclass(frozen=True, repr=False)
class AgentCard(View):
    caminho: Path


def assemble(answer: object, folder: str | Path) -> AgentCard:
    written = write_agent(answer, folder)
    whose = "o loop do curso" if written.obstacle else "o seu `responder`"
    title = f"`{written.path.name}` montado com {whose}"
    lines = [
        f"Está em `{written.path}`, ao lado da pasta `trabalho`."
        if folder
        else "Está numa pasta temporária. Para ficar com ele, dê o nome de uma pasta."
    ]
    if written.obstacle:
        lines.insert(0, f"Seu `responder` {written.obstacle}, por isso ficou de fora.")
    rest = folded(
        "Ver o que vai no arquivo além do loop", [code_block(inspect.getsource(terminal))]
    )
    html = panel("neutral" if written.obstacle else "good", title, [*map(paragraph, lines), rest])
    return AgentCard(html, "\n".join([title, *lines]), written.path)
