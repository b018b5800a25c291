from grader.course.aula03.exercises import EXERCISES
from grader.course.aula03.questions import QUESTIONS
from grader.engine.lesson import Lesson

LESSON = Lesson("03", "Descrições e esquemas", EXERCISES, QUESTIONS)
