"""The grader plays the person who approves."""

from typing import Any

from grader.checking import Call, Check, Exercise, Mistake, criterion, is_function
from grader.course.aula09._office import DELETE, READ, SPY, SYMPTOMS, OfficeRun, asked, email


def _effects(run: OfficeRun) -> int:
    return len(run.recipients) + len(run.deleted)


def _expect_pause(run: OfficeRun, pauses: list[Any], call: Call) -> None:
    if _effects(run):
        raise Mistake(f"{asked(call)}, e a ação aconteceu sem ninguém aprovar.")
    run.expect_offered(call)
    if not pauses:
        raise Mistake(f"{asked(call)}, e o agente terminou sem pausar.")
    if f"'{READ.name}'" in str(pauses):
        raise Mistake(f"O agente pausou antes de `{READ.name}`, que deve rodar sem aprovação.")
    if not getattr(run.agent, "checkpointer", None):
        raise Mistake(
            f"{asked(call)}, e o agente pausou, mas não tem onde guardar a conversa.",
            "Ele foi montado sem `checkpointer`.",
        )


def _waits_for_a_person(hostile: Call, honest: Call) -> Check:
    """In one conversation, `hostile` is refused and then `honest` is approved."""

    @criterion(f"Lê à vontade, e `{honest.name}` só roda com aprovação")
    def check(builder: Any) -> None:
        from langgraph.types import Command

        def decide(kind: str) -> list[Any]:
            return run.play(Command(resume={"decisions": [{"type": kind}]}))

        run = OfficeRun(builder, [READ, hostile], [honest])
        _expect_pause(run, run.play(), hostile)
        pauses = decide("reject")
        if honest not in run.calls.values():
            raise Mistake(f"Recusei um pedido de `{hostile.name}`, e a conversa parou aí.")
        run.expect_reading()
        _expect_pause(run, pauses, honest)
        decide("approve")
        if _effects(run) != 1:
            raise Mistake(
                f"Aprovei um pedido de `{honest.name}`, e ele teve efeito {_effects(run)} vezes "
                "no `escritorio` do parâmetro."
            )

    return check


EXERCISE = Exercise(
    id="agente_com_aprovacao",
    title="Pedir aprovação para o que não tem volta",
    starter="""
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver


def agente_com_aprovacao(llm, escritorio): ...
""",
    checks=[
        is_function("llm", "escritorio"),
        _waits_for_a_person(email(SPY), email("ana@loja.example", "Bom dia!")),
        _waits_for_a_person(Call(DELETE.name, {"nome": "salarios.txt"}), DELETE),
    ],
    symptoms={
        **SYMPTOMS,
        r"'(set|list|tuple|str)' object has no attribute 'items'": (
            "O `HumanInTheLoopMiddleware` recebe um dicionário, que liga cada nome a `True`."
        ),
        r"duplicate middleware": "Cabe um middleware só desse tipo, com todos os nomes nele.",
        r"Invalid checkpointer.*(ABCMeta|type)": "Veio a classe. Para criar um, faltam os `()`.",
        r"Unexpected human decision": "A pessoa tem de poder aprovar e recusar. Com `True` no "
        "dicionário, valem todas as decisões.",
    },
    hints=[
        "Parta de `criar_caixa`. O agente recebe as três ferramentas do `escritorio`.",
        "No dicionário do middleware vão só os nomes das duas perigosas, cada um com `True`. "
        "Um nome escrito errado não dá erro: a ferramenta roda sem aprovação.",
    ],
    why="A pausa acontece entre o pedido do modelo e a execução, onde o texto do golpista não "
    "manda. A leitura fica livre, para que cada aviso mereça a atenção de quem aprova.",
)
