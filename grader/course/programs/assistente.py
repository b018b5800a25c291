"""`assistente.py`: the ready-made shop counter around the learner's own assistant."""

from grader.course.programs.writing import Program
from grader.prontas import balcao
from grader.prontas.loja import criar_banco, executar_sql

ASSISTANT = Program(
    name="assistente",
    exercise="criar_assistente",
    part="assistente",
    main=balcao.abrir_o_balcao,
    furnish=criar_banco,
    beside="de `loja.db`",
    # `pip install langchain langchain-openai` brings all of these.
    libraries=("langchain", "langchain_core", "langgraph", "pydantic"),
    helpers=(executar_sql,),
)
