"""One thing to mend in a tool."""

from dataclasses import dataclass
from enum import Enum


class Topic(Enum):
    """What a review looks at, worded as the criterion that a tool with no finding meets."""

    DESCRIPTION = "A descrição diz o que a ferramenta faz"
    NAME = "O nome é claro e aceito pelos serviços"
    PARAMETERS = "Os parâmetros têm tipo e explicação"
    LIMITS = "Limites e valores padrão estão também no texto"
    DISTINCT = "Uma ferramenta não se confunde com outra"


@dataclass(frozen=True)
class Finding:
    """`cost` comes off the mark and orders the findings; `ceiling` is the best mark left."""

    topic: Topic
    message: str
    cost: float
    ceiling: float = 1.0
