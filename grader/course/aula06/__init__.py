from grader.course.aula06.exercises import EXERCISES
from grader.course.aula06.questions import QUESTIONS
from grader.engine.lesson import Lesson

LESSON = Lesson("06", "O ciclo automático", EXERCISES, QUESTIONS)
