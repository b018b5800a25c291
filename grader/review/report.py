"""Findings gathered into a result."""

from collections.abc import Iterable
from dataclasses import replace

from grader.engine.result import Criterion, Result
from grader.engine.values import code
from grader.review import form
from grader.review.definition import Definition, as_list, read, read_all
from grader.review.finding import Finding, Topic
from grader.review.risks import risk_findings

# `nota` only repeats the verdict, for programs that compare it with this: it measures no quality.
_WITH_WARNINGS = 0.7
_CHECKS = (
    form.name_findings,
    form.schema_findings,
    form.description_findings,
    risk_findings,
    form.parameter_findings,
)


def review(given: object) -> Result:
    """Reviews a tool, a function, a definition dict or a list of them."""
    tools = as_list(given)
    return _review_one(read(given)) if tools is None else _review_many(read_all(tools))


def advice(tool: object) -> list[str]:
    """The findings alone, most important first."""
    return [finding.message for finding in _gravest_first(_findings(read(tool)))]


def _review_one(tool: Definition) -> Result:
    # A broken schema has no parameters to vouch for.
    unseen = [Topic.DISTINCT, *([Topic.PARAMETERS, Topic.RISKS] if tool.schema_fault else [])]
    topics = [topic for topic in Topic if topic not in unseen]
    return _result(tool.name or "ferramenta sem nome", _findings(tool), topics)


def _review_many(tools: list[Definition]) -> Result:
    findings = list(form.repeat_findings(tools))
    for position, tool in enumerate(tools, 1):
        label = code(tool.name) if tool.name else f"Item {position}"
        findings += [replace(each, message=f"{label}: {each.message}") for each in _findings(tool)]
    subject = "1 ferramenta" if len(tools) == 1 else f"{len(tools)} ferramentas"
    return _result(subject, findings, Topic)


def _findings(tool: Definition) -> list[Finding]:
    return [finding for check in _CHECKS for finding in check(tool)]


def _gravest_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: not finding.fails)


def _result(subject: str, findings: list[Finding], topics: Iterable[Topic]) -> Result:
    faulty = {finding.topic for finding in findings}
    fails = any(finding.fails for finding in findings)
    return Result(
        titulo=f"Revisão de {subject}",
        status="incorreto" if fails else "correto",
        nota=0.0 if fails else _WITH_WARNINGS if findings else 1.0,
        mensagens=[
            f"{'Falha' if each.fails else 'Aviso'}: {each.message}"
            for each in _gravest_first(findings)
        ],
        criterios=[Criterion(topic.value, topic not in faulty) for topic in topics],
    )
