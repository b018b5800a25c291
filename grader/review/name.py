"""Findings about a tool's name."""

import re

from grader.engine.values import code
from grader.review.definition import Definition
from grader.review.finding import Finding, Topic
from grader.review.vocabulary import Kind, meanings, terms

_ACCEPTED = re.compile(r"[A-Za-z0-9_-]{1,64}")
_PLACEHOLDERS = {"fn", "func", "fun", "tmp", "temp", "aux"}
_REMEDY = "Use um verbo e um objeto, como `consultar_cep`."


def name_findings(tool: Definition) -> list[Finding]:
    if tool.name.strip() in ("", "<lambda>"):
        message = (
            "A ferramenta não tem nome, e é pelo nome que o modelo a chama. Preencha `name` ou, no "
            f"lugar de `lambda`, escreva `def`. {_REMEDY}"
        )
        return [Finding(Topic.NAME, message, cost=0.3, ceiling=0.4)]
    if not _ACCEPTED.fullmatch(tool.name):
        message = (
            f"Serviços como o da OpenAI recusam o nome {code(tool.name)}. Use até 64 letras sem "
            "acento, dígitos, `_` ou `-`, sem espaços."
        )
        return [Finding(Topic.NAME, message, cost=0.25)]
    if not meanings(terms(tool.name), Kind.SUBJECT, Kind.ACTION) - _PLACEHOLDERS - {"get"}:
        message = (
            f"O nome {code(tool.name)} não diz com o que a ferramenta trabalha, e ele é a primeira "
            f"pista que o modelo lê. {_REMEDY}"
        )
        return [Finding(Topic.NAME, message, cost=0.15)]
    return []
