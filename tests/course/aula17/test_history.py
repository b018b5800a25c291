import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.checking import Mistake
from grader.course import COURSE
from grader.course.aula17._history import keeps, messages_of

steps = st.lists(st.integers(1, 3), max_size=3).map(
    lambda sizes: "".join(" c" + " t" * size for size in sizes)
)
plots = st.builds(
    lambda system, turns, now: system + "".join(f"h{each} a " for each in turns) + f"h{now}",
    st.sampled_from(["s ", ""]),
    st.lists(steps, max_size=3),
    steps,
)
quick = settings(max_examples=60, derandomize=True, deadline=None)


def is_paired(messages):
    asked = [call["id"] for each in messages for call in getattr(each, "tool_calls", [])]
    return asked == [each.tool_call_id for each in messages if each.type == "tool"]


@pytest.fixture(scope="module")
def published():
    return COURSE.solution("aparar_historico").defined()


@quick
@given(plots, st.integers(1, 20))
def test_the_published_answer_never_orphans_a_result(published, plot, limit):
    messages = messages_of(plot)
    kept = published(messages, limit)
    assert is_paired(kept)
    assert kept[-1] is messages[-1]
    assert next(each for each in kept if each.type != "system").type == "human"


@quick
@given(plots, st.data())
def test_a_missing_message_fails_and_a_broken_pair_is_named_only_if_there_is_one(plot, data):
    everything = range(len(plot.split()))
    gone = data.draw(st.sets(st.sampled_from(everything), min_size=1))

    def answer(messages, _):
        return [each.model_copy() for at, each in enumerate(messages) if at not in gone]

    with pytest.raises(Mistake) as raised:
        keeps("", (plot, 99, everything)).run(answer)
    named = "órfão" in raised.value.seen or "sem um dos seus resultados" in raised.value.seen
    assert named != is_paired(answer(messages_of(plot), 99))
