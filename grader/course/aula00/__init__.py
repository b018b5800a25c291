from grader.checking import Lesson
from grader.course.aula00.exercises import EXERCISES
from grader.course.aula00.questions import QUESTIONS

LESSON = Lesson("00", "Comece aqui", EXERCISES, QUESTIONS)
