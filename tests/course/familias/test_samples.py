"""Every family against the `SAMPLES` of its own test file."""

import pytest

from grader.course.familias import families
from tests.course.familias.grading import card, first, own_tests, variant_of

SAMPLES = [
    pytest.param(family, sample, id=f"{family.id}-{at}")
    for family in families()
    for at, sample in enumerate(own_tests(family).SAMPLES)
]


@pytest.mark.parametrize(("family", "sample"), SAMPLES)
def test_right_answers_pass_and_wrong_ones_are_told_what_was_seen(family, sample):
    which = sample.variant
    variant = variant_of(family, which) if isinstance(which, int) else first(family, *which)
    faults = [
        f"{edits}: rejected with {said!r}"
        for edits in [(), *sample.right]
        if (said := card(variant, *edits, source=sample.source))
    ]
    for *edits, words in sample.wrong:
        said = card(variant, *edits, source=sample.source)
        if not said or words not in said:
            faults.append(f"{edits}: no {words!r} in {said!r}")
    assert not faults, "\n".join(faults)
