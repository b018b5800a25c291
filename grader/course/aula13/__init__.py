from grader.course.aula13.exercises import EXERCISES
from grader.course.aula13.questions import QUESTIONS
from grader.engine.lesson import Lesson

LESSON = Lesson("13", "Projeto final", EXERCISES, QUESTIONS)
