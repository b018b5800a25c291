import json
import sys
from types import ModuleType

import nbformat
import pytest

from grader import solucao
from grader.activities import open_collection
from grader.errors import CourseError
from grader.views.lookup import find_exercise
from tests.activities.making import (
    ANSWER,
    DECLARATION,
    HIDDEN,
    edited,
    everything_in,
    grader,
    sources,
    write,
)


def distributed(tmp_path, *cells, options=()):
    source = write(tmp_path / "lista.ipynb", *cells)
    grader("distribuir", source, "--saida", tmp_path / "alunos", *options)
    return tmp_path / "alunos" / "lista.ipynb"


def run(path, monkeypatch):
    module = ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", module)
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            exec(cell.source, vars(module))
    return vars(module)


def test_the_example_is_handed_out_with_nothing_secret(tmp_path, monkeypatch):
    source = tmp_path / "lista1.ipynb"
    grader("nova", source)
    notebook = json.loads(source.read_bytes())
    notebook["metadata"]["widgets"] = {"state": "SO_DO_PROFESSOR"}
    for cell in notebook["cells"]:
        cell["metadata"]["colab"] = "SO_DO_PROFESSOR"
        cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "SO_DO_PROFESSOR"}]
        cell["source"] = "".join(cell["source"]).replace('NOME = ""', 'NOME = "SO_DO_PROFESSOR"')
    source.write_text(json.dumps(notebook), encoding="utf-8")
    grader("distribuir", source, "--saida", tmp_path / "alunos")
    copy = tmp_path / "alunos" / "lista1.ipynb"
    nbformat.validate(nbformat.read(copy, as_version=4))
    for secret in ("SO_DO_PROFESSOR", "min(12 + 3", "Respeita o teto"):
        assert secret in everything_in(source)
        assert secret not in everything_in(copy)
    assert '"output_type"' not in everything_in(copy)
    for cell in nbformat.read(copy, as_version=4).cells:
        assert ("jupyter" in cell.metadata) == cell.source.startswith(("# corretor", "# @title"))
    names = run(copy, monkeypatch)
    for name in ("calcular_frete", "atender"):
        assert names["verificar"](name, names[name]).status == "pendente"
    assert "nunca passa de 60" in find_exercise("calcular_frete").solution().statement
    assert "não veio" in solucao("atender").text


def test_the_answers_go_along_when_asked_for_but_no_hidden_check(tmp_path, monkeypatch):
    cells = "from grader import verificar", DECLARATION, ANSWER, HIDDEN
    copy = distributed(tmp_path, *cells, options=["--com-solucoes"])
    names = run(copy, monkeypatch)
    assert names["dobrar"](1) is None and names["NOME"] == ""
    assert "n + n + 0" in solucao("dobrar").text
    assert "918273" not in everything_in(copy)


@pytest.mark.parametrize("mark", ["#oculto", "\n# Oculto ", "# oculto: o caso grande"])
@pytest.mark.parametrize(
    "call", ["verificar('dobrar',dobrar)", 'verificar("dobrar", dobrar)  # ok']
)
def test_marks_are_read_as_people_type_them(tmp_path, mark, call):
    answer = ANSWER.replace('verificar("dobrar", dobrar)', call)
    text = "".join(sources(distributed(tmp_path, DECLARATION, answer, mark + HIDDEN[8:])))
    assert "918273" not in text and "n + n" not in text


def test_an_answer_may_use_the_cells_above(tmp_path):
    above = "%pip install nada\nimport math\nF = {}\nF['x'] = math.sqrt(4)\nraise SystemExit"
    answer = ANSWER.replace("n + n + 0", "n * F['x']")
    assert distributed(tmp_path, above, DECLARATION, answer, HIDDEN).exists()


@pytest.mark.parametrize(
    "identity",
    [
        'NOME: str = "Zilda"\nMATRICULA: str = "77"',
        'NOME, MATRICULA = "Zilda", "77"',
        'NOME="Zilda"; MATRICULA="77"',
    ],
)
def test_the_teachers_name_is_blanked_however_it_was_written(tmp_path, identity):
    cells = sources(distributed(tmp_path, identity, DECLARATION, ANSWER))
    assert [each for each in cells if "NOME" in each[:9]] == ['NOME = ""\nMATRICULA = ""']


def test_what_only_looks_secret_is_handed_out(tmp_path):
    alike = ["md ## Critérios ocultos\n\nHá dois.", "# oculta o CPF\nCHAVE = 'sk-de-mentira-123'"]
    cells = sources(distributed(tmp_path, *alike, DECLARATION, ANSWER, "dobrar(2)"))
    assert {alike[0][3:], alike[1], "dobrar(2)"} <= set(cells)


D, A, H = DECLARATION, ANSWER, HIDDEN
OWN = """# corretor
from grader.checking import Exercise, criterion

@criterion("Dobra")
def c(f):
    return f(2) == 4

Exercise("dobrar", "Dobrar", "def dobrar(n): ...", [c])"""
MISTAKES = {
    "syntax": ([D[:-1], A], 1, "SyntaxError"),
    "no import": ([D.replace("Case, ", ""), A], 1, "'Case' is not defined` na linha 8"),
    "unknown field": ([D.replace("],\n)", "], dicas=[])"), A], 1, "dicas"),
    "not a check": ([D.replace('is_function("n")', "is_function"), A], 1, "só cabe"),
    "no checks": ([D[: D.index("[is_")] + "[])", A], 1, "nenhum critério"),
    "bad id": ([D.replace('"dobrar"', '"ex 1"'), A], 1, "o nome que o aluno define"),
    "twice": ([D, D, A], 2, "já foi declarado na 1ª"),
    "no answer": ([D, A + "\nprint(1)"], 1, "falta a sua resposta"),
    "two answers": ([D, A, A], 3, "já está na 2ª"),
    "no mark": ([D[11:], A], 2, "falta, acima dela"),
    "declared below": ([A, D], 1, "falta, acima dela"),
    "starter's name": ([D.replace("def dobrar", "def dobra"), A], 1, "precisa definir"),
    "starter's import": ([D.replace('"def', '"@tool\\ndef'), A], 1, "trazer os seus `import`"),
    "starter as answer": ([D, A.replace("return n + n + 0", "...")], 2, "e não o `starter`"),
    "answer raises": ([D, "1 / 0\n" + A], 2, "ZeroDivisionError"),
    "answer needs a file": ([D, "open('lista.ipynb')\n" + A], 2, "`%%writefile`"),
    "answer needs a module": (["from meu import X", D, "X\n" + A], 3, "se o módulo é seu"),
    "folder made twice": (["import os\nos.makedirs('d')", D, "'d'\n" + A], 3, "exist_ok"),
    "answer needs a declaration": ([D + "\nX = 1", "X\n" + A], 2, "só enxerga"),
    "wrong answer": ([D, A.replace("+ 0", "+ 1")], 1, "esperava `4` e recebi `5`"),
    "wrong hidden": ([D, A, H.replace("1836546", "1")], 3, "Dobra um grande"),
    "hidden of nothing": ([D, A, H.replace('"dobrar"', '"dobra"')], 3, "não é um dos"),
    "hidden unmarked": ([D, A, H[9:]], 3, "os alunos veriam"),
    "hidden marked late": ([D, A, "x = 1\n# oculto\nCASOS = []"], 3, "os alunos veriam"),
    "hidden as text": ([D, A, "md " + H], 3, "os alunos veriam"),
    "mark in the plural": ([D, A, "# Ocultos\nCASOS = []"], 3, "os alunos veriam"),
    "mark and more words": ([D, A, "# oculto da questão 1\nCASOS = []"], 3, "os alunos veriam"),
    "mark after a word": ([D, A, "# célula oculta\nCASOS = []"], 3, "os alunos veriam"),
    "mark on a text": ([D, A, "md # oculto\nA pegadinha é o zero."], 3, "os alunos veriam"),
    "answer commented out": ([D, A, "# " + A.replace("\n", "\n# ")], 3, "a resposta"),
    "answer quoted": ([D, A, "md > " + A.replace("\n", "\n> ")], 3, "a resposta"),
    "api key": ([f"CHAVE = 'gsk_{'x' * 52}'", D, A], 1, "chave de API"),
    "no label": ([D.replace('"Dobra", ', ""), A], 1, "o rótulo"),
    "import in the answer": ([D, "from grader import verificar\n" + A], 2, "sem `verificar`"),
    "shown needs the answer's": ([D, "import math\n" + A, "math.pi"], 3, "sem `math`"),
    "shown needs hidden": ([D, A, H + "\nX = 1", "print(X)"], 4, "só existe na 3ª"),
    "hidden in sight": ([D + H[8:], A], 1, "os alunos veriam"),
    "visible needs hidden": (["# oculto\nX = 2", D.replace(": 2", ": X"), A], 2, "NameError"),
    "draft": ([D, "def dobrar(n): return 2 * n", A], 2, "outra definição"),
    "answer in text": (["md ```\ndef dobrar(n):\n  return n+n+0\n```", D, A], 1, "a resposta"),
    "answer renamed": ([D + "\ndef certo(n):\n    'Oi.'\n    return n+n+0", A], 1, "a resposta"),
    "second answer": ([D, A, "f = lambda n: 2 * n\nverificar('dobrar', f)"], 3, "outra definição"),
    "signature as data": (["NOME = 0", D, A.replace("+ 0", "+ NOME")], 3, "identifica o aluno"),
    "check needs an answer": ([D, A, "# corretor\ndobrar(1)"], 3, "não enxerga as respostas"),
    "loose assert": ([D, A, "# oculto\nassert dobrar(5) == 10"], 3, "`assert` solto"),
    "async check": ([OWN.replace("def c", "async def c"), A], 1, "`async def`"),
    "false check": ([OWN.replace("== 4", "== 5"), A], 1, "não cumpre"),
    "shared state": (
        ["V = []", OWN.replace("f(2) == 4", "f(2) and V == [2]"), A.replace("n + 0", "n + len(V)")],
        2,
        "a sua cópia de `V`",
    ),
    "shared enum": (
        [
            "from enum import Enum\nclass N(Enum):\n    DOIS = 2",
            D.replace(": 2", ": N.DOIS"),
            A.replace("n + n + 0", "2 * n.value"),
        ],
        2,
        "comparasse os membros",
    ),
    "no question": ([D, A, 'quiz("qual")'], 3, "Question"),
    "no right option": (
        [D, A, "# corretor\nfrom grader.checking import *\nQuestion('q', '?', wrong('a', 'b'))"],
        3,
        "pelo menos uma certa",
    ),
}


@pytest.mark.parametrize(("cells", "place", "words"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_gets_one_line_that_names_its_cell(tmp_path, monkeypatch, cells, place, words):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CourseError, match=f"^lista.ipynb, {place}ª célula") as error:
        distributed(tmp_path, *cells)
    assert words in str(error.value) and "\n" not in str(error.value)
    assert not (tmp_path / "alunos").exists()


def test_the_teachers_file_is_never_written_over(tmp_path):
    copy = distributed(tmp_path, D, A)
    source, before = tmp_path / "lista.ipynb", sources(tmp_path / "lista.ipynb")
    grader("distribuir", source, "--saida", copy.parent)
    for command in (["nova", source], ["distribuir", source, "--saida", tmp_path]):
        with pytest.raises(CourseError, match="já existe"):
            grader(*command)
    assert sources(source) == before
    copy.write_bytes(edited(copy, ('NOME = ""', 'NOME = "Ana"')))
    with pytest.raises(CourseError, match="já existe"):
        grader("distribuir", source, "--saida", copy.parent)
    with pytest.raises(CourseError, match="cópia para alunos"):
        open_collection(copy)


@pytest.mark.parametrize("content", [b"", b"[]", b'{"cells": [1]}', b"\xff\xfe\x00", b"PK\x03"])
def test_what_is_no_notebook_is_refused(tmp_path, content):
    (tmp_path / "x.ipynb").write_bytes(content)
    with pytest.raises(CourseError, match="não é um notebook"):
        open_collection(tmp_path / "x.ipynb")


def test_the_digest_follows_the_cells_and_not_how_they_were_saved(tmp_path):
    path = write(tmp_path / "lista.ipynb", D, A, H)
    first = open_collection(path).digest()
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2), encoding="utf-8")
    assert open_collection(path).digest() == first
    assert open_collection(write(path, D, A, H.replace("grande", "maior"))).digest() != first


def test_a_demonstration_that_passes_data_to_an_answer_is_not_run_for_the_checks(tmp_path):
    again = D.replace("dobrar", "outra").replace('"n": 2', '"n": DADOS[0]')
    cells = "DADOS = [2]", D, A, "dobrar(DADOS)", again, A.replace("dobrar", "outra")
    assert distributed(tmp_path, *cells).exists()


@pytest.mark.parametrize(
    ("above", "body"),
    [
        ("import asyncio\nF = await asyncio.sleep(0, 2)", "n * F\n\ndisplay(dobrar(1))"),
        ("F = {'a': {}}\nparte = F['a']\nparte['b'] = 2", "n * F['a']['b']"),
        ("F = []\ndef popular():\n    F.append(2)\npopular()", "n * F[0]"),
        ("from grader import conectar\nF = 2\nprint(F, conectar().invoke('?'))", "n * F"),
        (
            "import sqlite3\nbanco = sqlite3.connect(':memory:')\ncursor = banco.cursor()\n"
            "cursor.execute('create table t as select 2')",
            "n * banco.execute('select * from t').fetchone()[0]",
        ),
    ],
)
def test_an_answer_finds_what_the_notebook_left(tmp_path, above, body):
    assert distributed(tmp_path, above, D, A.replace("n + n + 0", body), H).exists()
