from grader.checking import Lesson
from grader.course.aula05.exercises import EXERCISES
from grader.course.aula05.questions import QUESTIONS

LESSON = Lesson("05", "O loop do zero", EXERCISES, QUESTIONS)
