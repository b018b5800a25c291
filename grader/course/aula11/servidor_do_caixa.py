from dataclasses import replace

from grader.checking import Case, Exercise, Slip, is_function, is_tool, returns
from grader.course.aula11._serving import SERVER_SYMPTOMS, on_served_tool

_REGISTERED, _DESCRIBED = is_tool("calcular_troco", preco=float, pago=float)
_SWAPPED = Slip(
    lambda price, paid: price - paid,
    "A subtração está invertida: o troco é o que foi pago menos o preço.",
)


EXERCISE = Exercise(
    id="servidor_do_caixa",
    title="Um primeiro servidor MCP",
    starter='''
from mcp.server import MCPServer


def servidor_do_caixa():
    servidor = MCPServer("caixa", log_level=None)

    # falta uma linha aqui
    def calcular_troco(preco: float, pago: float) -> float:
        """Calcula o troco de uma compra, em reais, a partir do preço e do valor pago."""
        return ...  # troque os três pontos pela conta

    return servidor
''',
    checks=[
        is_function(),
        *on_served_tool(
            "calcular_troco",
            _REGISTERED,
            # Reaching the catalog at all is half of the work here.
            replace(_DESCRIBED, passive=False),
            returns(
                "Devolve o troco ao cliente",
                Case({"preco": 37.5, "pago": 50}, 12.5),
                Case({"preco": 3.65, "pago": 200.5}, 196.85),
                Case({"preco": 19.9, "pago": 19.9}, 0),
                slips=[_SWAPPED],
            ),
        ),
    ],
    examples=[12.5],
    symptoms=SERVER_SYMPTOMS,
    hints=[
        "Compare com `servidor_da_biblioteca`: que linha vem logo acima do `def` de dentro?",
        "Escreva `@servidor.tool()` no lugar do comentário. O troco é o valor pago menos o preço.",
    ],
    why="O decorador registra a função nesse servidor, com o esquema tirado dos tipos. Sem ele, a "
    "função existe, mas não aparece no catálogo de nenhum cliente.",
)
