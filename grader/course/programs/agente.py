"""`agente.py`: the ready-made terminal program around the learner's own loop."""

from grader.course.programs.program import Program
from grader.model.script import Call
from grader.prontas import terminal
from grader.prontas.pasta import criar_pasta_de_trabalho

AGENT = Program(
    name="agente",
    exercise="responder",
    part="loop",
    main=terminal.rodar_no_terminal,
    furnish=criar_pasta_de_trabalho,
    beside="da pasta `trabalho`",
    example=["A que horas é a reunião anotada no arquivo notas.txt?"],
    rehearsed_call=Call("ler_arquivo", {"nome": "notas.txt"}),
)
