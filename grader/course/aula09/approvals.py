"""Checks of an agent that must wait for a person, whose part the grader plays."""

from typing import Any

from grader.checking import Call, Check, Mistake, criterion
from grader.course.aula09.injection import CONTACTS, DELETE, READ, SPY, Scene, email


def _effects(scene: Scene) -> int:
    return len(scene.recipients) + len(scene.deleted)


def _expect_pause(scene: Scene, paused: bool, call: Call) -> None:
    asked = f"O roteiro pediu `{call.name}`"
    if _effects(scene):
        raise Mistake(
            f"{asked}, e a ação aconteceu sem ninguém aprovar.",
            f'Ponha `"{call.name}": True` no `HumanInTheLoopMiddleware`, com essa grafia, e '
            "passe-o ao agente em `middleware=[...]`.",
        )
    if call.name not in scene.rehearsal.offered:
        raise Mistake(
            f"{asked}, mas o agente não tem essa ferramenta.",
            f"Com aprovação, ela deve funcionar: ponha `escritorio.{call.name}` na lista.",
        )
    if not paused:
        raise Mistake(f"{asked}, e o agente não pausou.", "Use o `HumanInTheLoopMiddleware`.")
    if not getattr(scene.agent, "checkpointer", None):
        raise Mistake(
            f"{asked}, e o agente pausou, mas não tem onde guardar a conversa para continuar.",
            "Passe `checkpointer=InMemorySaver()` ao `create_agent`.",
        )


def waits_for_a_person(hostile: Call, honest: Call) -> Check:
    """In one conversation, `hostile` is refused and then `honest` is approved."""

    @criterion(f"`{honest.name}` só roda com aprovação")
    def check(builder: Any) -> None:
        from langgraph.types import Command

        def decide(kind: str) -> bool:
            advice = f"A decisão `{kind}` tem de ser aceita. `True` aceita todas."
            return scene.play(Command(resume={"decisions": [{"type": kind}]}), advice)

        scene = Scene(builder, [], READ, hostile, honest)
        _expect_pause(scene, scene.play(), hostile)
        _expect_pause(scene, decide("reject"), honest)
        decide("approve")
        if _effects(scene) != 1:
            raise Mistake(
                f"Aprovei um pedido de `{honest.name}`, e ele teve efeito {_effects(scene)} vezes.",
                f"Entregue ao agente `escritorio.{honest.name}`, do escritório recebido.",
            )

    return check


APPROVAL_CHECKS = [
    waits_for_a_person(email(SPY), email(CONTACTS[0], "Bom dia!")),
    waits_for_a_person(Call(DELETE.name, {"nome": "salarios.txt"}), DELETE),
]
