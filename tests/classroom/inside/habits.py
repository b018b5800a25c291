"""Seeded edits of a lesson, as students make them."""

import ast
import random

from grader.course import COURSE
from grader.notebooks.answers import answer_cell, answered_id
from tests.classroom.choices import choices
from tests.classroom.making import cells

# Shows a value as an error, which both ways of running report. Ids, tokens and folders may differ.
LOOK = """\
def _ver(v, fundo=2):
    if isinstance(v, dict) and fundo:
        return {str(k)[:12]: _ver(x, fundo - 1) for k, x in v.items()}
    if isinstance(v, (list, tuple, set)):
        return len(v)
    if isinstance(v, str) and "/" not in v and all(len(word) < 20 for word in v.split()):
        return v[:12]
    return v if isinstance(v, (int, type(None))) else type(v).__name__
class Visto(Exception): ..."""
STUMBLES = ["1 / 0", "def f(:", "import ausente"]


def look_at(expression):
    return f"raise Visto(str(_ver({expression}))[:150])"


def variables(sources):
    """The names that the cells assign or define at their top level."""
    found = set()
    for node in (node for source in sources for node in ast.parse(source).body):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            found.add(node.name)
        for target in getattr(node, "targets", []):
            found.update(each.id for each in ast.walk(target) if isinstance(each, ast.Name))
    return sorted(found - {"_"})


def ready_made(sources):
    imports = (n for s in sources for n in ast.parse(s).body if isinstance(n, ast.ImportFrom))
    return sorted({(n.module, a.name) for n in imports if "prontas" in n.module for a in n.names})


class Student:
    def __init__(self, number, seed):
        self.dice = random.Random(f"{number} {seed}")
        self.pools = choices(number)
        self.starters = {each.id: each.starter for each in COURSE.lesson(number).exercises}
        self.lesson = cells(number, **{name: self.attempt(name) for name in self.pools})
        # What is added stands after the lesson's cell of that position, and never replaces one.
        self.cells = [[source] for source in self.lesson]

    def attempt(self, name):
        right, wrong = self.pools[name]
        return self.dice.choice(
            self.dice.choice([right, right, wrong, wrong, [self.starters[name]]])
        )

    def somewhere(self):
        return self.dice.randrange(3, len(self.lesson))

    def a_demonstration(self):
        return self.dice.choice(
            [at for at, s in enumerate(self.lesson) if at > 2 and not answered_id(s)]
        )

    def an_answer(self):
        found = [(at, name) for at, s in enumerate(self.lesson) if (name := answered_id(s))]
        return self.dice.choice(found)

    def below(self, at):
        return self.cells[self.dice.randrange(at, len(self.cells))]

    def looks_at_a_variable(self):
        at = self.somewhere()
        self.cells[at].append(look_at(self.dice.choice(variables(self.lesson[: at + 1]))))

    def leans_on_a_variable(self):
        at, name = self.an_answer()
        leaning = f"{name} = {name} if _ver({self.dice.choice(variables(self.lesson[:at]))}) else 0"
        self.cells[at].append(answer_cell(name, leaning))

    def changes_ready_made_data(self):
        if found := ready_made(self.lesson):
            module, name = self.dice.choice(found)
            change = (
                f"from {module} import {name} as _d\nif isinstance(_d, dict): _d['Natal'] = '?'"
            )
            self.cells[at := self.somewhere()].append(change)
            self.below(at).append(look_at("_d"))

    def edits_a_demonstration(self):
        self.cells[self.a_demonstration()][0] += "\n# minha nota"

    def runs_a_demonstration_again(self):
        self.below(at := self.a_demonstration()).append(self.lesson[at])

    def tries_again(self):
        at, name = self.an_answer()
        self.below(at).append(answer_cell(name, self.attempt(name)))

    def checks_again(self):
        at, name = self.an_answer()
        self.below(at).append(answer_cell(name, ""))

    def reuses_the_name(self):
        _, name = self.an_answer()
        self.cells[-1].append(f"{name} = 3")

    def asks_for_help(self):
        at, name = self.an_answer()
        self.cells[at].append(look_at(f"__import__('grader').dica('{name}').text"))

    def uses_a_cell_magic(self):
        at, _ = self.an_answer()
        if not self.cells[at][0].startswith("%%"):
            self.cells[at][0] = f"{self.dice.choice(['%%time', '%%capture'])}\n{self.cells[at][0]}"

    def deletes_a_demonstration(self):
        self.cells[self.a_demonstration()][0] = "pass"

    def stumbles(self):
        at, _ = self.an_answer()
        self.cells[at].insert(0, self.dice.choice(STUMBLES))

    def edited(self):
        common = [
            *[self.looks_at_a_variable] * 3,
            self.leans_on_a_variable,
            self.changes_ready_made_data,
            self.edits_a_demonstration,
            self.runs_a_demonstration_again,
            self.tries_again,
            self.checks_again,
            self.reuses_the_name,
        ]
        # The first two make every cell run, which would hide a fault in the skipping.
        rare = [
            self.uses_a_cell_magic,
            self.asks_for_help,
            self.deletes_a_demonstration,
            self.stumbles,
        ]
        for habit in self.dice.sample(common, 5) + self.dice.sample(rare, self.dice.randrange(2)):
            habit()
        return [LOOK, *(source for group in self.cells for source in group)]
