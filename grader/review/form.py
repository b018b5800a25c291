"""What can be told from a definition's form. Nothing here judges what a text means."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from grader.checking.schema import alternatives, json_types
from grader.engine.values import code, listed
from grader.review.definition import Definition, subschemas
from grader.review.finding import Finding, Topic
from grader.review.words import own_words, words

# What OpenAI, Anthropic and Gemini all accept.
_TOOL_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,63}")
_PARAMETER_NAME = re.compile(r"[A-Za-z0-9_.-]{1,64}")
_LONGEST = 2000
_EXAMPLE = (
    "Diga o que a ferramenta faz, com o quê e o que devolve, como em “Consulta um CEP de 8 "
    "dígitos e devolve rua, bairro e cidade”."
)
# What LangChain calls `*args`, `**kwargs` and the one text of its oldest kind of tool.
_VARIADIC = ("args", "v__args", "kwargs", "__arg1")
_DROPPED_BY_OLLAMA = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "default")
_IN_WORDS = re.compile(r"positiv|negativ|\bzero\b", re.IGNORECASE)


def name_findings(tool: Definition) -> Iterator[Finding]:
    if tool.name.strip() in ("", "<lambda>"):
        message = (
            "A ferramenta não tem nome, e é pelo nome que o modelo a chama. Preencha `name` ou, no "
            "lugar de `lambda`, escreva `def`."
        )
        yield Finding(Topic.NAME, message, fails=True)
    elif not _TOOL_NAME.fullmatch(tool.name):
        message = (
            f"Há serviços que recusam o nome {code(tool.name)}. Comece por uma letra e use até 64 "
            "letras sem acento, dígitos, `_` ou `-`, sem espaços."
        )
        yield Finding(Topic.NAME, message, fails=True)


def schema_findings(tool: Definition) -> Iterator[Finding]:
    faults = [tool.schema_fault] if tool.schema_fault else _refusals(tool)
    for fault in faults:
        yield Finding(Topic.SCHEMA, f"O esquema dos parâmetros não serve: {fault}.", fails=True)


def _refusals(tool: Definition) -> Iterator[str]:
    if tool.schema and "type" not in tool.schema:
        yield 'os serviços exigem `"type": "object"` no primeiro nível'
    if joined := [key for key in ("anyOf", "oneOf", "allOf") if key in tool.schema]:
        yield f"a Anthropic recusa {listed(joined)} no primeiro nível. Use só `properties`"
    if names := [name for name in tool.parameters if not _PARAMETER_NAME.fullmatch(name)]:
        yield f"a Anthropic recusa {listed(names)}. Use letras sem acento, dígitos e `_`"
    bare = {
        name: None
        for name, schema in subschemas(tool.schema)
        if "array" in schema.get("type", "") and "items" not in schema
    }
    if bare:
        yield f"a OpenAI recusa lista sem `items`, como em {listed(bare)}. Em Python, `list[str]`"


def description_findings(tool: Definition) -> Iterator[Finding]:
    text = tool.description.strip()
    said = words(text)
    if not said:
        cause = "Falta a descrição (numa função, a docstring), e o modelo não vê o seu código."
        yield Finding(Topic.DESCRIPTION, f"{cause} {_EXAMPLE}", fails=True)
    elif len(said) == 1 and said[0].isascii():  # Some scripts write a sentence with no spaces.
        yield Finding(Topic.DESCRIPTION, f"A descrição tem uma palavra só. {_EXAMPLE}", fails=True)
    elif _only_repeats_names(tool):
        cause = "A descrição só repete o nome da ferramenta e dos parâmetros, que o modelo já vê."
        yield Finding(Topic.DESCRIPTION, f"{cause} {_EXAMPLE}")
    elif len(text) > _LONGEST:
        message = (
            f"A descrição tem {len(text)} caracteres e vai inteira em cada chamada ao modelo, "
            "tirando espaço da conversa. Deixe só o que ajuda a escolher e a preencher."
        )
        yield Finding(Topic.DESCRIPTION, message)


def _only_repeats_names(tool: Definition) -> bool:
    # Five letters join "calcula" and "calcular"; words of two are articles and prepositions.
    named = {word[:5] for word in words(" ".join([tool.name, *tool.parameters]))}
    news = [w for w in own_words(tool.description, "") if len(w) > 2 and w[:5] not in named]
    return not (news or re.search(r"\d", tool.description))


def parameter_findings(tool: Definition) -> Iterator[Finding]:
    variadic = [name for name in tool.parameters if name in _VARIADIC]
    if variadic := [name for name in variadic if not tool.parameters[name].get("description")]:
        message = f"{listed(variadic)} não diz ao modelo o que enviar. Dê nome e tipo a cada valor."
        yield Finding(Topic.PARAMETERS, message)
    untyped = [
        name
        for name, schema in tool.parameters.items()
        if not (json_types(schema) or any("$ref" in each for each in alternatives(schema)))
    ]
    if untyped:
        message = (
            f"Falta o tipo de {listed(untyped)}: o modelo pode mandar texto onde você espera um "
            "número. Anote o tipo (`quantidade: int`) ou, no esquema, preencha `type`."
        )
        yield Finding(Topic.PARAMETERS, message)
    unsaid = [
        f"{name}: {limit}"
        for name, schema in tool.parameters.items()
        for limit in _unsaid_limits(schema, f"{schema.get('description', '')} {tool.description}")
    ]
    if unsaid:
        message = (
            f"Não achei no texto os números de {listed(unsaid)}, e o Ollama tira limites e valores "
            "padrão do esquema. Escreva-os também na descrição, como em “de 1 a 20; padrão 5”."
        )
        yield Finding(Topic.PARAMETERS, message)


def _unsaid_limits(schema: Mapping[str, Any], text: str) -> Iterator[str]:
    # Only the digits are compared, because "1.000" and "0,5" are written in two ways.
    said = {_digits(number) for number in re.findall(r"\d+(?:[.,]\d+)*", text)}
    if _IN_WORDS.search(text):
        said |= {_digits("0"), _digits("1")}
    for branch in alternatives(schema):
        for keyword in _DROPPED_BY_OLLAMA:
            value = branch.get(keyword)
            if type(value) in (int, float) and _digits(str(value)) not in said:
                yield f"{keyword}={value}"


def _digits(number: str) -> str:
    return re.sub(r"\D", "", re.sub(r"[.,]00?$", "", number))


def repeat_findings(tools: list[Definition]) -> Iterator[Finding]:
    by_name, by_text = defaultdict(list), defaultdict(list)
    for tool in tools:
        by_name[tool.name].append(tool)
        by_text[" ".join(tool.description.casefold().split())].append(tool.name)
    for name, same in by_name.items():
        if name and len(same) > 1:
            message = (
                f"Há {len(same)} ferramentas chamadas {code(name)}. O modelo chama pelo nome, "
                "então só uma delas pode rodar: dê um nome a cada uma."
            )
            yield Finding(Topic.DISTINCT, message, fails=True)
    for text, names in by_text.items():
        if text and len(set(names)) > 1:
            message = (
                f"{listed(names)} têm a mesma descrição, e o modelo pode confundi-las. Diga em "
                "cada uma o que só ela faz e quando usar a outra, ou junte-as."
            )
            yield Finding(Topic.DISTINCT, message, fails=True)
