from grader.checking import Lesson
from grader.course.aula04.exercises import EXERCISES
from grader.course.aula04.questions import QUESTIONS

LESSON = Lesson("04", "O ciclo manual", EXERCISES, QUESTIONS)
