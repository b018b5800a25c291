"""Hosted services as they behave, through `conectar()` and the exported programs' client."""

import asyncio
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import conectar
from grader.model import service as service_module
from grader.model.probe import GREETING
from grader.model.refusals import LONGEST_WAIT, LiveError, explanation
from grader.model.service import LiveService
from grader.model.standalone import ask_service, configured_service
from tests.model.hosted import JSON, free_tier, gemini_quota, groq, openrouter

KEY = "gsk_S3gr3d0MuitoComprido9z7Q"
quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def lesson(request=GREETING):
    reply = conectar().invoke(request["messages"])
    return reply.content, [(call["name"], call["args"]) for call in reply.tool_calls]


def program(request=GREETING):
    message = ask_service(configured_service(""), request)["choices"][0]["message"]
    calls = [call["function"] for call in message.get("tool_calls", [])]
    return message["content"], [(call["name"], json.loads(call["arguments"])) for call in calls]


both = pytest.mark.parametrize("ask", [lesson, program])


@pytest.fixture(autouse=True)
def key(monkeypatch, clock):
    monkeypatch.setenv("GRADER_CHAVE", KEY)


def failure(ask):
    with pytest.raises(LiveError) as raised:
        ask()
    return str(raised.value)


def reply_of(message):
    return {"choices": [{"message": message}]}


UPSTREAM = json.dumps({"error": {"errors": [{"message": "Schema has no properties"}]}})


@pytest.mark.parametrize(
    ("status", "body", "says", "quotes"),
    [
        (429, gemini_quota("Day", 20), "cota diária", "limit: 20"),
        (429, gemini_quota("Day", 0), "cota nenhuma", "limit: 0"),
        (400, [{"error": {"message": "API key not valid."}}], "recusou a chave", "not valid"),
        (
            404,
            [{"error": {"message": "This model is no longer available"}}],
            "não existe",
            "longer",
        ),
        (404, openrouter(404, "Check your privacy setting"), "recusou o pedido", "privacy"),
        (402, openrouter(402, "Buy more"), "sem crédito", "Buy more"),
        (429, openrouter(429, "free-models-per-day. Add credits"), "cota diária", "Add credits"),
        (400, openrouter(400, "Provider error", raw=UPSTREAM), "erro 400", "has no properties"),
        (200, openrouter(402, "Spent"), "sem crédito", "Spent"),
        (200, {"choices": [{"message": {"content": ""}, "error": "Down"}]}, "falhou", "Down"),
        (429, groq("Over tokens per day (TPD). Try again in 9m3s"), "cota diária", "9m3s"),
        (429, groq("Pay up", code="insufficient_quota"), "sem crédito", "Pay up"),
        (429, groq("Try again in 1h2m"), "não passou", "1h2m"),
        (413, groq("Too large for tokens per minute"), "erro 413", "Too large"),
        (422, {"detail": [{"loc": ["body"], "msg": "Field required"}]}, "erro 422", "required"),
        (404, {"detail": "Not Found"}, "confira o endereço", "Not Found"),
        (502, "upstream connect error", "erro 502", "upstream connect"),
    ],
)
def test_a_refusal_is_named_quoted_and_not_waited_for(
    status, body, says, quotes, live_service, clock
):
    live_service.always(status, body)
    said = failure(program)
    ours, theirs = said.split("O serviço disse:")
    assert says in ours and quotes in theirs
    assert failure(lesson).splitlines()[0] == said
    assert (len(live_service.seen), clock.now) == (2, 0)


@both
@pytest.mark.parametrize("quoted", [KEY, f"Bearer%20{KEY}", KEY[:12], "gsk_S3****9z7Q", "...9z7Q"])
def test_the_key_is_hidden_however_it_is_quoted(ask, quoted, live_service):
    live_service.always(401, groq(f"Incorrect: {quoted} is revoked"))
    assert failure(ask).split("“")[1].startswith("Incorrect: ")
    assert not any(part in failure(ask) for part in ("gsk_", "S3", "9z7Q"))


@both
def test_a_lessons_24_questions_end_at_5_a_minute(ask, live_service, clock, capsys):
    free_tier(live_service, clock)
    assert len({ask()[0] for _ in range(24)}) == 24
    assert 240 <= clock.now < 250
    assert "".join(capsys.readouterr()).count("Continuo em 61 s") == 4


def test_questions_asked_together_wait_for_as_long_as_any_is_answered(live_service, clock):
    free_tier(live_service, clock, a_minute=2)
    replies = asyncio.run(conectar().abatch(["Oi"] * 10))
    assert len(replies) == len(live_service.answered) == 10
    assert clock.now > LONGEST_WAIT


@both
@pytest.mark.parametrize(
    ("body", "headers", "first"),
    [
        (groq("Slow down"), {"retry-after": "7"}, 8),
        (groq("Please try again in 1m2.5s."), {}, 64),
        (groq("Please try again in 350ms."), {}, 2),
        (openrouter(429, "free-models-per-min"), {}, 20),
    ],
)
def test_waiting_has_a_bound(ask, body, headers, first, live_service, clock):
    live_service.always(429, body)
    live_service.extra_headers = headers
    assert "tente mais tarde" in failure(ask)
    assert clock.pauses[0] == first
    assert 120 <= clock.now <= LONGEST_WAIT and len(live_service.seen) < 25


@both
@pytest.mark.parametrize(
    "message",
    [None, "oi", {}, {"content": 7}, {"tool_calls": ["f"]}, {"tool_calls": [{"function": {}}]}],
)
def test_a_malformed_message(ask, message, live_service):
    live_service.always(200, reply_of(message))
    assert "fora do formato" in failure(ask)


@both
def test_a_message_that_only_differs_in_form(ask, live_service):
    call = {"function": {"name": "f", "arguments": {"x": 1}}}
    live_service.always(
        200, reply_of({"content": [{"type": "text", "text": "Oi"}], "tool_calls": [call]})
    )
    assert ask() == ("Oi", [("f", {"x": 1})])


@both
def test_a_reply_that_is_cut(ask, live_service):
    live_service.always(200, '{"choices": [')
    live_service.extra_headers = {"content-length": "500"}
    assert "no meio da resposta" in failure(ask)


@both
def test_a_redirection_is_not_followed(ask, live_service):
    live_service.always(302, "")
    assert "confira o endereço" in failure(ask)
    assert len(live_service.seen) == 1


@both
def test_groq_takes_our_user_agent(ask, live_service):
    def respond(path, body):
        unwelcome = "urllib" in live_service.seen[-1].headers["user-agent"]
        return (403, "text/plain", "1010") if unwelcome else live_service.chat(path, body)

    live_service.respond = respond
    assert ask() == ("Resposta 1", [])


@both
@pytest.mark.parametrize(
    ("written", "reply"),
    [
        ('{"name": "f", "arguments": {"tamanho": "M"}}', ("", [("f", {"tamanho": "M"})])),
        ("<function=f>", ("<function=f>", [])),
    ],
)
def test_a_call_that_groq_withholds_arrives_and_says_so(ask, written, reply, live_service, capsys):
    live_service.always(400, groq("Off schema", code="tool_use_failed", failed_generation=written))
    assert ask() == reply
    assert "Off schema" in "".join(capsys.readouterr())


@both
def test_gemini_gets_a_signature_on_past_calls(ask, live_service, monkeypatch):
    def respond(path, body):
        if "thought_signature" in str(body["messages"][1]["tool_calls"]):
            return live_service.chat(path, body)
        return 400, JSON, json.dumps([{"error": {"message": "Missing a thought_signature"}}])

    call = {"id": "a", "type": "function", "function": {"name": "f", "arguments": "{}"}}
    turns = [{"role": "assistant", "content": "", "tool_calls": [call]}]
    turns.append({"role": "tool", "tool_call_id": "a", "content": "1"})
    request = {"messages": GREETING["messages"] + turns}
    live_service.respond = respond
    assert "thought_signature" in failure(lambda: ask(request))
    monkeypatch.setattr(service_module, "_GEMINI_HOST", "127.0.0.1")
    assert ask(request)[0] == "Resposta 2"


FIELDS = st.sampled_from(
    ["choices", "message", "content", "role", "tool_calls", "function", "name", "arguments"]
    + ["error", "raw", "code", "failed_generation", "type", "text", "usage"]
)
BODIES = st.recursive(
    st.none() | st.integers() | st.text(max_size=5) | st.just(KEY),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(FIELDS, inner, max_size=3),
    max_leaves=8,
)


@quick
@given(st.sampled_from([200, 400, 404, 429, 500]), BODIES | BODIES.map(reply_of))
def test_any_body_is_a_whole_message_or_a_sentence_without_the_key(status, body):
    try:
        completion, _ = LiveService("https://a.example/v1", "m", KEY).reply(
            status, json.dumps(body)
        )
    except LiveError as error:
        assert KEY not in str(error)
    else:
        message = completion["choices"][0]["message"]
        assert message["role"] == "assistant" and isinstance(message["content"], str)


def test_a_short_key_does_not_garble_the_explanation():
    assert explanation("Bad key k", "k") == "Bad key ***"
