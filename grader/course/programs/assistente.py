"""`assistente.py`: the ready-made shop counter around the learner's own assistant."""

from grader.course.programs.program import Program
from grader.model.script import Call
from grader.prontas import balcao
from grader.prontas.loja import criar_banco

ASSISTANT = Program(
    name="assistente",
    exercise="criar_assistente",
    part="assistente",
    main=balcao.abrir_o_balcao,
    furnish=criar_banco,
    beside="de `loja.db`",
    example=["--cliente", "ana", "--papel", "cliente", "Qual é a situação do pedido 1002?"],
    rehearsed_call=Call("rastrear", {"numero": 1002}),
)
