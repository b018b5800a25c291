from grader.course.aula09.exercises import EXERCISES
from grader.course.aula09.questions import QUESTIONS
from grader.engine.lesson import Lesson

LESSON = Lesson("09", "Segurança", EXERCISES, QUESTIONS)
