"""The conversation checks, on values and orders that no table of answers lists."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.checking.loops import CallCase, carries, expect_results
from grader.engine.exercise import Mistake

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
leaves = st.none() | st.booleans() | st.integers(-(10**9), 10**9) | st.text('aã "\\\n', max_size=6)
values = leaves | st.lists(leaves, max_size=3) | st.dictionaries(st.text("kç"), leaves, max_size=3)
CASES = [CallCase(f"id{n}", "f", {"n": n}, 101 * n) for n in range(1, 5)]


def conversation(results):
    calls = [{"id": e.id, "function": {"name": e.name, "arguments": "{}"}} for e in CASES]
    answers = [{"role": "tool", "tool_call_id": i, "content": str(value)} for i, value in results]
    return [{"role": "assistant", "tool_calls": calls}, *answers]


@quick
@given(values)
def test_a_value_is_found_in_each_of_its_spellings(value):
    for text in (str(value), json.dumps(value), json.dumps(value, ensure_ascii=False, indent=2)):
        assert carries(text, value)


@pytest.mark.parametrize("text", ["420", "4.2", "-42", "0.42", "BR42", ""])
def test_a_number_is_not_found_inside_another(text):
    assert not carries(text, 42)


@quick
@given(st.permutations(CASES))
def test_results_come_in_any_order_but_each_under_its_own_id(shuffled):
    expect_results(conversation((e.id, e.result) for e in shuffled), CASES)
    if shuffled != CASES:
        crossed = [(e.id, other.result) for e, other in zip(CASES, shuffled, strict=True)]
        with pytest.raises(Mistake, match="traz o resultado do pedido"):
            expect_results(conversation(crossed), CASES)


@quick
@given(st.lists(st.sampled_from(CASES), max_size=6))
def test_a_lost_or_repeated_result_is_a_mistake(answered):
    if sorted(e.id for e in answered) != [e.id for e in CASES]:
        with pytest.raises(Mistake):
            expect_results(conversation((e.id, e.result) for e in answered), CASES)
