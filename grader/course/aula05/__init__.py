from grader.course.aula05.exercises import EXERCISES
from grader.course.aula05.questions import QUESTIONS
from grader.engine.lesson import Lesson

LESSON = Lesson("05", "O loop do zero", EXERCISES, QUESTIONS)
