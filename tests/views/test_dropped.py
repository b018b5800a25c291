"""A card shows once wherever its call stands in a cell, unless the cell uses the result."""

import pytest
from IPython.utils.capture import capture_output

import grader

CHECK = 'verificar("calcular_troco", lambda pago, preco: pago - preco)'
GREEN = "calcular_troco: correto"


def shown(shell, source):
    shell.run_cell("from grader import *")
    with capture_output() as captured:
        shell.run_cell(source).raise_error()
    return captured.stdout + "".join(each.data["text/plain"] for each in captured.outputs)


@pytest.mark.parametrize(
    ("source", "times"),
    [
        (CHECK, 1),
        (f"{CHECK}\nprint('fim')", 1),
        (f"if True:\n    {CHECK}", 1),
        (f"for _ in range(3):\n    {CHECK}", 3),
        (f"%%time\n{CHECK}\nx = 1", 1),
        (f"import asyncio\nif await asyncio.sleep(0, True):\n    {CHECK}", 1),
        (f"print({CHECK})\nx = 1", 1),
        (f"display({CHECK})\nx = 1", 1),
        (f"cartao = {CHECK}", 0),
        (f"assert {CHECK}", 0),
        (f"{CHECK};", 0),
        (f"def conferir():\n    {CHECK}\nconferir()", 0),
    ],
)
def test_how_many_times_a_card_shows(shell, source, times):
    assert shown(shell, source).count(GREEN) == times


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ('dica("limpar_cep")', "para limpar_cep"),
        ('quiz("cartao_pendente")', "O que isso quer dizer?"),
        ('treinar("02")', "Pronto quando"),
    ],
)
def test_every_kind_of_view_shows_above_the_last_line(shell, call, words):
    said = shown(shell, f"{call}\n{CHECK}")
    assert said.index(words) < said.index(GREEN)


def test_what_is_not_a_view_stays_quiet(shell):
    assert shown(shell, 'chamada("somar", a=1)\nx = 1') == ""


def test_a_script_prints_nothing(capsys):
    exec(CHECK, vars(grader).copy())
    assert capsys.readouterr().out == ""
