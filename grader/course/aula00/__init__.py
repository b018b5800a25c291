from grader.course.aula00.exercises import EXERCISES
from grader.course.aula00.questions import QUESTIONS
from grader.engine.lesson import Lesson

LESSON = Lesson("00", "Comece aqui", EXERCISES, QUESTIONS)
