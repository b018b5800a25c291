from tests.answers import Table, editor
from tests.answers.styles import tool_slips, tool_styles

edit = editor("calculate_compound_interest")
FORMULA = "return principal * (1 + annual_rate) ** years"
interest = Table(
    "calculate_compound_interest",
    right={
        **tool_styles(edit(), "calculate_compound_interest"),
        "rounded to cents": edit(
            FORMULA, "return round(principal * (1 + annual_rate) ** years, 2)"
        ),
        "a loop": edit(
            FORMULA,
            "for _ in range(years):\n        principal += principal * annual_rate\n"
            "    return principal",
        ),
        "Decimal": "from decimal import Decimal\n"
        + edit(FORMULA, "return Decimal(principal) * Decimal(1 + annual_rate) ** years"),
        "refuses negatives": edit(
            FORMULA,
            f"if min(principal, annual_rate, years) < 0:\n        return 'Erro'\n    {FORMULA}",
        ),
    },
    wrong={
        **tool_slips(edit(), "calculate_compound_interest"),
        "interest alone": (edit("** years", "** years - principal"), "só os juros"),
        "simple interest": (edit("annual_rate) ** years", "annual_rate * years)"), "juro simples"),
        "percent": (edit("+ annual_rate", "+ annual_rate / 100"), "não divida por 100"),
        "caret": (edit("** years", "^ years"), "potência é `**`"),
        "text": (edit(FORMULA, f"return str({FORMULA[7:]})"), "veio como texto"),
        "whole reais": (edit(FORMULA, f"return round({FORMULA[7:]})"), "arredondado para inteiro"),
        "memorised": (edit(FORMULA, "return 1102.5"), "decorar os exemplos"),
        "zero years refused": (
            edit(FORMULA, f"if years <= 0:\n        return 'Erro'\n    {FORMULA}"),
            "years=0",
        ),
        "a rounded factor": (
            edit("(1 + annual_rate) ** years", "round((1 + annual_rate) ** years, 6)"),
            "principal=1000000.5",
        ),
    },
    unforeseen={
        "no brackets": (edit("(1 + annual_rate)", "1 + annual_rate"), "recebi `1000.0025`"),
        "power of everything": (
            edit("principal * (1 + annual_rate)", "(principal * (1 + annual_rate))"),
            "linha 10",
        ),
        "the example's rate": (edit("+ annual_rate", "+ 0.05"), "annual_rate=0.1"),
        "return inside the loop": (
            edit(
                FORMULA,
                "for _ in range(years):\n        principal *= 1 + annual_rate\n"
                "        return principal",
            ),
            "`principal = 1050.0`",
        ),
    },
)

edit = editor("count_text")
SENTENCES = "len([trecho for trecho in trechos if trecho.strip()])"
count_text = Table(
    "count_text",
    right={
        **tool_styles(edit(), "count_text"),
        "findall": edit(SENTENCES, r'len(re.findall(r"[^.!?\s][^.!?]*", text))'),
        "replace": edit(
            're.split(r"[.!?]", text)', 'text.replace("!", ".").replace("?", ".").split(".")'
        ),
        "marks kept": edit('r"[.!?]"', 'r"(?<=[.!?])(?![.!?])"'),
        "English": edit(
            "Conta as palavras, os caracteres e as frases de um texto.", "Counts text."
        ),
        "an extra key": edit('"characters"', '"lines": 1, "characters"'),
        "Pydantic": "from pydantic import BaseModel\n"
        "class Conta(BaseModel):\n    words: int\n    characters: int\n    sentences: int\n"
        + edit("return {", "return Conta(**{", "    }", "    })", "-> dict", "-> Conta"),
    },
    wrong={
        **tool_slips(edit(), "count_text"),
        "one space": (edit("text.split()", 'text.split(" ")'), "`split()`, sem argumento"),
        "word regex": (edit("text.split()", r're.findall(r"\w+", text)'), "`words = 10`"),
        "full stops only": (edit("[.!?]", "[.]"), "também termina em `!` ou `?`"),
        "commas too": (edit("[.!?]", "[.!?,]"), "Oi, Ana"),
        "counts marks": (edit(SENTENCES, 'sum(map(text.count, ".!?"))'), "número de sinais"),
        "blank stretches": (edit("trecho.strip()", "trecho"), "só de espaços"),
        "stripped": (edit("len(text),", "len(text.strip()),"), "`characters = 13`"),
        "bytes": (edit("len(text),", "len(text.encode()),"), "`characters = 20` e recebi `21`"),
        "translated key": (edit('"words"', '"palavras"'), "faltou a chave `words`"),
        "at least one": (edit(SENTENCES, f"max(1, {SENTENCES})"), "`sentences = 0`"),
        "text": (edit("return {", "return str({", "    }", "    })"), "pede um dicionário"),
        "memorised": (
            edit("len(text.split())", '{"Olá mundo. Como vai?": 4}.get(text, 0)'),
            "decorar os exemplos",
        ),
        "bars in the class": (edit("[.!?]", "[.|!|?]"), "sim | não"),
        "blank pieces kept": (edit(SENTENCES, "len(trechos)"), "trechos em branco"),
        "the starter's sentences": (
            edit('re.split(r"[.!?]", text)', 'text.split(".")', SENTENCES, "len(trechos)"),
            "dois defeitos",
        ),
        "minus one": (edit(SENTENCES, "len(trechos) - 1"), "número de sinais"),
    },
    unforeseen={
        "three signs as one text": (
            edit('re.split(r"[.!?]", text)', 'text.split(".!?")'),
            "`trechos = ['Fui. Voltei.']`",
        ),
        "first one dropped": (edit("trecho.strip()]", "trecho.strip()][1:]"), "recebi `1`"),
        "no class in the pattern": (edit("[.!?]", ".!?"), "`trechos = ['', ''"),
    },
)

edit = editor("calculate")
BY_ZERO = '"Erro: não é possível dividir por zero."'
DIVISION = f"return a / b if b != 0 else {BY_ZERO}"
UNKNOWN = edit().splitlines()[-1].strip()
MATCH = '''
from enum import Enum
from langchain_core.tools import tool
class Op(Enum):
    ADD, SUB, MUL, DIV = "add", "subtract", "multiply", "divide"
@tool
def calculate(a: float, b: float, operation: Op):
    """Does arithmetic; never uses eval."""
    match operation:
        case Op.ADD: return a + b
        case Op.SUB: return a - b
        case Op.MUL: return a * b
        case Op.DIV: return a / b if b else "Cannot divide by zero"
'''
calculate = Table(
    "calculate",
    right={
        **tool_styles(edit(), "calculate"),
        "Enum and match, in English": MATCH,
        "no word of zero": edit("não é possível dividir por zero", "essa divisão não existe"),
        "Literal": "from typing import Literal\n"
        + edit("operation: str", 'operation: Literal["add", "subtract", "multiply", "divide"]'),
        "subclass with an inferred schema": tool_styles(edit(), "calculate")["subclass"].replace(
            "args_schema: type = Entrada", ""
        ),
        "int or float": edit("a: float, b: float", "a: int | float, b: int | float"),
        "error in a dict": edit(BY_ZERO, '{"error": "divisão por zero"}'),
        "ValueError": edit(UNKNOWN, 'raise ValueError("operação desconhecida")'),
        "ToolException": "from langchain_core.tools import ToolException\n"
        + edit(UNKNOWN, 'raise ToolException("operação desconhecida")'),
        "try and except": edit(
            DIVISION,
            "try:\n            return a / b\n"
            "        except ZeroDivisionError as erro:\n            return str(erro)",
        ),
        "more operations": edit(
            UNKNOWN, f'if operation == "power":\n        return a**b\n    {UNKNOWN}'
        ),
        "literal_eval": "import ast\n"
        + edit("return a + b", "return ast.literal_eval(str(a)) + b"),
        "ZeroDivisionError with a sentence": edit(
            DIVISION,
            "if b:\n            return a / b\n"
            '        raise ZeroDivisionError("O divisor veio nulo.")',
        ),
        "one sentence for both errors": edit(BY_ZERO, "AVISO", UNKNOWN, "return AVISO")
        + '\nAVISO = "Operação desconhecida ou divisão por 0."',
    },
    wrong={
        **tool_slips(edit(), "calculate"),
        "int for float": (edit("a: float", "a: int"), "deveria ser `number`"),
        "eval": (edit("return a + b", 'return eval(f"{a} + {b}")'), "usa `eval`"),
        "eval in a helper": (
            "def conta(texto):\n    return eval(texto)\n" + edit("a + b", 'conta(f"{a} + {b}")'),
            "usa `eval`",
        ),
        "eval renamed": ("rodar = eval\n" + edit("a + b", 'rodar(f"{a} + {b}")'), "usa `eval`"),
        "eval by module": (
            "import builtins as bi\n" + edit("a + b", 'bi.eval(f"{a} + {b}")'),
            "usa `eval`",
        ),
        "swapped": (edit("a - b", "b - a"), "operandos estão trocados"),
        "floor division": (edit("a / b", "a // b"), "divisão inteira"),
        "text": (edit("a + b", 'f"{a + b}"'), "veio como texto"),
        "zero crashes": (edit(DIVISION, "return a / b"), "Linha 20: `return a / b`"),
        "zero gives None": (edit(BY_ZERO, "None"), "mensagem de erro e recebi `None`"),
        "zero gives infinity": (edit(BY_ZERO, 'float("inf")'), "mensagem de erro e recebi `inf`"),
        "zero gives no words": (edit(BY_ZERO, '{"op": operation}'), "mensagem de erro"),
        "zero refused everywhere": (
            edit(
                'if operation == "add"',
                'if b == 0:\n        return "Erro"\n    if operation == "add"',
            ),
            "Essa entrada é válida",
        ),
        "a refusal with a digit": (
            edit("b != 0", "b > 0", BY_ZERO, '"Erro: divisão por 0."'),
            "b=-7",
        ),
        "KeyError": (edit(UNKNOWN, "return {}[operation]"), "`KeyError"),
        "silent ValueError": (edit(UNKNOWN, "raise ValueError"), "`ValueError`"),
        "else divides": (edit('if operation == "divide"', "if True"), "teleport"),
        "memorised": (edit("a * b", "230958"), "decorar os exemplos"),
        "zero as an unknown operation": (
            edit('== "divide":', '== "divide" and b != 0:'),
            "não fala do zero",
        ),
        "unknown operation as zero": (
            edit(UNKNOWN, f"return {BY_ZERO}"),
            "o problema aqui é a operação",
        ),
        "bare error": (edit(BY_ZERO, '"Erro!"'), "não diz a causa"),
        "raises a text": (edit(UNKNOWN, 'raise "Não conheço"'), "TypeError"),
        "zero on top refused": (edit("b != 0", "a != 0 and b != 0"), "a=0, b=5"),
        "misspelt operation": (
            edit('== "subtract"', '== "subtrair"'),
            "Essa entrada é válida",
        ),
        "is for ==": (edit('== "add"', 'is "add"'), "compara um texto com `is`"),
        "a piece of the name": (edit('== "add"', 'in ("add")'), "operation=''"),
    },
    unforeseen={
        "or between operations": (edit('== "add"', '== "add" or "soma"'), "`return a + b`"),
        "power for product": (edit("a * b", "a**b"), "OverflowError"),
        "test inverted": (edit("b != 0", "b == 0", BY_ZERO, "0"), "recebi `0`"),
    },
    harmless={"True -> False": "`parse_docstring` only moves text within the description"},
)

edit = editor("convert_temperature")
AS_TEXT = ("from_unit: Escala, to_unit: Escala", "from_unit: str, to_unit: str")
START = "    celsius = value\n"


def checked_by_hand(*lines):
    units = '    escalas = {"celsius", "fahrenheit", "kelvin"}\n'
    return edit(*AS_TEXT, START, units + "".join(f"    {line}\n" for line in lines) + START)


BOTH = "if not {from_unit, to_unit} <= escalas: return 'Escala desconhecida.'"
convert_temperature = Table(
    "convert_temperature",
    right={
        **tool_styles(edit(), "convert_temperature"),
        "checked by hand": checked_by_hand(BOTH),
        "raises": checked_by_hand(BOTH.replace("return ", "raise ValueError(") + ")"),
        "str Enum": "from enum import StrEnum\n"
        + edit(
            'Literal["celsius", "fahrenheit", "kelvin"]',
            'StrEnum("E", "celsius fahrenheit kelvin")',
        ),
        "rounded": edit("return celsius * 9 / 5 + 32", "return round(celsius * 1.8 + 32, 2)"),
    },
    wrong={
        **tool_slips(edit(), "convert_temperature"),
        "options in one text": (edit('"celsius", "f', '"celsius, f'), "próprias aspas"),
        "options capitalised": (edit('"kelvin"', '"Kelvin"'), "grafia do enunciado"),
        "273": (edit("273.15", "273"), "15 centésimos"),
        "no brackets": (edit("(value - 32)", "value - 32"), "entre parênteses"),
        "nothing checked": (edit(*AS_TEXT), "metros"),
        "one side checked": (
            checked_by_hand("if from_unit not in escalas: return 'Escala desconhecida.'"),
            "to_unit='litros'",
        ),
        "shortcut before the check": (
            checked_by_hand("if from_unit == to_unit: return value", BOTH),
            "from_unit='metros', to_unit='metros'",
        ),
        "same scale refused": (
            checked_by_hand(BOTH, "if from_unit == to_unit: return 'Escalas iguais.'"),
            "Escalas iguais.",
        ),
        "zero taken for missing": (checked_by_hand(BOTH, "if not value: return 'Erro'"), "value=0"),
        "decimal comma": (edit("+ 273.15", "+ 273,15"), "decimais levam ponto"),
        "decimal comma on the way in": (edit("5 / 9", "5 / 9,0"), "decimais levam ponto"),
        "whole degrees": (
            edit("return celsius * 9 / 5 + 32", "return round(celsius * 9 / 5 + 32)"),
            "value=36.6",
        ),
        "signs swapped": (
            edit("value - 273", "value + 273", "celsius + 273", "celsius - 273"),
            "sinais estão trocados",
        ),
    },
    unforeseen={
        "farenheit": (
            edit('to_unit == "fahrenheit"', 'to_unit == "farenheit"'),
            "`return celsius`",
        ),
        "capitals in the tests": (edit('== "kelvin"', '== "Kelvin"'), "`celsius = 100.0`"),
        "value for celsius": (
            edit("return celsius + 273", "return value + 273"),
            "`return value + 273.15`",
        ),
        "fraction upside down": (edit("* 9 / 5", "* 5 / 9"), "`return celsius * 5 / 9 + 32`"),
    },
)

TABLES = [interest, count_text, calculate, convert_temperature]
