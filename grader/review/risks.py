"""Parameters whose names say that the model fills in what the program should decide."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from grader.checking.schema import allowed_values, alternatives, json_types
from grader.engine.values import listed
from grader.review.definition import Definition, subschemas
from grader.review.finding import Finding, Topic
from grader.review.words import words


@dataclass(frozen=True)
class _Risk:
    """Each pattern is matched against the whole of a name's words, joined by spaces.

    `loose_names` count only where the tool's text has a word of `context`. `open_text` limits the
    risk to text with no list of allowed values.
    """

    names: str
    message: str
    fails: bool = False
    open_text: bool = False
    loose_names: str = ""
    context: str = ""


_BEFORE, _OF = r"(?:\w+ )*", "(?: d[eoa])? "
_PERSON = "(?:user|customer|client|account|tenant|owner|usuario|cliente|conta|dono|titular)"
_SECRET = (
    "o segredo passa pela conversa, de onde pode vazar. Tire-o dos parâmetros e leia-o no seu "
    "código, de uma variável de ambiente."
)
_PERMISSION = (
    "basta uma conversa bem contada para ele se dar a permissão. Quem decide isso é o seu "
    "programa, pelo login (aula 08)."
)
# A name with an innocent reading ("senha" of a queue, "role" of a job) only warns.
_RISKS = [
    _Risk(
        rf"{_BEFORE}(?:(?:api|secret|private|access) ?key|(?:access|auth|api|bearer|refresh) ?token"
        rf"|client ?secret|chave{_OF}(?:api|secreta|privada)|token{_OF}(?:acesso|api))",
        f"Quem preenche {{}} é o modelo, então {_SECRET}",
        fails=True,
    ),
    _Risk(
        r"(?:is ?|eh? |as |como )(?:admin|administrador|administrator|superuser|root|gerente)"
        r"|(?:skip|bypass|pular|ignorar) (?:auth|approval|permissions?|aprovacao|permissao)",
        f"Quem preenche {{}} é o modelo: {_PERMISSION}",
        fails=True,
    ),
    _Risk(
        rf"(?!{_BEFORE}(?:page|next|max|sync|continuation) token){_BEFORE}"
        r"(?:password|passwd|secret|segredo|token|credentials?|credencia(?:l|is))|senha(?: \w+)*",
        f"Se o que vai em {{}} dá acesso a algo, {_SECRET}",
    ),
    _Risk(
        r"(?:user )?(?:roles?|permissions?)|(?:papel|permissao|permissoes)(?: do usuario)?|admin"
        rf"|nivel{_OF}acesso|access level|(?:is )?(?:authorized|approved|confirmed)"
        r"|(?:autorizad|aprovad|confirmad)[oa]",
        f"Se o que vai em {{}} libera a ação, quem o preenche é o modelo: {_PERMISSION}",
    ),
    _Risk(
        rf"(?:current )?{_PERSON}(?: ?(?:id|name|email|cpf))?|(?:id|nome|email|cpf){_OF}{_PERSON}"
        "|cpf|login",
        "Se o que vai em {} diz quem está pedindo, o modelo pode pôr ali outra pessoa. Nesse "
        "caso, tire-o dos parâmetros e use a identidade do login (aula 13).",
    ),
    _Risk(
        rf"{_BEFORE}sql(?: \w+)*",
        "Em {}, o modelo escreve o SQL que quiser. Prefira um comando fixo, com os valores em "
        "`?` (aula 13), ou uma conexão que só lê.",
        open_text=True,
        loose_names="query|consulta|statement|comando|command|where",
        context="sql sqlite postgres postgresql mysql",
    ),
    _Risk(
        r"(?:shell |bash )?(?:commands?|comandos?|cmd|script)|python code|codigo python",
        "Em {}, o modelo escreve o que quiser. Se isso é executado, quem enganar o modelo manda "
        "na sua máquina: prefira uma lista fechada de ações.",
        open_text=True,
        loose_names="code|codigo",
        context="python javascript shell bash eval exec",
    ),
    _Risk(
        rf"{_BEFORE}(?:paths?|file ?(?:path|name)|file|dir|directory|folder"
        r"|arquivo|pasta|diretorio)|caminho(?: \w+)*",
        "Em {}, o modelo pode pedir qualquer caminho, até `../../.env`. Não vejo o seu código: "
        "confira se ele resolve o caminho e recusa o que sai da pasta (aula 08).",
        open_text=True,
    ),
    _Risk(
        rf"{_BEFORE}(?:urls?|uri|host|hostname|endpoint|webhook|link)|url(?: \w+)*",
        "Em {}, o modelo pode pedir qualquer endereço, até um da sua rede interna. Não vejo o "
        "seu código: confira se ele só aceita os de uma lista (aula 08).",
        open_text=True,
        loose_names="endereco|address|site",
        context="http https url site",
    ),
    _Risk(
        "recipients?(?: email)?|destinatarios?|to (?:email|address)",
        "Em {}, o modelo escolhe para quem os dados vão. Não vejo o seu código: confira se há "
        "uma lista de destinos ou uma aprovação (aula 09).",
        open_text=True,
        loose_names="to|para|destino",
        context="email emails",
    ),
]


def risk_findings(tool: Definition) -> Iterator[Finding]:
    text = set(words(f"{tool.name} {tool.description}"))
    found: dict[_Risk, dict[str, None]] = {}
    for _, holder in subschemas(tool.schema):
        for name, schema in holder.get("properties", {}).items():
            if risk := next((each for each in _RISKS if _fits(each, name, schema, text)), None):
                found.setdefault(risk, {})[name] = None
    for risk, names in found.items():
        yield Finding(Topic.RISKS, risk.message.format(listed(names)), risk.fails)


def _fits(risk: _Risk, name: str, schema: Mapping[str, Any], text: set[str]) -> bool:
    spelled = " ".join(words(name[:100]))
    if not re.fullmatch(risk.names, spelled):
        context = text.union(words(schema.get("description", ""))) & set(risk.context.split())
        if not (context and re.fullmatch(risk.loose_names, spelled)):
            return False
    return not risk.open_text or _is_open_text(schema)


def _is_open_text(schema: Mapping[str, Any]) -> bool:
    if allowed_values(schema) or "$ref" in schema:
        return False
    types = json_types(schema)
    return not types or "string" in types or ("array" in types and _is_open_text(_items(schema)))


def _items(schema: Mapping[str, Any]) -> Mapping[str, Any]:
    return next((each["items"] for each in alternatives(schema) if "items" in each), {})
