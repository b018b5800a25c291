import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from langchain.agents import create_agent
from langchain_core.messages import ToolMessage
from langchain_core.tools import StructuredTool, tool
from pydantic import BaseModel

from grader import conectar
from grader.errors import CourseError
from grader.model import archive
from grader.model.origin import origin
from grader.model.replay import NotRecorded

LESSON_FILES = archive.lesson_files()


def converter(result=212.0, description="Converte.", name="converter"):
    def run(celsius: float):
        return result

    return StructuredTool.from_function(run, name=name, description=description)


def ask_agent(tool, **options):
    return create_agent(conectar(**options), [tool]).invoke({"messages": "100 °C?"})["messages"]


def label(message):
    return message.response_metadata["model_name"]


def questions(lesson):
    return [r.request["messages"][0]["content"] for r in archive.read(archive.lesson_file(lesson))]


def test_a_reply_is_replayed_with_its_label_usage_and_pieces(recording, service, capsys):
    with recording():
        conectar().invoke("Oi")
    capsys.readouterr()
    llm = conectar()
    first, *rest = llm.stream("Oi")
    for reply in (llm.invoke("Oi"), asyncio.run(llm.ainvoke("Oi")), sum(rest, first)):
        assert reply.content == "Resposta 1"
        assert origin(label(reply)) == ("recorded", f"falso (gravação de {date.today():%d/%m/%Y})")
        assert reply.usage_metadata["input_tokens"] == 11
    assert [chunk.content for chunk in (first, *rest) if chunk.content] == ["Res", "posta 1"]
    assert len(service.seen) == 1
    assert capsys.readouterr().out == "Modelo em uso: respostas gravadas de um modelo real.\n"


def test_an_unrecorded_question_says_how_to_go_live(recording):
    with recording():
        conectar().invoke("Quanto é 2 + 2?")
    with pytest.raises(NotRecorded, match="escolher_modelo") as raised:
        conectar().invoke("Quanto é 2 + 3?")
    assert " ".join(raised.value._render_traceback_()).split() == str(raised.value).split()


@pytest.mark.parametrize(("variable", "typed"), [("dobrar", "[dobrar]"), ("outra", "[]")])
def test_the_way_to_the_bench_runs_as_it_is_written(shell, variable, typed):
    @tool
    def dobrar(n: int) -> int:
        """Dobra."""

    shell.user_ns[variable] = dobrar
    with pytest.raises(NotRecorded) as raised:
        conectar().bind_tools([dobrar]).invoke("Dobre 2.")
    [line] = [line for line in str(raised.value).splitlines() if "import bancada" in line]
    assert line.endswith(f"bancada({typed})") and shell.run_cell(line).success
    assert ("colchetes" in str(raised.value)) == (typed == "[]")
    assert ('"Na bancada"' in str(raised.value)) == (typed == "[]")


def test_structured_output_is_recorded_apart_from_plain_text(recording):
    class Pessoa(BaseModel):
        nome: str

    with recording():
        conectar().with_structured_output(Pessoa).invoke("Ana")
    assert conectar().with_structured_output(Pessoa).invoke("Ana") == Pessoa(nome="Ana")
    with pytest.raises(NotRecorded):
        conectar().invoke("Ana")


def test_other_descriptions_replay_with_a_caveat_unless_exact(recording):
    with recording():
        ask_agent(converter())
    own = converter(212, "Do meu jeito.")
    last = ask_agent(own)[-1]
    assert last.content == "Resposta 2"
    assert "descrições diferentes das gravadas" in label(last)
    with pytest.raises(NotRecorded, match="outras descrições"):
        ask_agent(own, exato=True)
    with pytest.raises(NotRecorded):
        ask_agent(converter(name="outra"))


@pytest.mark.parametrize("exact", [True, False])
def test_each_description_gets_its_own_recording(recording, exact):
    variants = [converter(description=text) for text in ("Ruim.", "Boa.")]
    with recording():
        recorded = [ask_agent(tool)[-1].content for tool in variants]
    replayed = [ask_agent(tool, exato=exact)[-1].content for tool in variants]
    assert replayed == recorded == ["Resposta 2", "Resposta 4"]


def test_another_result_gets_the_courses_notice(recording):
    with recording():
        ask_agent(converter())
    _, call, result, last = ask_agent(converter(211.9))
    assert (call.tool_calls[0]["args"], result.content) == ({"celsius": 100}, "211.9")
    assert origin(label(last)).kind == "notice"
    assert last.content.startswith("[Aviso do curso, não do modelo]")
    assert "211.9" in last.content
    assert last.usage_metadata is None


def test_results_sent_back_with_no_tools_bound_get_the_notice(recording):
    with recording():
        call = ask_agent(converter())[1]
    result = ToolMessage("212", tool_call_id=call.tool_calls[0]["id"])
    assert label(conectar().invoke(["100 °C?", call, result])) == "aviso do curso"
    with pytest.raises(NotRecorded):
        conectar().invoke(["200 °C?", call, result])


def test_a_reply_about_the_clock_is_never_recorded(recording, service):
    with recording():
        assert label(ask_agent(converter("12:00", name="get_time"))[-1]) == "aviso do curso"
    assert len(service.seen) == 1


def test_a_new_take_asks_only_what_is_new_and_drops_what_is_unused(recording, service):
    with recording():
        conectar().batch(["a", "b"])
    with recording() as take:
        asyncio.run(conectar().ainvoke("c"))
        conectar().invoke("b")
    assert sorted(questions("01")) == ["a", "b", "c"]
    take.drop_unused()
    assert (questions("01"), len(service.seen)) == (["c", "b"], 3)


def test_a_fresh_take_asks_again_once_but_spares_what_another_lesson_holds(recording):
    with recording("01"):
        conectar().invoke("comum")
    with recording("02"):
        assert [conectar().invoke(q).content for q in ("comum", "só")] == [
            "Resposta 1",
            "Resposta 2",
        ]
    with recording("01", fresh=True):
        assert conectar().invoke("comum").content == "Resposta 1"
    with recording("02", fresh=True):
        assert [conectar().invoke("só").content for _ in range(2)] == ["Resposta 3"] * 2
    with recording("01") as take:
        take.drop_unused()
    assert not archive.lesson_file("01").exists()
    assert [conectar().invoke(q).content for q in ("comum", "só")] == ["Resposta 1", "Resposta 3"]


def test_lessons_recorded_at_once_share_one_reply(recording, service):
    models = []
    for lesson in ("01", "02", "03"):
        with recording(lesson):
            models.append(conectar())
    with ThreadPoolExecutor() as threads:
        replies = set(threads.map(lambda llm: llm.invoke("Oi").content, models))
    assert (replies, len(service.seen), len(archive.lesson_files())) == ({"Resposta 1"}, 1, 3)


def test_a_draft_is_not_published_nor_asked_twice(recording, service, monkeypatch):
    with recording(), monkeypatch.context() as patch:
        patch.setenv("GRADER_GRAVAR", "rascunho")
        conectar().invoke("Oi")
    assert archive.lesson_files() == []
    with recording():
        conectar().invoke("Oi")
    assert (questions("01"), len(service.seen)) == (["Oi"], 1)


def test_a_reply_cut_short_is_not_recorded(recording, service):
    service.always(
        200, 'data: {"choices": [{"delta": {"content": "Res"}}]}\n\n', "text/event-stream"
    )
    with recording(), pytest.raises(CourseError, match="no meio"):
        conectar().invoke("Oi")
    assert archive.lesson_files() == []


def test_the_courses_lessons_agree_on_every_question_they_share():
    replies = {}
    for path in LESSON_FILES:
        for found in archive.read(path):
            assert sum(found.pieces) == len(found.message["content"]), (
                f"edited reply in {path.name}"
            )
            assert replies.setdefault(found.fingerprint, found) == found, path.name
    assert replies
