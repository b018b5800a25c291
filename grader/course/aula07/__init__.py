from grader.course.aula07.exercises import EXERCISES
from grader.course.aula07.questions import QUESTIONS
from grader.engine.lesson import Lesson

LESSON = Lesson("07", "Async", EXERCISES, QUESTIONS)
