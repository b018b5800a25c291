"""Findings gathered into a mark and a result."""

from grader.checking.result import Criterion, Result
from grader.checking.review.definition import Definition, is_collection, read, read_all
from grader.checking.review.description import description_findings
from grader.checking.review.finding import Finding, Topic, code

PASS_MARK = 0.7


def review(given: object) -> Result:
    """Reviews a tool, a function, a definition dict or a list of them."""
    return _review_many(read_all(given)) if is_collection(given) else _review_one(read(given))


def advice(tool: object) -> list[str]:
    """The findings alone, most important first."""
    return review(tool).mensagens


def _findings(tool: Definition) -> list[Finding]:
    found = description_findings(tool)
    return sorted(found, key=lambda finding: (finding.ceiling, -finding.cost))


def _mark(findings: list[Finding]) -> float:
    """Small faults never fail a tool, however many: only a ceiling does."""
    polish = max(PASS_MARK, 1 - sum(finding.cost for finding in findings))
    return round(min([polish, *(finding.ceiling for finding in findings)]), 2)


def _result(title: str, mark: float, messages: list[str], criteria: list[Criterion]) -> Result:
    return Result(title, "correto" if mark >= PASS_MARK else "incorreto", mark, messages, criteria)


def _review_one(tool: Definition) -> Result:
    findings = _findings(tool)
    faulty = {finding.topic for finding in findings}
    return _result(
        f"Revisão de {tool.name or 'uma ferramenta sem nome'}",
        _mark(findings),
        [finding.message for finding in findings],
        [Criterion(topic.value, topic not in faulty) for topic in Topic],
    )


def _review_many(tools: list[Definition]) -> Result:
    reviews = [(tool, _findings(tool)) for tool in tools]
    messages = [f"{code(t.name)}: {f.message}" for t, found in reviews for f in found]
    mark = min(_mark(found) for _, found in reviews)
    return _result(f"Revisão de {len(tools)} ferramentas", mark, messages, [])
