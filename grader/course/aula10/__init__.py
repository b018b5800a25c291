from grader.checking import Lesson
from grader.course.aula10.exercises import EXERCISES
from grader.course.aula10.questions import QUESTIONS

LESSON = Lesson("10", "Estado e saída", EXERCISES, QUESTIONS)
