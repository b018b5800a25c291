"""Lesson 13's `assistente.py`: how it is put together, and how it behaves in a terminal."""

import os
import runpy
import subprocess
import sys

import pytest

from grader import montar_loja
from grader.model.plain import serving
from grader.model.script import Call, Script
from grader.prontas.loja import assistente_pronto, criar_banco, executar_sql
from tests.answers import define, editor

edit = editor("criar_assistente")
ATTENDANT = ["--cliente", "ana", "--papel", "atendente"]
REFUND = Call("reembolsar", {"numero": 1001})


OUTSIDE = """
from langchain.agents.middleware import ModelCallLimitMiddleware
from langgraph.checkpoint.memory import InMemorySaver


class Memoria(InMemorySaver):
    pass


memoria = Memoria()
LIMITE = ModelCallLimitMiddleware(run_limit=6)
""" + edit(
    "ModelCallLimitMiddleware(run_limit=6)",
    "LIMITE",
    "InMemorySaver()",
    "memoria",
)


def assemble(source, folder):
    return montar_loja(define("criar_assistente", source), str(folder))


def refunds(path):
    return executar_sql(str(path.with_name("loja.db")), "SELECT * FROM reembolsos")


@pytest.fixture(scope="module")
def card(tmp_path_factory):
    return assemble(OUTSIDE, tmp_path_factory.mktemp("lojas") / "minha loja")


@pytest.fixture
def program(card, tmp_path):
    criar_banco(tmp_path)
    (tmp_path / "assistente.py").write_bytes(card.caminho.read_bytes())
    return tmp_path / "assistente.py"


@pytest.fixture
def run(program, monkeypatch, capsys):
    """The program in this process, which spares each case the imports. Returns what it showed."""

    def run(url, *words, typed=()):
        lines = iter(typed)

        def read(prompt):
            if (line := next(lines, None)) is None:
                raise EOFError
            return line

        monkeypatch.setenv("GRADER_URL", url)
        monkeypatch.setattr("builtins.input", read)
        monkeypatch.setattr("sys.argv", [str(program), *words])
        try:
            runpy.run_path(str(program), run_name="__main__")
        except SystemExit as ending:
            print(ending)
        return capsys.readouterr().out

    return run


def test_the_learners_assistant_runs_without_the_course_and_asks_first(card, program):
    assert "o seu `criar_assistente`" in repr(card) and "langchain-openai" in repr(card)
    assert "memoria = Memoria()" in program.read_text(encoding="utf-8")
    # The program's folder comes first on the path, so this stands in for the course's package.
    program.with_name("grader.py").write_text("raise SystemExit('imported')", encoding="utf-8")
    script = Script(REFUND, REFUND, REFUND, "Feito.")
    with serving(script.model()) as url:
        done = subprocess.run(
            [sys.executable, "-X", "utf8", program, *ATTENDANT, "Veio", "amassada."],
            input="\ns\nSim\n",
            env=os.environ | {"GRADER_URL": url},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("reembolsar com {'numero': 1001}.\nAprovar? [s/N]") == 3
    assert done.stdout.endswith("Feito.\n")
    messages = script.requests[-1]["messages"]
    assert messages[0]["content"] == "Veio amassada."
    refused, paid, repeated = (m["content"] for m in messages if m["role"] == "tool")
    assert "recusou" in refused and "1001 reembolsado" in paid and repeated.startswith("Erro")
    assert refunds(program) == [(1001, 42.5)]


def test_with_nobody_at_the_keyboard_nothing_is_approved(run, program):
    with serving(Script(respond=lambda _: REFUND).model()) as url:
        assert "não foi executado" in run(url, *ATTENDANT, "Reembolse.")
    assert refunds(program) == []


def test_a_conversation_is_a_visitors_until_told_otherwise(run):
    script = Script(Call("buscar", {"termo": "d'água"}), "Tem.\x1b[8m", "De nada.")
    with serving(script.model()) as url:
        shown = run(url, typed=["Tem filtro?", "Obrigada", ""])
    assert "Filtro d'água de barro: R$ 119.00" in shown
    assert shown.endswith("Tem.\\x1b[8m\nDe nada.\n")
    assert [tool["function"]["name"] for tool in script.requests[0]["tools"]] == ["buscar"]
    assert "Tem filtro?" in str(script.requests[-1]["messages"])


def test_a_model_that_never_stops_is_stopped_in_portuguese(run):
    script = Script(respond=lambda _: Call("buscar", {"termo": "rede"}))
    with serving(script.model()) as url:
        assert run(url, "Oi").splitlines()[-1].startswith("Não consegui terminar.")
    assert len(script.requests) == 6


def test_a_malformed_call_reprints_no_earlier_result(run, program):
    script = Script(REFUND, "Feito.", Call("rastrear", "{numero"), "Não entendi.", "De nada.")
    with serving(script.model()) as url:
        shown = run(url, *ATTENDANT, typed=["Reembolse.", "s", "E o outro?", "Obrigada", ""])
    assert shown.count("Pedido 1001 reembolsado.") == 1
    assert "Tool call" not in shown and len(script.requests) >= 4


def test_a_bar_code_for_a_number_reaches_the_tool_and_the_talk_goes_on(run):
    script = Script(Call("rastrear", {"numero": int("7" * 44)}), "Não achei.", "De nada.")
    with serving(script.model()) as url:
        shown = run(url, *ATTENDANT, typed=["7" * 44, "Obrigada", ""])
    assert shown.startswith("[rastrear] Erro") and shown.endswith("Não achei.\nDe nada.\n")


def test_a_services_failure_does_not_end_a_conversation(run, service, monkeypatch):
    monkeypatch.setenv("GRADER_CHAVE", "sk-segredo")
    service.always(401, {"error": {"message": "Bad sk-segredo"}})
    shown = run(service.url, typed=["Oi", "Oi", ""])
    assert shown.count("recusou a chave") == 2 and "segredo" not in shown


def test_trouble_in_the_terminal_is_told_in_words(run, program):
    with serving(Script().model()) as url:
        outcomes = {
            "Não conheço esse papel": run(url, "--papel", "atendnete", "Oi"),
            "--cliente ana": run(url, "--papel", "cliente", "Oi"),
            "O roteiro acabou": run(url, "Oi"),
            "deve ser como https": run("sem-protocolo", "Oi"),
        }
        program.with_name("loja.db").unlink()
        outcomes["Não achei loja.db"] = run(url, "Oi")
    for words, shown in outcomes.items():
        assert words in shown


def test_refunds_that_run_together_pay_once(tmp_path):
    from langgraph.types import Command

    agent = assistente_pronto(
        Script([REFUND] * 4, "Fim.").llm(), criar_banco(tmp_path), "ana", "atendente"
    )
    config = {"configurable": {"thread_id": "1"}}
    agent.invoke({"messages": "Reembolse."}, config)
    agent.invoke(Command(resume={"decisions": [{"type": "approve"}] * 4}), config)
    assert refunds(tmp_path / "loja.db") == [(1001, 42.5)]
