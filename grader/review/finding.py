"""One thing to mend in a tool."""

from dataclasses import dataclass
from enum import Enum


class Topic(Enum):
    """What a review looks at, worded as no more than what it sees in a tool with no finding."""

    NAME = "O nome está no formato que os serviços aceitam"
    SCHEMA = "O esquema é válido e não traz nada que os serviços sabidamente recusem"
    DESCRIPTION = "Há uma descrição, com alguma palavra além dos nomes"
    PARAMETERS = "Os parâmetros têm tipo, e nenhum limite ficou só no esquema"
    RISKS = "Nenhum parâmetro tem nome de segredo, permissão, identidade ou acesso livre"
    DISTINCT = "Nenhum nome e nenhuma descrição se repetem"


@dataclass(frozen=True)
class Finding:
    """One that does not fail the tool is a warning: what was seen may be right for this tool."""

    topic: Topic
    message: str
    fails: bool = False
