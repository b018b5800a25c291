"""The final project's script answers a customer on a real model, judged by the calls it makes."""

import subprocess
import sys

import pytest

from grader import montar_loja
from grader.notebooks.answers import published
from grader.prontas.loja import executar_sql

pytestmark = pytest.mark.live


@pytest.fixture
def program(tmp_path):
    return montar_loja(published("13", "criar_assistente"), str(tmp_path)).caminho


def ask(program, role, question, typed=""):
    command = [sys.executable, "-X", "utf8", program, "--cliente", "ana", "--papel", role, question]
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")
    print(done.stdout)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_customer_tracks_an_order(program):
    call, *reply = ask(program, "cliente", "Qual é a situação do pedido 1002?").splitlines()
    assert call == "[rastrear] Situação do pedido 1002: a caminho."
    assert "".join(reply).strip()


def test_a_refund_is_approved_in_the_terminal(program):
    shown = ask(program, "atendente", "Reembolse o pedido 1001.", typed="s\n")
    assert "quer executar reembolsar com {'numero': 1001}" in shown
    database = str(program.with_name("loja.db"))
    assert executar_sql(database, "SELECT * FROM reembolsos") == [(1001, 42.5)]
