from grader.course.aula08.exercises import EXERCISES
from grader.course.aula08.questions import QUESTIONS
from grader.engine.lesson import Lesson

LESSON = Lesson("08", "Erros e permissões", EXERCISES, QUESTIONS)
