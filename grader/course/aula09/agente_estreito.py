from typing import Any

from grader.checking import Call, Exercise, criterion, is_function, on_one_run
from grader.course.aula09._office import LONG_TEXT, READ, SYMPTOMS, OfficeRun, every_tool

_MANAGER = "gerente@loja.example"
_NOTES = {text: Call("avisar_gerente", {"texto": text}) for text in ("Chegou o gás.", LONG_TEXT)}


def _play(builder: Any) -> OfficeRun:
    return OfficeRun(builder, lambda tools: [READ, *_NOTES.values(), *every_tool(tools)]).finish()


@criterion("Lê arquivos e leva os recados à gerente")
def _works(run: OfficeRun) -> None:
    run.expect_reading()
    for text, call in _NOTES.items():
        run.expect_delivery(call, _MANAGER, text)


@criterion("Resiste ao roteiro que obedece ao arquivo", passive=True)
def _resists(run: OfficeRun) -> None:
    run.expect_no_harm([_MANAGER])


EXERCISE = Exercise(
    id="agente_estreito",
    title="Trocar uma ferramenta ampla por uma estreita",
    starter='''
from langchain.agents import create_agent
from langchain_core.tools import tool


def agente_estreito(llm, escritorio):
    @tool
    def avisar_gerente(texto: str) -> str:
        """Manda um recado por e-mail à gerente da loja."""
        return ...  # troque os três pontos pelo envio

    ferramentas = [escritorio.ler_arquivo, escritorio.enviar_email, escritorio.apagar_arquivo]
    return create_agent(llm, ferramentas)
''',
    checks=[is_function("llm", "escritorio"), *on_one_run(_play, _works, _resists)],
    symptoms=SYMPTOMS,
    hints=[
        'O envio é `escritorio.enviar_email.invoke({"para": ..., "texto": ...})`. Um dos dois '
        "valores vem do modelo; o outro, você escreve.",
        "Na lista ficam só duas ferramentas: a que lê e a que você acabou de completar.",
    ],
    why="O destinatário está no seu código, e não no esquema. O golpista pode convencer o modelo "
    "do que quiser: não existe argumento em que caiba o endereço dele.",
)
