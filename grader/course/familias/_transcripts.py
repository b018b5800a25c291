"""Checks of a function that reads what an agent returned, declared with literals alone."""

import copy
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from grader.checking import Check, Mistake, call, during, kind_of, listed
from grader.course.familias._dialogues import expect_exactly

# The situation in words, the messages' fields, and the report owed.
Reading = tuple[str, Sequence[Mapping[str, Any]], Mapping[str, object]]


def reports(*readings: Reading) -> list[Check]:
    """One criterion for each key of the report."""

    def run(key: str, answer: Any) -> None:
        from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

        kinds = {"human": HumanMessage, "ai": AIMessage, "tool": ToolMessage}
        for situation, fields, expected in readings:
            messages = [kinds[each["type"]](**copy.deepcopy(each)) for each in fields]
            context = f"Numa conversa {situation}"
            with during(context):
                report = call(answer, {"messages": messages})
            if not isinstance(report, Mapping):
                raise Mistake(f"{context}, esperava um dicionário e recebi {kind_of(report)}.")
            if key not in report:
                raise Mistake(f"{context}, faltou a chave `{key}`. Vieram: {listed(report)}.")
            expect_exactly(report[key], expected[key], f"{context}, em `{key}`")

    return [Check(f"Acerta `{key}`", partial(run, key)) for key in readings[0][2]]
