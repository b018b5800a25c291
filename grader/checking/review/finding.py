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


def code(text: object) -> str:
    """Someone else's text as one short piece of `code` in a message."""
    line = " ".join(str(text).replace("`", "'").split())
    return f"`{line if len(line) <= 70 else line[:69] + '…'}`"


def listed(items: list[str], most: int = 6) -> str:
    """The items as code in a Portuguese list, cut short when there are many."""
    shown = [code(item) for item in items[:most]]
    if len(items) > most:
        shown.append(f"mais {len(items) - most}")
    return " e ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
