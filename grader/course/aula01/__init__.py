from grader.checking import Lesson
from grader.course.aula01.exercises import EXERCISES
from grader.course.aula01.questions import QUESTIONS

LESSON = Lesson("01", "O problema do LLM puro", EXERCISES, QUESTIONS)
