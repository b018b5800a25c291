"""The exercises in which the learner writes a server."""

from grader.checking import Case, Exercise, is_function, returns
from grader.course.aula11._serving import flags_error, keeps_stdout_clean, served, serves


def _change(price: float, paid: float, change: float) -> Case:
    slips = [
        (-change, "A subtração está invertida: o troco é o que foi pago menos o preço."),
        (round(change), "Não arredonde para inteiro: os centavos contam."),
    ]
    return Case({"preco": price, "pago": paid}, change, slips=slips if change else [])


servidor_do_caixa = Exercise(
    id="servidor_do_caixa",
    title="Um primeiro servidor MCP",
    starter='''
from mcp.server.fastmcp import FastMCP


def servidor_do_caixa():
    servidor = FastMCP("caixa", log_level="WARNING")

    # falta uma linha aqui
    def calcular_troco(preco: float, pago: float) -> float:
        """Calcula o troco de uma compra, em reais, a partir do preço e do valor pago."""
        return ...  # troque os três pontos pela conta

    return servidor
''',
    checks=[
        is_function(),
        *serves("calcular_troco", preco=float, pago=float),
        served(
            "calcular_troco",
            returns(
                "Devolve o troco ao cliente",
                _change(37.5, 50, 12.5),
                _change(3.15, 200, 196.85),
                _change(19.9, 19.9, 0),
                advice="O troco é `pago - preco`, mesmo quando dá zero.",
            ),
        ),
    ],
    examples=[12.5],
    hints=[
        "Compare com `servidor_da_biblioteca`: que linha vem logo acima do `def` de dentro?",
        "Escreva `@servidor.tool()` no lugar do comentário. O troco é o valor pago menos o preço.",
    ],
    why="O decorador registra a função nesse servidor, com o esquema tirado dos tipos. Sem ele, a "
    "função existe, mas não aparece no catálogo de nenhum cliente.",
)


def _purchase(total: float, times: int) -> dict[str, object]:
    return {"total": total, "vezes": times}


servidor_do_crediario = Exercise(
    id="servidor_do_crediario",
    title="Erros e avisos num servidor MCP",
    starter='''
import sys

from mcp.server.fastmcp import FastMCP


def servidor_do_crediario():
    servidor = FastMCP("crediario", log_level="WARNING")

    @servidor.tool()
    def calcular_parcela(total: float, vezes: int) -> float:
        """Calcula o valor de cada parcela de uma compra, de 1 a 12 vezes sem juros."""
        print("Calculando a parcela de", total)
        if vezes > 12:
            return "Erro: parcelamos de 1 a 12 vezes."
        return total / vezes

    return servidor
''',
    checks=[
        is_function(),
        *serves("calcular_parcela", total=float, vezes=int),
        served(
            "calcular_parcela",
            returns(
                "Calcula a parcela, de 1 a 12 vezes",
                Case(_purchase(250, 4), 62.5),
                Case(_purchase(89.9, 1), 89.9),
                Case(_purchase(1000, 12), 83.333),
                advice="De 1 a 12 vezes, incluindo o 1 e o 12, a parcela é `total / vezes`.",
            ),
        ),
        flags_error(
            "Recusa mais de 12 vezes, com `isError`",
            "calcular_parcela",
            _purchase(600, 13),
            _purchase(90, 48),
            advice='Acima de 12 vezes, use `raise ValueError("sua frase")`: é a exceção que o '
            "servidor transforma em `isError`.",
        ),
        flags_error(
            "Recusa menos de 1 vez, com `isError`",
            "calcular_parcela",
            _purchase(600, 0),
            _purchase(90, -3),
            advice="Zero e negativos também estão fora da faixa. Recuse-os com `raise`, antes de "
            "dividir.",
        ),
        keeps_stdout_clean(
            "calcular_parcela", _purchase(250, 4), _purchase(600, 13), _purchase(600, 0)
        ),
    ],
    hints=[
        "O `print` aceita `file=sys.stderr`, como no programa que você gravou em arquivo.",
        "Veja como `localizar_livro` recusa um título. E o que acontece com `vezes=0`?",
        "Troque o `return` do erro por `raise ValueError(...)`, para `vezes < 1 or vezes > 12`.",
    ],
    why="Com `raise`, o cliente recebe a frase marcada como erro, e o `-> float` continua sendo "
    "verdade. O aviso vai para `stderr`, porque `stdout` é o canal das respostas.",
)
