"""A wrong call to any of the learner's functions is answered in Portuguese."""

import ast
import inspect
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grader
from grader.views.calls import WrongCall, check_call

PUBLIC = [f for name, f in vars(grader).items() if inspect.isfunction(f) and name[0] != "_"]


def binds(function, args, kwargs):
    try:
        inspect.signature(function).bind(*args, **kwargs)
    except TypeError:
        return False
    return True


@pytest.mark.parametrize("function", PUBLIC, ids=lambda function: function.__name__)
def test_each_function_explains_a_misfit_with_an_example_that_fits(function):
    with pytest.raises(WrongCall, match=f"^Em `{function.__name__}`") as raised:
        function(inventado=1)
    call = ast.parse(re.search("Um exemplo: `(.*)`", str(raised.value))[1], mode="eval").body
    assert binds(function, call.args, {each.arg: each.value for each in call.keywords})


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(PUBLIC), st.integers(0, 4), st.data())
def test_whatever_python_would_refuse_is_explained(function, count, data):
    names = [*inspect.signature(function).parameters, "outro"]
    args, kwargs = ("a",) * count, dict.fromkeys(data.draw(st.lists(st.sampled_from(names))), "a")
    if not binds(function, args, kwargs):
        with pytest.raises(WrongCall):
            function(*args, **kwargs)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ('verificar("count_text")', "falta o argumento `resposta`"),
        ("verificar(len)", "`exercicio` deve ser um texto, entre aspas, e veio uma função"),
        ('verificar(len, "count_text")', "`exercicio` deve ser um texto, entre aspas"),
        ('verificar("count_text", reposta=len)', "`reposta`: o mais parecido é `resposta`"),
        ('verificar("count_text", exercicio="a")', "`exercicio` veio duas vezes"),
        ('dica(id="count_text")', "só há `exercicio`"),
        ('progresso("02")', "não vai nada entre os parênteses"),
        ("revisar(len, max)", "2 argumentos sem nome, e só cabe 1"),
        ("bancada(len, max)", "`descricoes` deve ser uma lista de dicionários"),
        ("conectar_cerebro([len])", "lista só de dicionários"),
        ('conectar(exato="False")', "`True` ou `False`, e veio um texto"),
        ('chamada(nome="somar")', "vai sem `nome=`"),
        ('chamada("somar", parcelas={1, 2})', "`parcelas` deve ser feito de textos"),
        ('montar_agente("pasta")', "`responder` deve ser a sua função"),
        ('montar_servico("pasta", {})', "`pasta` deve ser um caminho"),
        ('importar_progresso("~progresso.json")', "não comece por `~`"),
    ],
)
def test_the_fault_is_named(call, said):
    with pytest.raises(WrongCall, match=re.escape(said)):
        eval(call, vars(grader))


def test_a_path_an_absent_option_and_an_unfinished_answer_go_through(tmp_path):
    assert "gravado em" in grader.exportar_progresso(tmp_path / "meu.json").text
    assert grader.verificar(resposta=len, exercicio="count_text").status == "incorreto"
    check_call(grader.montar_agente, "", (..., None), {})
