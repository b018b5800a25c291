from grader.checking import Lesson
from grader.course.aula12.cases import meus_casos
from grader.course.aula12.luck import perguntas_necessarias
from grader.course.aula12.questions import QUESTIONS
from grader.course.aula12.scores import calcular_placar, escolha_certa

EXERCISES = [escolha_certa, calcular_placar, perguntas_necessarias, meus_casos]
LESSON = Lesson("12", "Avaliação", EXERCISES, QUESTIONS)
