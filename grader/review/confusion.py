"""Tools of one list that a model could take for each other, found without trying every pair."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from grader.engine.values import code
from grader.review.definition import Definition
from grader.review.finding import Finding, Topic
from grader.review.vocabulary import Kind, meanings, terms
from grader.review.words import without_labels

_ALIKE = 0.6
# Alike tools share their rarer subjects, so each meets only the latest few that have those.
_RAREST, _LATEST = 4, 8


@dataclass(frozen=True)
class _Profile:
    name: str
    text: str
    action: str | None
    subjects: set[str]
    named_after: set[str]


def confusion_findings(tools: list[Definition]) -> list[Finding]:
    found = [
        Finding(
            Topic.DISTINCT,
            f"Há {count} ferramentas chamadas {code(name)}. O modelo chama pelo nome, então só uma "
            "delas pode rodar: dê um nome a cada uma.",
            cost=0.3,
            ceiling=0.4,
        )
        for name, count in Counter(tool.name for tool in tools).items()
        if count > 1 and name
    ]
    described = [_profile(tool) for tool in tools if tool.description.strip()]
    return found + [_finding(*pair) for pair in _alike_pairs(described)]


def _profile(tool: Definition) -> _Profile:
    said, name = terms(without_labels(tool.description)), terms(tool.name)
    # The first verb is what the tool does; later ones tell what it returns or when to use it.
    verbs = [term.meaning for term in said[:3] + name if term.kind is Kind.ACTION]
    return _Profile(
        name=tool.name,
        text=" ".join(tool.description.casefold().split()),
        action=next(iter(verbs), None),
        subjects=meanings(said, Kind.SUBJECT),
        named_after=meanings(name, Kind.SUBJECT),
    )


def _alike_pairs(profiles: list[_Profile]) -> list[tuple[_Profile, _Profile]]:
    """Each tool with the earlier one most like it, if any is alike enough."""
    frequency = Counter(subject for profile in profiles for subject in profile.subjects)
    earlier: defaultdict[str, list[_Profile]] = defaultdict(list)
    pairs = []
    for profile in profiles:
        shared = sorted((frequency[s], s) for s in profile.subjects if frequency[s] > 1)
        keys = [f"={profile.text}", *(subject for _, subject in shared[:_RAREST])]
        if profile.action and not profile.subjects:
            keys.append(f"only {profile.action}")
        rivals = [r for key in keys for r in earlier[key][-_LATEST:] if r.name != profile.name]
        closest = max(rivals, key=lambda rival: _likeness(rival, profile), default=None)
        if closest and _likeness(closest, profile) >= _ALIKE:
            pairs.append((closest, profile))
        for key in keys:
            earlier[key].append(profile)
    return pairs


def _likeness(one: _Profile, other: _Profile) -> float:
    if one.text == other.text:
        return 2
    if one.action and other.action and one.action != other.action:
        return 0
    if _told_apart_by_name(one, other):
        return 0
    either = one.subjects | other.subjects
    return len(one.subjects & other.subjects) / len(either) if either else 1


def _told_apart_by_name(one: _Profile, other: _Profile) -> bool:
    """Each is named after something that only its own description speaks of."""
    return all(
        this.named_after & (this.subjects - that.subjects)
        for this, that in ((one, other), (other, one))
    )


def _finding(one: _Profile, other: _Profile) -> Finding:
    same = one.text == other.text
    message = (
        f"{code(one.name)} e {code(other.name)} têm "
        f"{'a mesma descrição' if same else 'descrições muito parecidas'}, e o modelo pode "
        "confundi-las. Diga em cada uma o que só ela faz e quando usar a outra, ou junte as duas."
    )
    return Finding(Topic.DISTINCT, message, cost=0.2, ceiling=0.45 if same else 1)
