from typing import Any

from grader.checking import Call, Check, Exercise, Rehearsal, is_function, on_one_run
from grader.course.aula06._shop import ANSWER, QUESTION, expect_executed

_DIVIDE = Call("calculate", {"a": 81, "b": 4, "operation": "divide"})
_CLOCK = Call("get_time", {})


def _converse(answer: Any) -> Rehearsal:
    rehearsal = Rehearsal([_DIVIDE, _CLOCK], ANSWER)
    rehearsal.ask(rehearsal.build(answer), QUESTION)
    return rehearsal


EXERCISE = Exercise(
    id="agente_de_bolso",
    title="Montar um agente com duas ferramentas",
    starter="""
from langchain.agents import create_agent

from grader.prontas.basicas import calculate, get_time


def agente_de_bolso(llm):
    return ...  # troque os três pontos pelo agente
""",
    checks=[
        is_function("llm"),
        *on_one_run(
            _converse,
            Check("O agente executa `calculate`", lambda run: expect_executed(run, _DIVIDE, 20.25)),
            Check("O agente executa `get_time`", lambda run: expect_executed(run, _CLOCK)),
        ),
    ],
    symptoms={
        r"'list' object has no attribute 'bind'": "O agente ficou com uma lista no lugar do "
        "modelo, que é o primeiro argumento de `create_agent`."
    },
    hints=[
        "`create_agent` recebe duas coisas: o modelo e uma lista de ferramentas.",
        "Na lista vão as próprias ferramentas, sem aspas e sem parênteses. Devolva o agente sem "
        "chamar `invoke`: quem faz as perguntas é o corretor.",
    ],
    why="`create_agent` apresenta as ferramentas ao modelo e guarda quem executa cada uma. Como o "
    "modelo chega por parâmetro, a mesma função serve para a gravação, o roteiro e o ao vivo.",
)
