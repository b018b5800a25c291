from grader.checking import Lesson
from grader.course.aula11.clients import chamar_no_servidor, perguntar_via_mcp
from grader.course.aula11.questions import QUESTIONS
from grader.course.aula11.servers import servidor_do_caixa, servidor_do_crediario

EXERCISES = [servidor_do_caixa, chamar_no_servidor, servidor_do_crediario, perguntar_via_mcp]
LESSON = Lesson("11", "MCP", EXERCISES, QUESTIONS)
