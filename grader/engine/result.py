"""The plain record that the card, the terminal, nbval and the class report all render."""

from dataclasses import dataclass, field
from typing import Literal

Status = Literal["correto", "incorreto", "pendente", "erro_do_corretor"]


@dataclass(frozen=True)
class Criterion:
    texto: str
    atendido: bool
    # Why it was not met and, of that account, the cause, where the evidence proved one.
    falha: str = ""
    causa: str = ""
    # The answer met it, but it earns nothing until another criterion is met too.
    em_espera: bool = False
    # The answer was stopped at the time limit, so another run might go otherwise.
    estourou_o_prazo: bool = False


@dataclass(frozen=True)
class Result:
    """Messages are plain text in which `backticks` mark code."""

    titulo: str
    status: Status
    nota: float
    mensagens: list[str] = field(default_factory=list)
    criterios: list[Criterion] = field(default_factory=list)

    def __bool__(self) -> bool:
        return self.status == "correto"
