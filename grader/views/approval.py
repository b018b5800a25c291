"""Approve and refuse buttons for an agent that `HumanInTheLoopMiddleware` has paused.

Nothing waits for a click: the agent's state rests in its checkpointer until one resumes it.
"""

from typing import Any

from grader.errors import CourseError
from grader.views.conversation import read_conversation
from grader.views.html import note
from grader.views.run import Pause, Run
from grader.views.run_view import RunView, permission_request
from grader.views.timeline import draw


class PausedRun(Run):
    def __init__(self, agent: Any, config: dict[str, Any]) -> None:
        super().__init__()
        self.agent = agent
        # A copy, so that reusing the dict for another conversation does not redirect the buttons.
        self.config = {**config, "configurable": dict(config["configurable"])}
        self._state = agent.get_state(self.config)
        self.pause = Pause.of(self._state.interrupts)
        if not self.pause:
            self.add(note("neutral", "O agente não está esperando nenhuma aprovação."))

    def resume(self, pause: Pause) -> None:
        # The decision is about what was shown, never about a newer pause of the same conversation.
        if self.agent.get_state(self.config).config != self._state.config:
            advice = "A conversa já seguiu adiante, e este clique não executou nada."
            self.add(note("neutral", "Este pedido não vale mais.", advice))
            return
        if not self.entries:
            self.add(*read_conversation(self._state))
        super().resume(pause)

    def returned(self, state: Any) -> None:
        super().returned(state)
        self._state = self.agent.get_state(self.config)


class Approval(RunView):
    def __init__(self, run: PausedRun) -> None:
        permissions = run.pause.permissions if run.pause else []
        waiting = [permission_request(p, "Este pedido ainda não rodou.") for p in permissions]
        super().__init__(run, draw([*run.entries, *waiting]))
        self.add_class("grader-approval")


def ask_approval(agent: Any, config: Any) -> Approval:
    if not getattr(agent, "checkpointer", None):
        raise CourseError(
            "O primeiro argumento deve ser um agente criado com `checkpointer=InMemorySaver()`: "
            "é lá que a pausa fica guardada."
        )
    match config:
        case {"configurable": {"thread_id": _}}:
            return Approval(PausedRun(agent, config))
    raise CourseError(
        "O segundo argumento deve ser a mesma configuração do `invoke`, como "
        '`{"configurable": {"thread_id": "1"}}`.'
    )
