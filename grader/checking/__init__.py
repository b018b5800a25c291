"""All that an author needs to declare exercises and questions. See docs/autores.md."""

from grader.checking.agents import STATE_SYMPTOMS, Rehearsal, Runaway, expect_text, not_a_text
from grader.checking.awaiting import MISSING_AWAIT, naming_early_calls, unawaited_in_silence
from grader.checking.calls import call, invoke_tool, unshared, use
from grader.checking.contracts import definition_of, is_function, is_tool, no_eval
from grader.checking.loops import (
    CallCase,
    Message,
    carries,
    expect_fresh_start,
    expect_messages,
    expect_question,
    expect_result,
    expect_results,
    without_leftovers,
)
from grader.checking.outputs import Case, Slip, expect, readable_error, refuses, returns, wrong_kind
from grader.checking.queries import expect_denial, expect_rows
from grader.checking.restart import as_after_a_restart
from grader.checking.schema import allowed_values, alternatives, json_types, tool_definition
from grader.engine.crash import Crash, during
from grader.engine.declared import describe, without_help
from grader.engine.evidence import latest_call
from grader.engine.exercise import Advice, Check, Exercise, Mistake, advisory, criterion, hidden
from grader.engine.learner_code import globals_used, is_learners, methods, names_used, reachable
from grader.engine.lesson import Question, right, wrong
from grader.engine.redaction import alias
from grader.engine.sharing import on_one_run
from grader.engine.surroundings import printed
from grader.engine.values import (
    holds_message,
    is_langchain_tool,
    kind_of,
    listed,
    matches,
    plain,
    show,
    show_arguments,
)
from grader.model.matching import text_of, value_of
from grader.model.script import Call, Reply, Script, Turn
from grader.text import is_error_text, unescaped, without_accents

__all__ = [
    "Advice",
    "Call",
    "CallCase",
    "Case",
    "Check",
    "Crash",
    "Exercise",
    "MISSING_AWAIT",
    "Message",
    "Mistake",
    "Question",
    "Rehearsal",
    "Reply",
    "Runaway",
    "STATE_SYMPTOMS",
    "Script",
    "Slip",
    "Turn",
    "advisory",
    "alias",
    "allowed_values",
    "alternatives",
    "as_after_a_restart",
    "call",
    "carries",
    "criterion",
    "definition_of",
    "describe",
    "during",
    "expect",
    "expect_denial",
    "expect_fresh_start",
    "expect_messages",
    "expect_question",
    "expect_result",
    "expect_results",
    "expect_rows",
    "expect_text",
    "globals_used",
    "hidden",
    "holds_message",
    "invoke_tool",
    "is_error_text",
    "is_function",
    "is_langchain_tool",
    "is_learners",
    "is_tool",
    "json_types",
    "kind_of",
    "latest_call",
    "listed",
    "matches",
    "methods",
    "names_used",
    "naming_early_calls",
    "no_eval",
    "not_a_text",
    "on_one_run",
    "plain",
    "printed",
    "reachable",
    "readable_error",
    "refuses",
    "returns",
    "right",
    "show",
    "show_arguments",
    "text_of",
    "tool_definition",
    "unawaited_in_silence",
    "unescaped",
    "unshared",
    "use",
    "value_of",
    "without_accents",
    "without_help",
    "without_leftovers",
    "wrong",
    "wrong_kind",
]
