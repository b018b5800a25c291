import asyncio
import html
import io
import itertools
import json
import re
import threading
from dataclasses import replace
from typing import Literal

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import (
    HumanInTheLoopMiddleware,
    ModelCallLimitMiddleware,
    wrap_tool_call,
)
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from pydantic import BaseModel

from grader import bancada, chamada, conectar, roteiro, verificar
from grader.errors import CourseError
from grader.model import waiting
from grader.model.script import Script
from grader.views.bench import session
from grader.views.bench.export import export
from tests.views.driving import ask, call, fill, press, reply, text


@tool
def dividir(a: float, b: float) -> float:
    """Divide a por b."""
    return a / b


async def cotar(moeda: Literal["dólar", "euro"]) -> str:
    """Cota uma moeda."""
    await asyncio.sleep(0)
    print("consultando", moeda)
    return f"{moeda}: R$ 5"


class Pizza(BaseModel):
    sabor: str
    fatias: int = 8


@pytest.fixture(autouse=True)
def unhurried_clicks(monkeypatch):
    monkeypatch.setattr("grader.views.run_view.monotonic", itertools.count().__next__)


def sent(bench):
    return [(m["role"], m["content"]) for m in bench.run.awaited.request["messages"]]


def test_the_learner_plays_the_model_and_the_tool_really_runs():
    bench = bancada(dividir)
    ask(bench, "Quanto é 7 por 2?")
    assert "Divide a por b." in text(bench) and "return a / b" not in text(bench)
    call(bench, "dividir", a="7", b="2")
    assert sent(bench)[-1] == ("tool", "3.5")
    reply(bench, "Dá 3,5.")
    assert repr(bench).splitlines() == [
        "1. Você",
        "   Quanto é 7 por 2?",
        "2. Você, no papel do modelo, pede uma ferramenta",
        '   dividir({"a": 7, "b": 2})',
        "   # id: call_1",
        "3. Seu programa executa `dividir`",
        "   3.5",
        "   Resposta ao pedido `call_1`",
        "4. Você, no papel do modelo, responde",
        "   Dá 3,5.",
    ]


def test_several_calls_in_a_turn_with_an_async_function_that_prints():
    bench = bancada([dividir, cotar])
    ask(bench)
    call(bench, "cotar", "Mais um pedido", moeda="euro")
    call(bench, "dividir", "Enviar os 2 pedidos", a="1", b="4")
    assert sent(bench)[-2:] == [("tool", "euro: R$ 5"), ("tool", "0.25")]
    assert "(o modelo não vê isto)consultando euro" in text(bench)


def test_results_are_numbered_as_the_model_gets_them():
    bench = bancada([dividir])
    ask(bench)
    call(bench, "dividir", "Mais um pedido", a="1", b="2")
    call(bench, "dividir", "Enviar os 2 pedidos", a="não é número")
    assert "3. Seu programa executa" in text(bench) and "4. O esquema recusa" in text(bench)


def test_off_schema_arguments_and_invented_tools_come_back_as_refusals():
    bench = bancada([dividir])
    ask(bench)
    call(bench, "dividir", a="1,5", b="2")
    assert "O esquema recusa os argumentos: dividir não rodou" in text(bench)
    call(bench, "dividir", "Fugir do esquema")
    fill(bench, "Ferramenta", "inventada")
    press(bench, "Pedir a ferramenta")
    assert "Seu programa não tem inventada" in text(bench)
    assert "Seu programa executa" not in text(bench)


def test_an_error_points_at_the_line_and_hides_nothing_that_ran():
    bench = bancada([dividir])
    ask(bench)
    call(bench, "dividir", a="9", b="4")
    call(bench, "dividir", a="1", b="0")
    assert all(part in text(bench) for part in ["2.25", "ZeroDivisionError", "return a / b"])


def test_a_tool_that_calls_input_is_told_why_nobody_answers(monkeypatch):
    def confirmar() -> str:
        """Pede a confirmação."""
        return input("Pode? ")

    monkeypatch.setattr("sys.stdin", io.StringIO())
    bench = bancada([confirmar])
    ask(bench)
    call(bench, "confirmar")
    assert "não há como responder a um input()" in text(bench)


@pytest.mark.parametrize("saver", [None, InMemorySaver()], ids=["no memory", "checkpointer"])
def test_follow_ups_carry_the_finished_questions_once(saver):
    bench = bancada(lambda llm: create_agent(llm, [dividir], system_prompt="S", checkpointer=saver))
    for question in "ab":
        ask(bench, question)
        reply(bench, question.upper())
    ask(bench, "fails")
    call(bench, "dividir", a="1", b="0")
    ask(bench, "c")
    assert [content for _, content in sent(bench)] == list("SaAbBc")
    press(bench, "Recomeçar")
    ask(bench, "d")
    assert sent(bench) == [("system", "S"), ("user", "d")]


@pytest.mark.parametrize("by", ["the button", "a new bench"])
@pytest.mark.parametrize("asynchronous", [False, True])
def test_a_tool_that_hangs_is_stopped(asynchronous, by):
    started, ended = threading.Event(), threading.Event()

    def girar() -> str:
        """Não acaba."""
        try:
            while True:
                started.set()
        finally:
            ended.set()

    async def dormir() -> str:
        """Não acaba."""
        try:
            started.set()
            await asyncio.sleep(3600)
        finally:
            ended.set()

    hanging = dormir if asynchronous else girar
    bench = bancada([hanging])
    ask(bench)
    call(bench, hanging.__name__, settle=False)
    assert started.wait(60)
    if by == "a new bench":
        bancada([])
    press(bench, "Parar" if by == "the button" else "Atualizar")
    assert ended.wait(60) and "interrompida" in text(bench)
    ask(bench, "De novo")
    assert sent(bench) == [("user", "De novo")]


def guarded(llm, **more):
    return create_agent(
        llm, [dividir], middleware=[HumanInTheLoopMiddleware({"dividir": True})], **more
    )


def test_approval_pauses():
    bench = bancada(lambda llm: guarded(llm, checkpointer=InMemorySaver()))
    ask(bench)
    call(bench, "dividir", "Mais um pedido", a="1", b="0")
    call(bench, "dividir", "Enviar os 2", a="9", b="4")
    press(bench, "Recusar")
    press(bench, "Aprovar")
    assert "Pedido recusado: dividir não rodou" in text(bench) and ("tool", "2.25") in sent(bench)


def test_a_pause_with_nowhere_to_rest_is_explained():
    bench = bancada(guarded)
    ask(bench)
    call(bench, "dividir", a="1", b="1")
    assert "checkpointer=InMemorySaver()" in text(bench)


def test_a_middleware_with_no_async_version_and_a_limit():
    @wrap_tool_call
    def through(request, handler):
        return handler(request)

    locks = [through, ModelCallLimitMiddleware(run_limit=1)]
    bench = bancada(lambda llm: create_agent(llm, [dividir], middleware=locks))
    ask(bench)
    call(bench, "dividir", a="9", b="4")
    assert "2.25" in text(bench) and "Seu programa põe uma resposta" in text(bench)


def test_structured_output_as_a_tool_and_as_a_format():
    bench = bancada(lambda llm: create_agent(llm, [], response_format=Pizza))
    ask(bench)
    call(bench, "Pizza", sabor="atum")
    assert "structured_responsePizza(sabor='atum', fatias=8)" in text(bench)
    bench = bancada(lambda llm: llm.with_structured_output(Pizza))
    ask(bench)
    fill(bench, "sabor", "atum")
    press(bench, "Enviar a resposta")
    assert "devolveuPizza(sabor='atum', fatias=8)" in text(bench)


def test_a_hand_written_cycle_that_crashes_after_running_a_tool():
    def cycle(llm, pergunta):
        request = llm.bind_tools([dividir]).invoke(pergunta).tool_calls[0]
        return dividir.invoke(request["args"]).content

    bench = bancada(cycle)
    ask(bench)
    call(bench, "dividir", a="9", b="4")
    assert "2.25" in text(bench) and "AttributeError" in text(bench)


def test_questions_asked_at_once_take_turns():
    bench = bancada(lambda llm, pergunta: both(llm, pergunta))

    async def both(llm, question):
        return [
            r.content for r in await asyncio.gather(llm.ainvoke(question), llm.ainvoke("outra"))
        ]

    ask(bench)
    reply(bench, "igual")
    reply(bench, "igual")
    assert "['igual', 'igual']" in text(bench)


def test_code_that_uses_another_model_is_told_so():
    bench = bancada(lambda llm: create_agent(roteiro("Oi"), []))
    ask(bench)
    assert "sem chamar o modelo da bancada" in text(bench)


def test_the_copied_script_repeats_the_conversation():
    bench = bancada([dividir])
    ask(bench)
    call(bench, "dividir", "Mais um pedido", a="9", b="4")
    call(bench, "dividir", "Enviar os 2", a="1", b="2")
    reply(bench, 'Dá "2,25".')
    pasted = {}
    exec(export(bench.run.scripts)[1], pasted)
    again = create_agent(pasted["ator"], [dividir]).invoke({"messages": "?"})["messages"]
    assert [m.content for m in again[2:]] == ["2.25", "0.5", 'Dá "2,25".']
    assert "ator = roteiro(" in text(bench)


def paste(shell, bench):
    code = html.unescape(re.search("<pre[^>]*>(.*)</pre>", bench.export.value, re.DOTALL)[1])
    shell.user_ns["display"] = (shown := []).append
    shell.run_cell(code).raise_error()
    return "\n".join(map(str, shown))


def test_with_the_notebooks_tools_the_copied_code_plays_the_scene_by_itself(shell):
    shell.user_ns.update(dividir=dividir, cotar=cotar)
    bench = bancada([dividir, cotar])
    ask(bench, "E o euro?")
    call(bench, "cotar", moeda="euro")
    reply(bench, "Cinco.")
    ask(bench, "Divida por zero.")
    call(bench, "dividir", a="5", b="0")
    shell.run_cell("def dividir(a: float, b: float):\n    'Divide.'\n    return 'consertada'")
    shown = paste(shell, bench)
    for said in ("E o euro?", "euro: R$ 5", "Cinco.", "Divida por zero.", "consertada"):
        assert shown.count(said) == 1


def test_a_loop_without_langchain_gets_a_cerebro_to_copy(shell):
    bench = bancada(lambda cerebro, pedido: cerebro([{"role": "user", "content": pedido}]), [])
    ask(bench)
    reply(bench, "Posso.")
    paste(shell, bench)
    assert shell.user_ns["ator"]([])["content"] == "Posso."
    assert "no lugar de cerebro" in text(bench)


def test_the_schema_can_be_left_right_after_a_result():
    bench = bancada([dividir])
    ask(bench)
    call(bench, "dividir", a="1", b="2")
    press(bench, "Fugir do esquema")
    fill(bench, "Ferramenta", "apagar")
    press(bench, "Pedir a ferramenta")
    assert "não tem apagar" in text(bench)


def test_an_agent_tied_to_the_recordings_is_not_sent_to_the_bench_again():
    agent = create_agent(conectar(), [dividir])
    with pytest.raises(CourseError, match="lambda llm"):
        bancada([agent])
    bench = bancada(lambda llm: agent)
    ask(bench)
    assert "chamou o modelo da aula" in text(bench) and "import bancada" not in text(bench)


def test_a_builder_still_as_handed_out_is_called_an_exercise():
    def criar_assistente(llm, banco, cliente, papel): ...

    assert verificar("criar_assistente", criar_assistente).status == "pendente"
    bench = bancada(lambda llm: criar_assistente(llm, None, "ana", "cliente"))
    assert "criar_assistente ainda está como veio" in text(bench)


def test_a_rate_limit_is_shown_while_it_is_waited_out(live_service, monkeypatch):
    pausing, over = threading.Event(), threading.Event()

    async def pause(_):
        pausing.set()
        over.wait(60)

    monkeypatch.setattr(waiting, "pause_async", pause)
    live_service.always(429, {"error": {"message": "Please try again in 7s."}})
    bench = bancada([])
    fill(bench, "pergunta", "Oi")
    press(bench, "Perguntar", settle=False)
    assert pausing.wait(60)
    press(bench, "Atualizar", settle=False)
    during = text(bench)
    live_service.respond = live_service.chat
    over.set()
    press(bench, "Atualizar")
    assert "Continuo em" in during and "interrompa a célula" not in during
    assert "Resposta 2" in text(bench) and "imprimiu" not in text(bench)


def test_what_is_typed_stays_text():
    bench = bancada([dividir])
    ask(bench, "<x-a>")
    call(bench, "dividir", a="<x-a>")
    assert "<x-a>" not in bench.transcript.value + bench.controls.children[0].children[0].value
    reply(bench, "<x-a>")
    assert "<x-a>" not in bench.export.value


@pytest.fixture
def live_script(monkeypatch):
    """Puts a script where the live service would be."""

    def install(script):
        monkeypatch.setattr(session, "is_live", lambda: True)
        monkeypatch.setattr(session, "live_model", replace(script.model(), name="qwen").llm)

    return install


def test_the_live_model_and_the_learner_share_a_conversation(live_script):
    live_script(Script(chamada("dividir", a=9, b=4), "Deu 2,25.", "De nada."))
    bench = bancada([dividir])
    ask(bench)
    assert "O modelo responde Deu 2,25. qwen (ao vivo)" in text(bench)
    bench.by_hand.value = True
    ask(bench)
    call(bench, "dividir", a="1", b="2")
    press(bench, "Deixar o modelo responder")
    assert "Você, no papel do modelo, pede" in text(bench) and "De nada." in text(bench)


def test_a_live_model_that_fails_or_loops_gives_up_its_seat(live_script):
    def refuse(_):
        raise CourseError("Acabou a cota.")

    live_script(Script(respond=refuse))
    bench = bancada([dividir])
    ask(bench)
    assert "Acabou a cota." in text(bench) and "agora o modelo é você" in text(bench)
    looping = Script(respond=lambda _: chamada("dividir", a=1, b=1))
    live_script(looping)
    press(bench, "Deixar o modelo responder")
    assert len(looping.requests) == session.MOST_LIVE_TURNS and "num laço" in text(bench)


def test_json_that_does_not_parse_ends_with_a_word():
    bench = bancada([dividir])
    ask(bench)
    call(bench, "dividir", "Fugir do esquema")
    fill(bench, "Argumentos", json.dumps({"a": 1})[:-1])
    press(bench, "Pedir a ferramenta")
    assert "JSON" in repr(bench) and "Seu programa executa" not in text(bench)
