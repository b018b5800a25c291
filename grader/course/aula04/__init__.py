from grader.course.aula04.exercises import EXERCISES
from grader.course.aula04.questions import QUESTIONS
from grader.engine.lesson import Lesson

LESSON = Lesson("04", "O ciclo manual", EXERCISES, QUESTIONS)
