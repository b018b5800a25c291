from grader.course.aula01.exercises import EXERCISES
from grader.course.aula01.questions import QUESTIONS
from grader.engine.lesson import Lesson

LESSON = Lesson("01", "O problema do LLM puro", EXERCISES, QUESTIONS)
