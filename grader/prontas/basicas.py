"""As ferramentas da aula 02, prontas para as aulas seguintes."""

from datetime import datetime

from langchain_core.tools import BaseTool, tool

from grader.notebooks.answers import published

calculate: BaseTool = published("02", "calculate")
convert_temperature: BaseTool = published("02", "convert_temperature")


@tool
def get_word_length(word: str) -> int:
    """Conta quantas letras tem uma palavra."""
    return len(word)


@tool
def get_time() -> str:
    """Informa a data e a hora de agora, no formato 31/12/2030 23:59."""
    return datetime.now().strftime("%d/%m/%Y %H:%M")
