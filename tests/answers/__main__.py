"""Prints the size of the tables, for docs/numeros.md: `python -m tests.answers`."""

from grader.course.catalog import published_answer
from tests.answers import all_tables
from tests.answers.mutants import mutants

tables = all_tables()
print("exercises:", len(tables))
print("right answers:", sum(len(table.right) for table in tables))
print("wrong answers:", sum(len(table.wrong) for table in tables))
print("mutants:", sum(len(list(mutants(published_answer(table.id).source))) for table in tables))
print("harmless mutants:", sum(len(table.harmless) for table in tables))
