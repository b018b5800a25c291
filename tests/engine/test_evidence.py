"""A card shows how the function left, and gives a cause only when the evidence fits."""

import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.checking import (
    Case,
    Exercise,
    Mistake,
    Slip,
    alias,
    as_after_a_restart,
    call,
    criterion,
    expect,
    is_function,
    refuses,
    returns,
)
from grader.engine.learner_code import is_learners
from grader.engine.runner import grade
from grader.engine.values import variable
from grader.notebooks.cells import run_source
from tests.answers.advice import already_followed

CASES = [Case({"x": 3}, 6), Case({"x": 1.25}, 2.5), Case({"x": 10}, 20)]
SLIPS = [Slip(lambda x: x + 2, "Você somou."), Slip(lambda x: x * x, "Você elevou.")]
DOUBLES = returns("Dobra", *CASES, slips=SLIPS)


def result_of(source, *checks):
    exercise = Exercise("dobro", "Dobro", "def dobro(x): ...", checks or [DOUBLES])
    return grade(exercise, run_source(source, "t")["dobro"], lambda: lambda x: 2 * x)


def card(source, *checks):
    return result_of(source, *checks).mensagens[0]


@pytest.mark.parametrize(
    ("body", "evidence"),
    [
        ("return y  # troque os três pontos por x", "Linha 2: `return y`\n"),
        ("return 'ação # b'  # c", "linha 2: `return 'ação # b'`"),
        ("x * 2  # falta o return", "sem `return`, depois da linha 2: `x * 2`"),
        ("if y:  # teste\n        return 1", "Linha 2: `if y:`\n"),
        ("for z in (y,  # um\n        2): pass", "Linha 2: `for z in (y,`\n"),
    ],
)
def test_a_comment_is_no_part_of_the_evidence(body, evidence):
    assert evidence in card(f"def dobro(x):\n    {body}")


def test_the_card_points_at_the_line_and_the_variables():
    source = "def dobro(x):\n    y = x * 3\n    if y > 5:\n        return y\n    return 0"
    assert card(source) == (
        "Com `x=3`, esperava `6` e recebi `9`.\n"
        "Sua função saiu pela linha 4: `return y`, com `y = 9`."
    )


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def dobro(x):\n    y = 2 * x", "chegou ao fim sem `return`, depois da linha 2"),
        ("def dobro(x):\n    return {}.get(x)", "saiu pela linha 2"),
        ("def dobro(x):\n    return (\n        x\n        * 7\n    )", "linha 2: `return x * 7`"),
        ("def dobro(x):\n    try:\n        return 1\n    finally:\n        x", "3: `return 1`"),
        ("import os\ndef dobro(x):\n  with open(os.devnull):\n    return 1", "4: `return 1`"),
        ("def a(x):\n    return 1\ndef dobro(x):\n    return a(x)", "4: `return a(x)`"),
        ("def dobro(x):\n    return sum(1 for _ in 'a')", "Sua função saiu pela linha 2"),
        ("def dobro(x):\n    return 1\nf = dobro\ndobro = lambda x: f(x)", "2: `return 1`"),
        (
            "import asyncio\nasync def dobro(x):\n  y = 1\n  await asyncio.sleep(0)\n  return y",
            "5:",
        ),
        ("L = []\ndef dobro(x):\n    L.append(x)\n    return len(L)", "`L = [3, 3]`"),
        ("def dobro(x):\n    x = 0\n    return x", "com `x = 0`"),
        ("def dobro(x):\n    y = 0\n    return x / y", "`return x / y`, com `x = 3` e `y = 0`"),
        ("def dobro(x):\n    return [x]", "pede um número, e veio uma lista"),
        ("def dobro(x):\n    return x * 2,0", "os decimais levam ponto"),
        ("def dobro(x):\n    return round(2 * x)", "arredondado para inteiro"),
        ("def dobro(x):\n    print(2 * x)", "`print` só mostra"),
        ("def dobro(x):\n    return x + 2", "Você somou."),
    ],
)
def test_the_evidence(source, words):
    assert words in card(source)


@pytest.mark.parametrize(
    "body",
    [
        "return 5",  # What adding two gives on the first case alone.
        "return 9 if x == 3 else 2 * x",
        "return 3 if x == 1.25 else 2 * x",
    ],
)
def test_a_coincidence_is_no_cause(body):
    assert result_of(f"def dobro(x):\n    {body}").criterios[0].causa == ""


def test_code_run_by_exec_is_the_learners_and_a_dataclasss_is_not():
    names = {}
    exec(
        "import dataclasses\n@dataclasses.dataclass\nclass A: n: int\ndobro = lambda x: A(x).n",
        names,
    )
    assert is_learners(names["dobro"].__code__) and not is_learners(names["A"].__init__.__code__)


def test_a_function_that_a_library_wrote_with_exec_is_no_evidence():
    library = {}
    exec("def gerada(): return 1", library)
    direct = criterion("Roda")(lambda _: expect(call(library["gerada"]), 2, "Ali"))
    assert card("def dobro(x): return 1", direct) == "Ali, esperava `2` e recebi `1`."


def test_a_stray_print_or_tuple_is_not_blamed():
    assert "print" not in card("def dobro(x):\n    print('oi')\n    return {}.get(x)")
    assert "vírgula" not in card("def dobro(x):\n    return round(x), 2")


def test_a_swallowed_exception_is_shown_with_its_own_cause():
    source = (
        "def dobro(x):\n    try:\n        return dois * x\n    except Exception:\n        return 5"
    )
    said = card(source)
    assert "capturou `NameError: name 'dois' is not defined`, que veio da linha 3" in said
    assert "saiu pela linha 5" in said and "Confira a grafia" in said


def test_a_loop_or_an_exception_that_got_out_is_not_a_swallowed_one():
    assert "capturou" not in card(
        "def dobro(x):\n    for _ in (n for n in 'a'): pass\n    return 1"
    )
    assert "capturou" not in card("def dobro(x):\n    try: 1 / 0\n    finally: pass")


@pytest.mark.parametrize(
    "line",
    [
        "senha = 'abacaxi42'",
        "k = 'sk-proj-abacaxi42abacaxi42'",
        "h = {'Authorization': 'abacaxi42'}",
        "import os; v = 'valor: ' + os.environ['MEU_TOKEN']",
        "chave = 'abacaxi42abacaxi'",
        "return dict(api_key='abacaxi42') and 1",
        "raise ValueError('recusei gsk_abacaxi42abacaxi')",
    ],
)
def test_no_secret_reaches_the_card(line, monkeypatch):
    monkeypatch.setenv("MEU_TOKEN", "abacaxi42-do-ambiente")
    said = card(f"def dobro(x):\n    {line}\n    return 1")
    assert "abacaxi" not in said and "***" in said


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.recursive(
        st.text() | st.integers() | st.floats() | st.builds(object),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    )
)
def test_a_variable_is_short_and_has_no_address(value):
    said = card("def dobro(x):\n    v = x[0]\n    return 1", returns("R", Case({"x": [value]}, 0)))
    assert len(said.splitlines()[1]) < 250
    assert " at 0x" not in variable("v", value)


def test_a_check_can_hide_what_changes_between_runs(tmp_path):
    @criterion("Lê")
    def reads(answer):
        alias(tmp_path, "pasta")
        call(answer, str(tmp_path))
        raise Mistake("Errado.")

    assert "`y = 'pasta/a'`" in card("def dobro(x):\n    y = x + '/a'\n    return y", reads)


def test_only_a_failure_is_traced():
    source = (
        "import sys\nvistos = []\ndef dobro(x):\n  vistos.append(sys.gettrace())\n  return 2 * x"
    )
    names = run_source(source, "t")
    assert grade(Exercise("dobro", "", "dobro = 0", [DOUBLES]), names["dobro"], object)
    assert names["vistos"] == [sys.gettrace()] * len(CASES)


def test_what_doing_nothing_would_meet_counts_only_beside_real_work():
    checks = DOUBLES, refuses("Recusa", {"x": "a"}), returns("Zero", Case({"x": 0}, 0))
    assert result_of("def dobro(x): return 'Erro: não sei'", *checks).nota == 0
    partly = "def dobro(x): return 0 if x == 0 else 'Erro: não sei'"
    assert result_of(partly, *checks).nota == pytest.approx(2 / 3)


def test_memorising_earns_nothing_where_a_hidden_criterion_repeats_a_visible_one():
    checks = DOUBLES, returns("Dobra (oculto)", Case({"x": 7}, 14)), refuses("Recusa", {"x": "a"})
    source = "def dobro(x): return {3: 6, 1.25: 2.5, 10: 20}.get(x, 'Erro: não sei')"
    assert result_of(source, *checks).nota == 0


def test_advice_that_the_code_already_follows_is_recognised():
    assert already_followed('Use `f(**pedido["args"])`.', "f(**pedido['args'])")
    assert already_followed("Falta o asterisco: `gather(*...)`.", "gather(*xs)")
    assert not already_followed("Use `a.strip()`, e não `a.split()`.", "a.split()")


@pytest.mark.parametrize("result", [6, [6], {"dobro": 6}])
def test_a_result_handed_in_for_the_function_was_not_memorised(result):
    exercise = Exercise("dobro", "Dobro", "def dobro(x): ...", [DOUBLES], examples=[6])
    memorising = run_source("def dobro(x):\n    return 6", "t")["dobro"]
    assert "Achei `6`" in grade(exercise, memorising, lambda: lambda x: 2 * x).mensagens[-1]
    assert "Achei" not in " ".join(grade(exercise, result, lambda: lambda x: 2 * x).mensagens)


def test_a_number_for_a_boolean_is_no_rounding():
    said = card("def dobro(x): return 1", returns("Acerta", Case({"x": 1}, True)))
    assert "pede um booleano" in said and "arredondado" not in said


def test_a_named_tuple_is_as_good_as_a_list():
    source = "from collections import namedtuple\ndef dobro(x): return namedtuple('P', 'a')(x)"
    assert "o enunciado pede" not in card(source, returns("Acerta", Case({"x": 1}, [2])))


@pytest.mark.parametrize(
    ("expected", "received", "words"),
    [
        ([0] * 20, "[0] * 15 + [1] * 5", "índice 15: ali, esperava `[0]` e veio `[1]`"),
        ([0] * 20, "[0] * 19", "índice 19: ali, esperava `[0]` e veio o fim"),
        ({"n": [0] * 20}, "{'n': [0] * 21}", "índice 20: ali, esperava o fim e veio `[0]`"),
        ("." * 400, "'.' * 200 + '!' + '.' * 199", "índice 200"),
    ],
    ids=["an item", "shorter", "longer, in a dict", "a letter"],
)
def test_a_difference_that_is_cut_from_sight_is_pointed_at(expected, received, words):
    check = returns("Acerta", Case({"x": 1}, expected))
    assert words in card(f"def dobro(x): return {received}", check)


@pytest.mark.parametrize(("test", "told"), [("x is 'um'", True), ("x == \"x is 'um'\"", False)])
def test_is_on_a_text_fails_and_is_named(test, told):
    said = card(f"def dobro(x): return 2 if {test} else 0", returns("Dobra", Case({"x": "um"}, 2)))
    assert ("compara um texto com `is`" in said) == told


def test_a_decorator_may_fill_in_a_parameter():
    source = """
import functools
def com_fator(f):
    return functools.wraps(f)(lambda x: f(2, x))
@com_fator
def dobro(fator, x): return fator * x
"""
    assert result_of(source, is_function("x"), DOUBLES).status == "correto"


def test_a_restart_reaches_a_decorated_function():
    names = run_source("import functools\n@functools.cache\ndef chave(x): return hash(x)", "t")
    with as_after_a_restart(names["chave"]):
        assert names["chave"]("pedido") != hash("pedido")


def test_an_error_in_another_cell_says_whose_line_it_is():
    names = run_source("\n\ndef ajuda(x):\n    return x / 0", "acima")
    answer = run_source("def dobro(x):\n    return ajuda(x)", "resposta", names)["dobro"]
    result = grade(Exercise("dobro", "Dobro", "def dobro(x): ...", [DOUBLES]), answer, None)
    assert "Na célula de `ajuda`, linha 4: `return x / 0`" in result.mensagens[0]


def test_a_line_under_the_time_magic_has_its_number_in_the_cell(shell):
    shell.run_cell("%%time\ndef dobro(x):\n    return x / 0").raise_error()
    exercise = Exercise("dobro", "Dobro", "def dobro(x): ...", [DOUBLES])
    assert "Linha 3" in grade(exercise, shell.user_ns["dobro"], None).mensagens[0]
