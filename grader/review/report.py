"""Findings gathered into a mark and a result."""

from collections.abc import Iterable
from dataclasses import replace

from grader.engine.result import Criterion, Result
from grader.engine.values import code
from grader.review.confusion import confusion_findings
from grader.review.definition import Definition, as_list, read, read_all
from grader.review.description import description_findings
from grader.review.finding import Finding, Topic
from grader.review.limits import limit_findings
from grader.review.name import name_findings
from grader.review.parameters import parameter_findings

PASS_MARK = 0.7
# A finding that costs no more than this is a suggestion: its criterion still counts as met.
_SUGGESTION = 0.05


def review(given: object) -> Result:
    """Reviews a tool, a function, a definition dict or a list of them."""
    tools = as_list(given)
    return _review_one(read(given)) if tools is None else _review_many(read_all(tools))


def advice(tool: object) -> list[str]:
    """The findings alone, most important first."""
    return review(tool).mensagens


def _review_one(tool: Definition) -> Result:
    findings = _findings(tool)
    topics = [topic for topic in Topic if topic is not Topic.DISTINCT]
    return _result(tool.name or "ferramenta sem nome", _mark(findings), findings, topics)


def _review_many(tools: list[Definition]) -> Result:
    """A list is as good as its worst tool: a mean would hide one bad tool among many."""
    findings = confusion_findings(tools)
    marks = [_mark(findings)]
    for position, tool in enumerate(tools, 1):
        own = _findings(tool)
        marks.append(_mark(own))
        label = code(tool.name) if tool.name else f"Item {position}"
        findings += [replace(finding, message=f"{label}: {finding.message}") for finding in own]
    subject = "1 ferramenta" if len(tools) == 1 else f"{len(tools)} ferramentas"
    return _result(subject, min(marks), findings, Topic)


def _findings(tool: Definition) -> list[Finding]:
    checks = (description_findings, name_findings, parameter_findings, limit_findings)
    return [finding for check in checks for finding in check(tool)]


def _mark(findings: list[Finding]) -> float:
    """Small faults never fail a tool, however many: only a ceiling does."""
    polish = max(PASS_MARK, 1.0 - sum(finding.cost for finding in findings))
    return round(float(min([polish, *(finding.ceiling for finding in findings)])), 2)


def _result(subject: str, mark: float, findings: list[Finding], topics: Iterable[Topic]) -> Result:
    faulty = {finding.topic for finding in findings if finding.cost > _SUGGESTION}
    by_importance = sorted(findings, key=lambda finding: (finding.ceiling, -finding.cost))
    return Result(
        titulo=f"Revisão de {subject}",
        status="correto" if mark >= PASS_MARK else "incorreto",
        nota=mark,
        mensagens=[finding.message for finding in by_importance],
        criterios=[Criterion(topic.value, topic not in faulty) for topic in topics],
    )
