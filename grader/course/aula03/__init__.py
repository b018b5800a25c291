from grader.checking import Lesson
from grader.course.aula03.exercises import EXERCISES
from grader.course.aula03.questions import QUESTIONS

LESSON = Lesson("03", "Descrições e esquemas", EXERCISES, QUESTIONS)
