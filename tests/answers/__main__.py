"""Prints the size of the tables, for docs/numeros.md: `python -m tests.answers`."""

from grader.course import COURSE
from tests.answers import all_tables
from tests.answers.mutants import mutants

tables = all_tables()
print("exercises:", len(tables))
print("right answers:", sum(len(table.right) for table in tables))
print("wrong answers:", sum(len(table.wrong) for table in tables))
print("unforeseen slips:", sum(len(table.unforeseen) for table in tables))
print("mutants:", sum(len(list(mutants(COURSE.solution(table.id).source))) for table in tables))
print("harmless mutants:", sum(len(table.harmless) for table in tables))
