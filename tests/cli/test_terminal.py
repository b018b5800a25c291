import re
import sys

import pytest

from grader.cli import main

ENGLISH = re.compile(r"\b(Usage|Options|Show|default|required|Missing|such|Invalid|Did|Got|an)\b")


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("--help", 0, "Comandos:"),
        ("corrigir --help", 0, "[obrigatório]"),
        ("autor gravar --help", 0, "Mostra esta ajuda."),
        ("corrigir", 2, "Falta informar ENTREGAS"),
        ("corigir", 2, "Você quis dizer 'corrigir'"),
        ("corrigir a --said b", 2, "Não existe a opção --said"),
        ("corrigir a --saida", 2, "precisa de um valor"),
        ("corrigir a --tempo-celula 2,5", 2, "'2,5': escreva o número com ponto"),
        ("corrigir a --tempo-celula 0", 2, "'0': use um número, no mínimo 0.1."),
        ("corrigir a --memoria 2.5", 2, "--memoria não aceita '2.5': use um número inteiro"),
        ("corrigir a --paralelo=", 2, "'': use um número inteiro, no mínimo 1."),
        ("listar --json=1", 2, "não leva valor"),
        ("autor", 2, "Comandos:"),
        ("--versao", 2, "Não existe a opção --versao"),
        ("corrigir minha turma.zip", 2, "entre aspas"),
    ],
)
def test_help_and_usage_errors_are_in_portuguese(arguments, code, words, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["grader", *arguments.split()])
    with pytest.raises(SystemExit) as ended:
        main()
    said = "".join(capsys.readouterr())
    assert ended.value.code == code
    assert words in said and not ENGLISH.search(said)
