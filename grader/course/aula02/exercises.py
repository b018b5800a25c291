from grader.checking.contracts import definition_of, is_tool, no_eval
from grader.checking.outputs import Case, refuses, returns
from grader.engine.exercise import Advice, Exercise, advisory


def _savings(principal: float, rate: float, years: int, total: float) -> Case:
    slips = [
        (
            total - principal,
            "Isso são só os juros. O enunciado pede o montante: principal + juros.",
        ),
        (principal * (1 + rate * years), "Isso é juro simples. No composto, `years` é expoente."),
        (principal * (1 + rate / 100) ** years, "A taxa já vem em decimal: não divida por 100."),
        (principal * (1 + rate) * years, "Em Python, potência é `**`. Um `*` só multiplica."),
        (principal * (1 + rate / 12) ** (12 * years), "Os juros rendem por ano, e não por mês."),
        (round(total), "Não arredonde para inteiro: os centavos contam."),
    ]
    return Case({"principal": principal, "annual_rate": rate, "years": years}, total, slips=slips)


calculate_compound_interest = Exercise(
    id="calculate_compound_interest",
    title="Calcular juros compostos",
    starter='''
from langchain_core.tools import tool


@tool
def calculate_compound_interest(principal: float, annual_rate: float, years: int) -> float:
    """Calcula o montante final de um valor aplicado a juros compostos anuais.

    A taxa vai em decimal: 0.05 significa 5% ao ano.
    """
    return ...  # troque os três pontos pela fórmula
''',
    checks=[
        *is_tool("calculate_compound_interest", principal=float, annual_rate=float, years=int),
        returns(
            "Devolve o montante final",
            _savings(1000, 0.05, 2, 1102.5),
            _savings(2500.5, 0.1, 3, 3328.1655),
            _savings(80, 0.1375, 30, 3816.209),
            _savings(300, 1.5, 2, 1875),
            _savings(0.5, 0.2, 1, 0.6),
            _savings(0, 0.07, 4, 0),
            advice="A cada ano o valor é multiplicado por `1 + annual_rate`. A potência é `**`.",
        ),
        returns(
            "Aceita zero anos",
            Case({"principal": 750, "annual_rate": 0.08, "years": 0}, 750),
            advice="Zero anos é um prazo válido: o dinheiro continua o mesmo.",
        ),
        returns(
            "Aceita taxa zero",
            Case({"principal": 420.9, "annual_rate": 0, "years": 6}, 420.9),
            advice="Taxa zero é uma taxa válida: o dinheiro continua o mesmo.",
        ),
    ],
    examples=[1102.5],
    hints=[
        "Depois de um ano você tem `principal * (1 + annual_rate)`. E depois de dois?",
        "Multiplicar `years` vezes pelo mesmo fator é elevá-lo a `years`. Em Python, use `**`.",
    ],
    why="Cada ano multiplica o saldo por `1 + annual_rate`. Com zero anos ou taxa zero o fator "
    "vale 1, então a mesma fórmula serve, sem nenhum `if`.",
)


def _text(text: str, advice: str = "", **counts: int) -> Case:
    return Case({"text": text}, counts, advice)


count_text = Exercise(
    id="count_text",
    title="Contar palavras, caracteres e frases",
    starter='''
import re

from langchain_core.tools import tool


@tool
def count_text(text: str) -> dict:
    """Conta as palavras, os caracteres e as frases de um texto."""
    trechos = text.split(".")
    return {
        "words": len(text.split(" ")),
        "characters": len(text),
        "sentences": len(trechos),
    }
''',
    checks=[
        *is_tool("count_text", text=str),
        returns(
            "Conta as palavras",
            _text("Olá mundo. Como vai?", words=4),
            _text("pão  de   queijo", words=3),
            _text(" arroz\nfeijão\tfarofa ", words=3),
            _text("R$\u00a020 no Pix", words=4),
            _text("O guarda-chuva d'água é de 2 reais - é barato", words=10),
            advice="Palavra é o que fica entre espaços em branco, de qualquer tipo e quantidade. "
            "`split()`, sem argumento, separa assim.",
        ),
        returns(
            "Conta os caracteres",
            _text("Olá mundo. Como vai?", characters=20),
            _text("  ação,  já!\n", characters=13),
            _text(" \t ", characters=3),
            advice="Conte todos: espaços, pontuação e quebras de linha, também os das pontas.",
        ),
        returns(
            "Conta as frases",
            _text(
                "Fui. Voltei.", "O trecho vazio depois do último ponto não é frase.", sentences=2
            ),
            _text("Oi! Tudo bem? Tudo.", "Uma frase também termina em `!` ou `?`.", sentences=3),
            _text("Bom dia. Sem ponto final", "O fim do texto também fecha a frase.", sentences=2),
            _text("só isto", "O fim do texto também fecha a frase.", sentences=1),
            _text("Sério?! Não sei... Ah!!!", "Sinais seguidos fecham uma frase só.", sentences=3),
            _text("Acabou. \n", "Um trecho só de espaços não é frase.", sentences=1),
            _text("Vem!Já vou.ok", "A frase acaba no sinal, mesmo sem espaço depois.", sentences=3),
            _text("Oi, Ana; veja:\nchegou.", "Só `.`, `!` e `?` fecham uma frase.", sentences=1),
            _text("Não. Não. É!", "Frases curtas ou repetidas também contam.", sentences=3),
        ),
        returns(
            "Dá zeros para o texto vazio",
            _text("", words=0, characters=0, sentences=0),
            _text("   ", words=0, sentences=0),
            advice="Onde não há nada escrito, não há palavra nem frase.",
        ),
    ],
    examples=["Olá mundo. Como vai?"],
    hints=[
        'Compare `"a  b".split(" ")` com `"a  b".split()` numa célula nova.',
        '`re.split(r"[.!?]", text)` corta o texto em qualquer um dos três sinais. Outro caminho é '
        "trocar `!` e `?` por ponto, com `replace`, antes de cortar.",
        "Sobram trechos vazios ou só de espaços. Conte apenas aqueles em que `trecho.strip()` "
        "não é vazio.",
    ],
    why="`split()` sem argumento ignora espaços repetidos. Nas frases, cortar em todo sinal deixa "
    "trechos em branco, e descartá-los resolve de uma vez o `...`, o ponto final e o texto vazio.",
)


def _sum(a: float, b: float, operation: str, result: float, *slips: tuple[object, str]) -> Case:
    return Case({"a": a, "b": b, "operation": operation}, result, slips=slips)


_SWAPPED = "Os operandos estão trocados: `a` vem primeiro, `b` depois."


@advisory
def _own_docstring(tool: object) -> Advice:
    if "Escreva aqui" in definition_of(tool)["description"]:
        return "A docstring ainda diz “Escreva aqui”, e é isso que o modelo vai ler. Troque-a."
    return None


calculate = Exercise(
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

# Each row is one temperature in the three scales.
_SCALES = ("celsius", "fahrenheit", "kelvin")
_READINGS = [(100, 212, 373.15), (36.6, 97.88, 309.75), (-55, -67, 218.15), (0, 32, 273.15)]


def _conversions(*pairs: tuple[int, int]) -> list[Case]:
    return [
        Case({"value": row[start], "from_unit": _SCALES[start], "to_unit": _SCALES[end]}, row[end])
        for start, end in pairs
        for row in _READINGS
    ]


convert_temperature = Exercise(
    id="convert_temperature",
    title="Converter temperaturas",
    starter="""
from langchain_core.tools import tool


def convert_temperature():
    # Faltam o decorador, os parâmetros com seus tipos, a docstring e as contas.
    ...
""",
    checks=[
        *is_tool("convert_temperature", value=float, from_unit=str, to_unit=str),
        returns(
            "Converte entre Celsius e Fahrenheit",
            *_conversions((0, 1), (1, 0)),
            advice="F = C × 9/5 + 32. Na volta, tire os 32 antes de multiplicar: (F − 32) × 5/9.",
        ),
        returns(
            "Converte entre Celsius e Kelvin",
            *_conversions((0, 2), (2, 0)),
            advice="K = C + 273,15, com os 15 centésimos. Na volta, subtraia.",
        ),
        returns(
            "Converte entre Fahrenheit e Kelvin",
            *_conversions((1, 2), (2, 1)),
            advice="Passe por Celsius: da origem para Celsius, de Celsius para o destino.",
        ),
        returns(
            "Mantém o valor quando as escalas são iguais",
            *_conversions((0, 0), (1, 1), (2, 2)),
            advice="Origem e destino iguais também são um par válido: o valor não muda.",
        ),
        refuses(
            "Explica a escala desconhecida",
            *({"value": 20, "from_unit": "metros", "to_unit": scale} for scale in _SCALES),
            *({"value": 20, "from_unit": scale, "to_unit": "litros"} for scale in _SCALES),
            {"value": 20, "from_unit": "metros", "to_unit": "litros"},
            {"value": 20, "from_unit": "metros", "to_unit": "metros"},
            advice="Antes de qualquer conta, confira as duas escalas e recuse a desconhecida.",
            may_raise=True,
        ),
    ],
    examples=[212],
    hints=[
        "Comece como em `calculate`: `@tool`, os três parâmetros com tipo e uma docstring.",
        "Não escreva nove fórmulas. Leve o valor para Celsius, e de Celsius para o destino.",
        'Com `Literal["celsius", "fahrenheit", "kelvin"]` como tipo das duas escalas, o esquema '
        "recusa as outras por você. Importe `Literal` de `typing`.",
    ],
    why="Com Celsius no meio do caminho, quatro fórmulas cobrem os nove pares. O `Literal` mostra "
    "as escalas ao modelo e barra as desconhecidas antes de a função rodar.",
)

EXERCISES = [calculate_compound_interest, count_text, calculate, convert_temperature]
