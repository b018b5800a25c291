from dataclasses import make_dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.checking import Case, Mistake, Slip, readable_error, returns, unshared
from grader.course import COURSE
from grader.engine.values import holds_message, matches, show
from grader.notebooks.handout import Handout, read_handout

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)
numbers = st.floats(-1e6, 1e6)
values = st.recursive(
    st.none() | st.booleans() | numbers | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@seeded
@given(values)
def test_a_value_matches_itself_and_shows_as_one_short_span(value):
    assert matches(value, value)
    assert show(value).count("`") == 2 and "\n" not in show(value) and len(show(value)) < 310


@seeded
@given(numbers, st.floats(-0.01, 0.01), st.floats(0.011, 10))
def test_numbers_match_within_a_hundredth(number, near, far):
    assert matches(number + near, number) or 0 < abs(number) < 0.03
    assert not matches(0, number) or abs(number) < 1e-8
    assert not matches(number + far, number) and not matches(number - far, number)
    assert not matches(str(number), number)


@seeded
@given(st.floats() | st.integers() | st.none() | st.booleans())
def test_a_number_is_no_message_in_any_wrapping(value):
    assert not any(map(holds_message, [value, str(value), {"erro": value}, [str(value)]]))


@seeded
@given(values)
def test_a_constant_answer_is_never_right_and_never_the_graders_fault(value):
    assert COURSE.grade("calcular_troco", lambda a, b: value).status == "incorreto"


@seeded
@given(st.lists(st.from_regex(r"[a-z_]{1,12}", fullmatch=True), min_size=1), st.text())
def test_a_handout_survives_its_surroundings_but_not_an_edit(names, around):
    handout = Handout("07", tuple(names))
    assert read_handout(f"{around}# {handout}\n{around}") == handout
    assert read_handout(str(handout).replace(f"[{names[0]}", "[", 1)) is None


@pytest.mark.parametrize("message", ["Divisão por zero", "erro", {"e": {"m": "no way"}}])
def test_words_are_a_message(message):
    assert holds_message(message)


@seeded
@given(st.lists(st.booleans(), min_size=4, max_size=4).filter(any))
def test_a_slips_cause_needs_agreement_on_every_case(slipped):
    cases = [Case({"x": x}, 2 * x) for x in range(1, 5)]
    check = returns("Dobra", *cases, slips=[Slip(lambda x: 3 * x, "Triplicou.")])
    with pytest.raises(Mistake) as raised:
        check.run(lambda x: (3 if slipped[x - 1] else 2) * x)
    assert raised.value.cause == ("Triplicou." if all(slipped) else "")


@seeded
@given(st.sampled_from(["erro", "Erro", "ERROR"]), st.text("!.: ❌", max_size=3), st.booleans())
def test_an_error_is_readable_only_with_a_cause(word, signs, raises):
    def saying(text):
        def answer(x):
            if raises:
                raise ValueError(text)
            return text

        return answer

    readable_error(saying(f"{word}{signs} falta o CEP"), {"x": 1}, may_raise=True)
    with pytest.raises(Mistake, match="não diz a causa"):
        readable_error(saying(word + signs), {"x": 1}, may_raise=True)


@seeded
@given(st.integers(2**53, 10**400))
def test_a_large_integer_matches_itself_and_no_neighbour(number):
    assert matches(number, number)
    assert not matches(number + 1, number) and not matches(0.5, number)


@seeded
@given(st.decimals(-1000, 1000, places=2))
def test_a_decimal_may_be_on_either_side(number):
    assert matches(float(number), number) and matches(number, float(number))
    assert not matches(float(number) + 0.02, number)


def test_a_dataclass_may_be_the_expected_value():
    Point = make_dataclass("Point", ["x"])
    assert matches(Point(1), Point(1)) and not matches(Point(2), Point(1))


@seeded
@given(values, st.text(min_size=2))
def test_an_unshared_value_is_equal_and_has_new_texts(value, text):
    given = [value, {"texts": (text, text)}]
    made = unshared(given)
    assert made == given
    assert len({*map(id, made[1]["texts"]), id(text)}) == 3


def test_an_unshared_value_keeps_its_shape():
    circular = []
    circular += [circular, {"back": circular}]
    made = unshared(circular)
    assert made is made[0] is made[1]["back"] is not circular
