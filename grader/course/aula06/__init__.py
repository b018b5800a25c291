from grader.checking import Lesson
from grader.course.aula06.exercises import EXERCISES
from grader.course.aula06.questions import QUESTIONS

LESSON = Lesson("06", "O ciclo automático", EXERCISES, QUESTIONS)
