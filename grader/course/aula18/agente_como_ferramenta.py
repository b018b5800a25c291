from typing import Any

from grader.checking import Exercise, Mistake, criterion, is_function, on_one_run, show
from grader.course.aula18._specialist import SYMPTOMS, Errand, Specialist, lookup

_NAME, _DESCRIPTION = "setor_de_entregas", "Responde sobre entregas e prazos."
_WITH_LOOKUP = Errand(
    "Onde está o pedido 2041?", [lookup("2041"), "Saiu de Caruaru.\nChega na sexta."]
)
_DIRECT = Errand("Vocês entregam em Petrolina?", ["Entregamos, em 4 dias úteis."])


def _build(answer: Any) -> Specialist:
    def build(specialist: Specialist) -> Any:
        agent = specialist.rehearsal.agent(*specialist.tools)
        context = "Ao montar a ferramenta"
        return specialist.rehearsal.run(answer, agent, _NAME, _DESCRIPTION, context=context)

    specialist = Specialist(build)
    tool = specialist.tool
    if tool.name != _NAME or _DESCRIPTION not in tool.description:
        raise Mistake(
            f"Pedi o nome `{_NAME}` e a descrição {show(_DESCRIPTION)}. O gerente veria "
            f"`{tool.name}` e {show(tool.description)}.",
            evidence=False,
        )
    return specialist


def _play(answer: Any) -> tuple[Specialist, Any]:
    specialist = _build(answer)
    specialist.delegate(_DIRECT)
    if (times := len(specialist.rehearsal.requests)) > 1:
        raise Mistake(f"Com uma tarefa só, o agente foi acionado {times} vezes.")
    return specialist, specialist.delegate(_WITH_LOOKUP)


@criterion("O agente recebe cada tarefa, e nada das anteriores")
def _gets_its_task(played: tuple[Specialist, Any]) -> None:
    specialist, _ = played
    specialist.expect_only(_WITH_LOOKUP, _DIRECT)


@criterion("A ferramenta devolve só a conclusão")
def _returns_the_conclusion(played: tuple[Specialist, Any]) -> None:
    specialist, told = played
    specialist.expect_conclusion(_WITH_LOOKUP, told)


EXERCISE = Exercise(
    id="agente_como_ferramenta",
    title="Transformar um agente em ferramenta",
    starter="""
from langchain_core.tools import tool


def agente_como_ferramenta(agente, nome, descricao):
    @tool(nome, description=descricao)
    def delegar(tarefa: str) -> str:
        resultado = ...  # entregue a tarefa ao agente
        return ...  # e devolva só a conclusão dele

    return delegar
""",
    checks=[
        is_function("agente", "nome", "descricao"),
        *on_one_run(_play, _gets_its_task, _returns_the_conclusion),
    ],
    symptoms=SYMPTOMS,
    hints=[
        "Para o especialista, a `tarefa` é uma pergunta como outra qualquer: vai no `invoke`.",
        'O `invoke` recebe `{"messages": tarefa}` e devolve a conversa inteira. A conclusão é o '
        "`.content` da última mensagem.",
    ],
    why="Cada `invoke` abre uma conversa nova, e dela só sai a última fala. O gerente não paga "
    "para reler as consultas do especialista, e uma tarefa não contamina a seguinte.",
)
