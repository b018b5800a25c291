from grader.course.aula10.exercises import EXERCISES
from grader.course.aula10.questions import QUESTIONS
from grader.engine.lesson import Lesson

LESSON = Lesson("10", "Estado e saída", EXERCISES, QUESTIONS)
