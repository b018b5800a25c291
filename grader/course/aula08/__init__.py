from grader.checking import Lesson
from grader.course.aula08.exercises import EXERCISES
from grader.course.aula08.questions import QUESTIONS

LESSON = Lesson("08", "Erros e permissões", EXERCISES, QUESTIONS)
