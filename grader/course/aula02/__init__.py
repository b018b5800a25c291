from grader.course.aula02.exercises import EXERCISES
from grader.course.aula02.questions import QUESTIONS
from grader.engine.lesson import Lesson

LESSON = Lesson("02", "A primeira ferramenta", EXERCISES, QUESTIONS)
