from grader.checking import (
    Advice,
    Case,
    Exercise,
    advisory,
    definition_of,
    is_tool,
    no_eval,
    refuses,
    returns,
)


def _sum(a: float, b: float, operation: str, result: float, *slips: tuple[object, str]) -> Case:
    return Case({"a": a, "b": b, "operation": operation}, result, slips=slips)


_SWAPPED = "Os operandos estão trocados: `a` vem primeiro, `b` depois."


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
            _sum(3, 0, "add", 3),
            advice="Confira o caso `add`: ele devolve `a + b`, mesmo com zero ou negativos.",
        ),
        returns(
            "Subtrai",
            _sum(10, 4, "subtract", 6, (-6, _SWAPPED)),
            _sum(1.5, 7.75, "subtract", -6.25),
            _sum(9, 0, "subtract", 9),
            _sum(-4, -4, "subtract", 0),
            advice="Confira o caso `subtract`: ele devolve `a - b`, mesmo com zero ou negativos.",
        ),
        returns(
            "Multiplica",
            _sum(234, 987, "multiply", 230958),
            _sum(-1.5, 2.5, "multiply", -3.75),
            _sum(12, 0, "multiply", 0),
            advice="Confira o caso `multiply`: ele devolve `a * b`, mesmo com zero ou negativos.",
        ),
        returns(
            "Divide",
            _sum(7, 2, "divide", 3.5, (2 / 7, _SWAPPED), (3, "`//` corta os decimais. Use `/`.")),
            _sum(1000, -7, "divide", -142.857),
            _sum(0, 5, "divide", 0),
            _sum(6, 1, "divide", 6),
            _sum(3, 0.004, "divide", 750),
            advice="Confira o caso `divide`: ele devolve `a / b` sempre que `b` não é zero.",
        ),
        refuses(
            "Explica a divisão por zero",
            {"a": 5, "b": 0, "operation": "divide"},
            {"a": 0, "b": 0, "operation": "divide"},
            advice="Antes de dividir, veja se `b` é zero e devolva uma frase que explique o erro.",
            may_raise=True,
        ),
        refuses(
            "Explica a operação desconhecida",
            {"a": 2, "b": 3, "operation": "teleport"},
            {"a": 8, "b": 2, "operation": "xyz"},
            advice="Para uma operação desconhecida, devolva uma frase que diga quais existem.",
            may_raise=True,
        ),
        _own_docstring,
    ],
    examples=[230958],
    hints=[
        "Comece por `@tool` acima do `def`, e pelos tipos: `a: float, b: float, operation: str`.",
        'Um `if operation == "add":` para cada operação, cada um com seu `return`.',
        'Na divisão, teste `b == 0` antes. Depois de todos os `if`, ponha `return "Erro: ..."`.',
    ],
    why="O modelo só escolhe entre quatro contas que você escreveu, e nenhum texto dele vira "
    "código. Os dois erros voltam como frases, que ele consegue ler para se corrigir.",
)
