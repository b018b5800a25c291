from grader.checking import Lesson
from grader.course.aula07.exercises import EXERCISES
from grader.course.aula07.questions import QUESTIONS

LESSON = Lesson("07", "Async", EXERCISES, QUESTIONS)
