import re

from grader.checking import (
    Advice,
    Case,
    Crash,
    Exercise,
    Slip,
    advisory,
    criterion,
    definition_of,
    is_tool,
    no_eval,
    plain,
    readable_error,
    refuses,
    returns,
    use,
)
from grader.course.aula02._options import MISSPELT_OPTION

_SWAPPED = "Os operandos estão trocados: `a` vem primeiro, `b` depois."
_ABOUT_ZERO = re.compile(r"zer[oa]|(?<![\d.,])0\b|\bnul|divisor|denomina", re.IGNORECASE)
_ABOUT_THE_OPERATION = re.compile(r"opera|teleport|xyz|add", re.IGNORECASE)


def _sum(a: float, b: float, operation: str, result: float) -> Case:
    return Case({"a": a, "b": b, "operation": operation}, result)


@criterion("Explica a divisão por zero", passive=True)
def _explains_zero(tool: object) -> Advice:
    try:
        unknown = str(plain(use(tool, {"a": 5, "b": 0, "operation": "xyz"})))
    except Crash as crash:
        unknown = str(crash.error)

    def flaw(error: str) -> str:
        same = error == unknown.replace("xyz", "divide") and not _ABOUT_ZERO.search(error)
        return "a mesma frase da operação desconhecida, que não fala do zero" if same else ""

    divisions = ({"a": a, "b": 0, "operation": "divide"} for a in (5, 0))
    return [
        note
        for each in divisions
        if (note := readable_error(tool, each, may_raise=True, flaw=flaw))
    ]


def _blames_zero(error: str) -> str:
    blames = "zero" in error.lower() and not _ABOUT_THE_OPERATION.search(error)
    return "mas o problema aqui é a operação, que não existe" if blames else ""


@advisory
def _own_docstring(tool: object) -> Advice:
    if "Escreva aqui" in definition_of(tool)["description"]:
        return "A docstring ainda diz “Escreva aqui”, e é isso que o modelo vai ler. Troque-a."
    return None


EXERCISE = Exercise(
    id="calculate",
    title="Uma calculadora sem eval",
    starter='''
from langchain_core.tools import tool


def calculate(a, b, operation):
    """Escreva aqui o que a ferramenta faz."""
    ...
''',
    checks=[
        *is_tool("calculate", a=float, b=float, operation=str),
        no_eval,
        returns(
            "Soma",
            _sum(17, 25, "add", 42),
            _sum(-8.5, 2.25, "add", -6.25),
            _sum(0.75, 1.9, "add", 2.65),
            _sum(3, 0, "add", 3),
            _sum(0, 0, "add", 0),
        ),
        returns(
            "Subtrai",
            _sum(10, 4, "subtract", 6),
            _sum(1.5, 7.75, "subtract", -6.25),
            _sum(9, 0, "subtract", 9),
            _sum(-4, -4, "subtract", 0),
            slips=[Slip(lambda a, b, _: b - a, _SWAPPED)],
        ),
        returns(
            "Multiplica",
            _sum(234, 987, "multiply", 230958),
            _sum(-1.5, 2.5, "multiply", -3.75),
            _sum(12, 0, "multiply", 0),
        ),
        returns(
            "Divide",
            _sum(7, 2, "divide", 3.5),
            _sum(1000, -7, "divide", -142.857),
            _sum(6, 1, "divide", 6),
            _sum(3, 0.004, "divide", 750),
            slips=[
                Slip(lambda a, b, _: b / a, _SWAPPED),
                Slip(
                    lambda a, b, _: a // b, "Isso é a divisão inteira, `//`, que corta os decimais."
                ),
            ],
        ),
        returns("Divide o zero por outro número", _sum(0, 5, "divide", 0), passive=True),
        _explains_zero,
        refuses(
            "Explica a operação desconhecida",
            {"a": 2, "b": 3, "operation": "teleport"},
            {"a": 8, "b": 2, "operation": ""},
            may_raise=True,
            flaw=_blames_zero,
        ),
        _own_docstring,
    ],
    examples=[230958],
    symptoms=MISSPELT_OPTION,
    hints=[
        "Comece por `@tool` acima do `def`, e pelos tipos: `a: float, b: float, operation: str`.",
        'Um `if operation == "add":` para cada operação, cada um com seu `return`.',
        'Na divisão, teste `b == 0` antes. Depois de todos os `if`, ponha `return "Erro: ..."`.',
    ],
    why="O modelo só escolhe entre quatro contas que você escreveu, e nenhum texto dele vira "
    "código. Os dois erros voltam como frases, que ele consegue ler para se corrigir.",
)
