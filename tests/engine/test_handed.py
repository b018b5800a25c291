"""A card calls what the check handed over by the name in the learner's code."""

import pytest

from grader.checking import Crash, call
from grader.course import COURSE
from grader.notebooks.answers import SOLUTION_LABEL
from grader.notebooks.cells import run_source

STAND_INS = """
class _Desk:
    def _search(self, pergunta, k): ...
    def get(self, url, timeout=1): ...
    def close(self): ...
def _maker():
    def _inner(x): ...
    return _inner
given = _Desk()._search, _Desk(), {"a": _maker()}, _maker()
"""


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("buscar('a')", "buscar() missing 1 required positional argument: 'k'"),
        ("buscar('a', n=3)", "buscar() got an unexpected keyword argument 'n'"),
        ("buscar(1, 2, 3)", "buscar() takes 2 positional arguments but 3 were given"),
        ("api.get(1, 2, 3)", "api.get() takes from 1 to 2 positional arguments but 3 were given"),
        ("api.close(1)", "api.close() takes 0 positional arguments but 1 was given"),
        ("avisar(1, 2)", "avisar() takes 1 positional argument but 2 were given"),
        ("del avisar; funcoes['a']()", "funcoes[...]() missing 1"),
        ("apelido = minha; apelido()", "minha() missing 1"),
    ],
)
def test_a_bad_call_is_told_in_the_learners_terms(line, said):
    given = run_source(STAND_INS, f"{SOLUTION_LABEL}t")["given"]
    source = f"def minha(x): ...\ndef f(buscar, api, funcoes, avisar):\n    {line}"
    with pytest.raises(Crash) as caught:
        call(run_source(source, "t")["f"], *given)
    assert f"`TypeError: {said}" in caught.value.seen


@pytest.mark.parametrize("handler", ["raise", "return 'Falhou.'"])
def test_lesson_14_names_the_search_as_its_statement_does(handler):
    source = f'''
from langchain_core.tools import tool
def criar_consulta(buscar):
    @tool
    def consultar_documentos(pergunta: str) -> str:
        """Procura a resposta nos documentos da loja."""
        try:
            return str(buscar(pergunta))
        except Exception:
            {handler}
    return consultar_documentos
'''
    result = COURSE.grade("criar_consulta", run_source(source, "t")["criar_consulta"])
    card = "\n".join(result.mensagens)
    assert "TypeError: buscar() missing 1" in card
    assert "_Desk" not in card
