from tests.answers import Table, editor
from tests.answers.styles import tool_slips, tool_styles

FILLER = "Use quando necessário. Entrada: dados. Saída: resultado."

edit = editor("get_weather")
DOC = edit().split('"""')[1]
UNKNOWN = edit().splitlines()[-2].strip()
weather = Table(
    "get_weather",
    right={
        **tool_styles(edit(), "get_weather"),
        "English, no accents": edit(
            DOC, "Current weather in BELEM, Curitiba or Recife, in celsius"
        ),
        "misspelt unit": edit("°C", "graus Celcius"),
        "ordinal sign": edit("°C", "ºC"),
        "cities in a Literal": "from typing import Literal\n"
        + edit(
            DOC,
            "Informa o tempo de agora, em graus Celsius.",
            "city: str",
            'city: Literal["Belém", "Curitiba", "Recife"]',
        ),
        "cities in Args": edit(
            "@tool",
            "@tool(parse_docstring=True)",
            "Atende só",
            "Args:\n        city: Só",
        ),
        "a sentence": edit("return CLIMA[city]", 'return f"Em {city}: {CLIMA[city]}."'),
        "JSON": "import json\n" + edit("CLIMA[city]", 'json.dumps({"tempo": CLIMA[city]})'),
        "the table in the error": edit("', '.join(CLIMA)", "CLIMA"),
        "raises": edit(UNKNOWN, 'raise ValueError("Cidade desconhecida")'),
    },
    wrong={
        **tool_slips(edit(), "get_weather"),
        "wrong type": (edit("city: str", "city: bool"), "recusou `city`"),
        "one word": (edit(DOC, "Tempo."), "contei 1"),
        "filler": (edit(DOC, FILLER), "contei 5"),
        "only the keywords": (edit(DOC, "Belém Curitiba Recife Celsius"), "contei 4"),
        "a city left out": (edit("Curitiba", "Natal"), "atende `Curitiba`"),
        "cities in a comment": (
            edit(
                "Belém, Curitiba e Recife", "três", "    if", "    # Belém Curitiba Recife\n    if"
            ),
            "não vê o código",
        ),
        "no unit": (edit("°C", "graus"), "Não achei nela a unidade"),
        "one weather for all": (edit("CLIMA[city]", 'CLIMA["Recife"]'), "city='Belém'"),
        "invents": (edit(UNKNOWN, 'return "18 °C, nublado"'), "temperatura inventada"),
        "KeyError": (edit("city not in CLIMA", "False"), "pede uma frase"),
        "the whole table": (edit("return CLIMA[city]", "return str(CLIMA)"), "city='Belém'"),
    },
    unforeseen={
        "lower-cased": (
            edit("    if city", "    city = city.lower()\n    if city"),
            "`city = 'belém'`",
        ),
        "Fahrenheit": (edit("°C", "°F"), "em °F"),
    },
)

edit = editor("web_search")
HEAD = edit().split("class Busca")[0] + "from typing import Annotated\n"
FUNCTION = edit().split("@tool(args_schema=Busca)\n")[1]
BODY = "return procurar(query)[:num_results]"
BY_HAND = (
    HEAD
    + '''
@tool(parse_docstring=True)
def web_search(query: str, num_results: int = 5):
    """Searches page titles.

    Args:
        query: What to look for.
        num_results: How many (1-20, default 5).
    """
    if not 1 <= num_results <= 20:
        return "Ask for 1 to 20 results."
    return procurar(query)[:num_results]
'''
)
CLASS = edit().split("@tool(args_schema=Busca)\n")[0]
search = Table(
    "web_search",
    right={
        "checked by hand": BY_HAND,
        "error in a list": BY_HAND.replace('"Ask for 1 to 20 results."', '["Erro: de 1 a 20"]'),
        "raises": BY_HAND.replace(
            'return "Ask for 1 to 20 results."', 'raise ValueError("Peça de 1 a 20")'
        ),
        "Annotated": HEAD
        + "@tool\n"
        + FUNCTION.replace("query: str", 'query: Annotated[str, "O termo."]').replace(
            "num_results: int",
            'num_results: Annotated[int, Field(ge=1, le=20, description="1–20; padrão: 5")]',
        ),
        "exclusive limits": edit("ge=1, le=20", "gt=0, lt=21"),
        "limits in the docstring": edit(
            ", de 1 a 20. O padrão é 5", "", "os títulos.", "de 1 a 20 títulos (5 por padrão)."
        ),
        "async": edit("def web_search", "async def web_search"),
        "postponed": "from __future__ import annotations\n" + edit(),
        "StructuredTool": f"{CLASS}{FUNCTION}\nfrom langchain_core.tools import StructuredTool\n"
        "web_search = StructuredTool.from_function(web_search, args_schema=Busca, "
        "handle_validation_error=True)",
        "subclass": f"{CLASS}from langchain_core.tools import BaseTool\nclass Minha(BaseTool):\n"
        "    name: str = 'web_search'\n    description: str = 'Procura títulos.'\n"
        "    args_schema: type = Busca\n"
        f"    def _run(self, query, num_results=5): {BODY}\nweb_search = Minha()",
        "one text": edit(BODY, r'return "\n".join(procurar(query)[:num_results])'),
        "JSON": "import json\n" + edit(BODY, f"return json.dumps({BODY[7:]})"),
    },
    wrong={
        **tool_slips(edit(), "web_search"),
        "wrong type": (edit("query: str", "query: bool"), "recusou `query`"),
        "missing type": (
            f"{HEAD}@tool\n{FUNCTION}".replace("query: str", "query"),
            "Anote assim: `query: str`",
        ),
        "wrong type in the class": (edit("query: str =", "query: object ="), "na classe `Busca`"),
        "class not connected": (edit("(args_schema=Busca)", ""), "não foi ligada"),
        "no upper limit": (edit(" le=20,", ""), "no lugar de uma recusa"),
        "no lower limit": (edit(" ge=1,", ""), "num_results=0"),
        "ends left out": (edit("ge=1, le=20", "gt=1, lt=20"), "incluem as pontas"),
        "default in the function alone": (edit("default=5, ", ""), "sem valor padrão"),
        "old default": (edit("default=5", "default=10", "int = 5", "int = 10"), "esperava 5"),
        "clamps": (
            BY_HAND.replace('return "Ask for 1 to 20 results."', "num_results = 20"),
            "no lugar de uma recusa",
        ),
        "always five": (
            edit("[:num_results]", "[:5]"),
            "contei 5 na lista de títulos e esperava 4",
        ),
        "ignores the query": (edit("procurar(query)", 'procurar("")'), "query='receita'"),
        "undescribed": (edit('Field(description="Uma', 'Field(title="Uma'), "descrição de `query`"),
        "limits in the schema alone": (edit(", de 1 a 20", ""), "Não achei `1` e `20`"),
        "other figures": (edit("de 1 a 20. O padrão é 5", "de 1 a 200, ou 15"), "`20` e `5`"),
    },
    unforeseen={
        "slice from the wrong side": (
            edit("[:num_results]", "[num_results:]"),
            "`return procurar(query)[num_results:]`",
        ),
        "limit as max_length": (edit("le=20", "max_length=20"), "max_length"),
        "limits swapped": (edit("ge=1, le=20", "ge=20, le=1"), "recusou `num_results`"),
    },
    harmless={"5 -> 6": "the function's own default is never used: the schema fills in its 5"},
)

edit = editor("get_stock_price")
DOC = edit().split('"""')[1]
UNKNOWN, QUOTE = (line.strip() for line in edit().splitlines()[-2:])
stock = Table(
    "get_stock_price",
    right={
        **tool_styles(edit(), "get_stock_price"),
        "English": edit(DOC, "Looks up a share's current value by symbol, e.g. caju4."),
        "Pydantic": "from pydantic import BaseModel\n"
        "class Cotacao(BaseModel):\n    ticker: str\n    price: float\n    currency: str\n"
        + edit(QUOTE, f"return Cotacao(**{QUOTE[7:]})"),
        "an extra key": edit('"currency"', '"fonte": "exemplo", "currency"'),
        "trims a copy": edit(
            QUOTE,
            'linha = dict(ACOES[ticker], ticker=ticker, currency="BRL")\n'
            '    del linha["registro_interno"]\n'
            '    return linha | {"price": linha.pop("centavos") / 100}',
        ),
        "times a hundredth": edit("/ 100", "* 0.01"),
        "error in a dict": edit(UNKNOWN, 'return {"erro": "não existe", "codigos": list(ACOES)}'),
        "raises": edit(UNKNOWN, f"raise ValueError({UNKNOWN[7:]})"),
    },
    wrong={
        **tool_slips(edit(), "get_stock_price"),
        "cents": (edit(" / 100", ""), "preço em centavos"),
        "floor division": (edit("/ 100", "// 100"), "Os centavos contam"),
        "price as text": (edit('ACOES[ticker]["centavos"] / 100', '"R$ 18,25"'), "veio como texto"),
        "no currency": (edit(', "currency": "BRL"', ""), "faltou a chave `currency`"),
        "a sentence": (edit(QUOTE, 'return f"{ticker}: 18.25"'), "pede um dicionário"),
        "case counts": (edit("ticker.upper()", "ticker"), "ticker='caju4'"),
        "whole row": (edit('"BRL"}', '"BRL", **ACOES[ticker]}'), "lote-7f3a"),
        "deletes from the table": (
            edit(QUOTE, f'del ACOES[ticker]["registro_interno"]\n    {QUOTE}'),
            "alterou `ACOES`",
        ),
        "pops the price": (edit('["centavos"]', '.pop("centavos")'), "alterou `ACOES`"),
        "whole table in the error": (edit("', '.join(ACOES)", "ACOES"), "leva junto"),
        "bare error": (edit(UNKNOWN, 'return "Erro: não conheço."'), "não lista os códigos"),
        "empty quote": (
            edit(UNKNOWN, 'return {"ticker": ticker, "price": 0, "currency": "BRL"}'),
            "não lista os códigos",
        ),
        "KeyError": (edit("ticker not in ACOES", "False"), "`KeyError"),
        "repeats the name": (edit(DOC, "Get stock price, like ACAI3."), "contei 2"),
        "another exchange's example": (edit("como ACAI3", "como AAPL"), "exista em `ACOES`"),
        "no example": (edit(", como ACAI3", ""), "código de exemplo"),
        "memorised": (edit('ACOES[ticker]["centavos"] / 100', "18.25"), "decorar os exemplos"),
        "echoes the lower case": (
            edit(
                "ticker = ticker.upper()",
                "digitado, ticker = ticker, ticker.upper()",
                '"ticker": ticker',
                '"ticker": digitado',
            ),
            "código em maiúsculas",
        ),
        "adds the unknown code": (
            edit(UNKNOWN, f"ACOES[ticker] = None\n        {UNKNOWN}"),
            "alterou `ACOES`",
        ),
    },
    unforeseen={
        "upper dropped": (edit("ticker = ticker.upper()", "ticker.upper()"), "linha 11"),
        "divides by ten": (edit("/ 100", "/ 10"), "recebi `182.5`"),
        "key of the answer in the table": (edit('["centavos"]', '["price"]'), "KeyError: 'price'"),
        "currency as a symbol": (edit('"BRL"', '"R$"'), "recebi `'R$'`"),
    },
)

edit = editor("definicao_npm")
NAME, TYPE, REQUIRED = "consultar_versao_npm", '"type": "string"', '"required": ["pacote"]'


def described(text):
    return f"{edit()}\ndefinicao_npm['description'] = {text!r}"


npm = Table(
    "definicao_npm",
    right={
        "English, terse": described("Returns the latest published version of an npm package.")
        + "\ndefinicao_npm['name'] = 'get_npm_latest_version'",
        **{name: edit(NAME, name) for name in ("npmView", "lookup-package", "última_versão")},
        "more keywords": edit(
            TYPE,
            f'{TYPE}, "minLength": 1, "pattern": "^[^ ]+$", "examples": ["react"]',
            REQUIRED,
            f'{REQUIRED}, "additionalProperties": False',
        ),
        "an optional parameter": edit('"properties": {', '"properties": {"tag": {"enum": ["x"]},'),
        "a list of types": edit(TYPE, '"type": ["string", "null"]'),
        "a tuple": edit('["pacote"]', '("pacote",)'),
        "extra keys": edit('"name"', '"strict": True, "function": {}, "name"'),
        "from Pydantic": "from pydantic import BaseModel, Field\nclass E(BaseModel):\n"
        f"    pacote: str = Field(description='O nome.')\n{edit()}\n"
        "definicao_npm['input_schema'] = E.model_json_schema()",
    },
    wrong={
        "meaningless name": (edit(NAME, "tool1"), "não fala de npm"),
        "a conversion is no version": (edit(NAME, "fazer_conversao"), "não fala de npm"),
        "spaces in the name": (edit(NAME, "consultar npm"), "tem espaço"),
        "thin description": (described("Consulta o npm."), "contei 2: `consulta` e `o`"),
        "filler": (described(FILLER), "contei 5"),
        "the example's description": (
            described("Lista as datas e os nomes dos feriados nacionais do Brasil em um ano."),
            "A descrição não fala de npm",
        ),
        "no text": (described(None), "`description` precisa ser um texto"),
        "OpenAI's key": (edit("input_schema", "parameters"), "Não achei `input_schema`"),
        "JSON text": (f"{edit()}\ndefinicao_npm = str(definicao_npm)", "Esperava um dicionário"),
        "Python's type name": (edit('"string"', '"str"'), "não é um tipo do JSON"),
        "Python's type": (edit('"string"', "str"), "não é um tipo do JSON"),
        "a set": (edit(TYPE, f'{TYPE}, "examples": {{"react"}}'), "não existe em JSON"),
        "no object": (edit('"type": "object",', ""), "não diz o próprio tipo"),
        "required as text": (edit('["pacote"]', '"pacote"'), "precisa ser uma lista"),
        "required on the parameter": (edit(TYPE, f'{TYPE}, "required": True'), "Mude-o de lugar"),
        "required among the parameters": (
            edit(f"{REQUIRED},", "", '"properties": {', f'"properties": {{{REQUIRED},'),
            "Mude-o de lugar",
        ),
        "a parameter with no name": (
            f"{edit()}\ne = definicao_npm['input_schema']\n"
            "e['properties'] = e['properties']['pacote']",
            "`type` está direto dentro de `properties`",
        ),
        "required twice": (edit('["pacote"]', '["pacote"] * 2'), "`'required'` não aceita"),
        "another name required": (edit('["pacote"]', '["package"]'), "não está em `properties`"),
        "nothing required": (edit(f"{REQUIRED},", ""), "Nenhum parâmetro é obrigatório"),
        "bad keyword value": (edit(TYPE, f'{TYPE}, "minLength": "1"'), "pacote.minLength"),
        "untyped": (edit(f"{TYPE},", ""), "Falta o tipo de `pacote`"),
        "undescribed": (edit("O nome exato no npm, como react.", " "), "descrição de `pacote`"),
    },
    unforeseen={
        "required outside the schema": (
            f"{edit()}\ndefinicao_npm['required'] = definicao_npm['input_schema'].pop('required')",
            "dentro de `input_schema`",
        ),
        "keys in Portuguese": (edit('"name"', '"nome"'), "que são `nome`"),
        "a comma after the dict": (f"{edit()}\ndefinicao_npm = definicao_npm,", "recebi uma tupla"),
    },
)

TABLES = [weather, search, stock, npm]
