"""The card of lesson 20's project folder: whose pieces are in it, and how to run it."""

import shutil
import tempfile
from pathlib import Path

from grader import settings
from grader.course.programs.service_folder import write_service
from grader.engine.values import listed
from grader.views.agent_file import AgentCard
from grader.views.html import panel, paragraph


def assemble_service(answers: object, folder: str | Path) -> AgentCard:
    written = write_service(answers, folder)
    title = f"Projeto montado. Peças suas: {len(written.own)} de "
    title += str(len(written.own) + len(written.borrowed))
    lines = []
    if written.borrowed:
        lines.append(
            f"Usei as do curso onde a sua ainda não passou: {listed(written.borrowed)}. Se acabou "
            "de resolver alguma, rode antes a célula que cria o dicionário das peças."
        )
    if written.own:
        lines.append("Rodei os testes da pasta num Python novo, sem o curso, e todos passaram.")
    if written.spared:
        lines.append(f"Não mexi em `{written.spared}`, que já guarda outra coisa.")
    if not folder:
        lines.append("Está numa pasta temporária. Para ficar com ele, dê o nome de uma pasta.")
    else:
        lines.append(f"Está em `{written.path}`. O `README.md` ensina a testar e a pôr no ar.")
        if settings.on_colab():
            _download(written.path.resolve())
            lines.append("O Colab apaga essa pasta ao desconectar: guarde o `.zip` que ele baixou.")
    html = panel("neutral" if written.borrowed else "good", title, map(paragraph, lines))
    return AgentCard(html, "\n".join([title, *lines]), written.path)


def _download(folder: Path) -> None:
    from google.colab import files

    archive = Path(tempfile.mkdtemp(prefix="servico-"), folder.name)
    files.download(shutil.make_archive(str(archive), "zip", folder.parent, folder.name))
