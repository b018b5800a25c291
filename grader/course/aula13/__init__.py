from grader.checking import Lesson
from grader.course.aula13.exercises import EXERCISES
from grader.course.aula13.questions import QUESTIONS

LESSON = Lesson("13", "Projeto final", EXERCISES, QUESTIONS)
