from grader.checking import Lesson
from grader.course.aula09.exercises import EXERCISES
from grader.course.aula09.questions import QUESTIONS

LESSON = Lesson("09", "Segurança", EXERCISES, QUESTIONS)
