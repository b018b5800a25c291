"""What holds for every family, on a sample. With `FAMILIAS=20`, on 20 times as many seeds."""

import ast
import hashlib
import os
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from grader.course import COURSE
from grader.course.familias import families
from grader.course.familias._family import Draw
from tests.answers.mutants import idle_answers, mutants
from tests.course.familias.grading import graded, own_tests, passes, variant_of

SCALE = int(os.environ.get("FAMILIAS", "1"))


@pytest.fixture(params=families(), ids=lambda family: family.id)
def family(request):
    return request.param


def variants(family, count):
    return [(seed, variant_of(family, seed)) for seed in range(count * SCALE)]


def some(items, count, seed):
    """All of them in a long run."""
    items = list(items)
    return items if SCALE > 1 else Draw(str(seed)).sample(items, min(count, len(items)))


def structure(source):
    """The syntax tree without names, constants, annotations or the wording of messages."""

    def shape(node):
        if isinstance(node, ast.JoinedStr | ast.Constant | ast.arg):
            return "_"
        return type(node).__name__, *map(shape, ast.iter_child_nodes(node))

    return shape(ast.parse(source))


def test_a_seed_always_gives_the_same_variant(family):
    """An exam or a practice cell that is already out there depends on it."""
    cells = [
        text
        for variant in map(family.variant, (0, 1, 2, 2**100))
        for text in (variant.statement, variant.answer, variant.declaration(True), variant.hidden)
    ]
    assert hashlib.sha256("\n".join(cells).encode()).hexdigest()[:16] == own_tests(family).DIGEST


def test_there_are_fifty_structures(family):
    found = set()
    for seed in range(1000):
        found.add(structure(variant_of(family, seed).answer))
        if len(found) == 50:
            break
    assert len(found) == 50


def test_the_cells_are_well_formed(family):
    assert family.lesson in COURSE.lesson_numbers()
    for _, variant in variants(family, 10):
        prose, _, demands = variant.statement.partition("**Pronto quando**")
        assert prose
        assert f"`{variant.id}" in demands
        assert not re.search(r"(?<!\\)\$", re.sub(r"(?s)```.*?```|`.*?`", "", variant.statement))
        assert len(variant.hints) >= 2
        assert "```" not in "".join(variant.hints)
        assert variant.why
        assert variant.visible != variant.concealed
        for cell in (variant.declaration(), variant.hidden):
            programs = ast.Lambda | ast.FunctionDef | ast.comprehension
            assert not any(isinstance(node, programs) for node in ast.walk(ast.parse(cell)))
        shown = variant.declaration()
        work = [line for line in variant.answer.splitlines() if line not in variant.starter]
        assert [each for each in work if len(each.strip()) > 40 and each.strip() in shown] == []
        assert not any(repr(hint) in shown for hint in [*variant.hints, variant.why])


def test_no_price_turns_into_a_formula(family):
    for _, variant in variants(family, 10):
        prose = re.sub(r"(?s)```.*?```|`.*?`", "", variant.statement)
        # Each paragraph, list item and table cell is typeset by itself.
        blocks = re.split(r"\n\n|\n- |\n\d+\. |\|", prose)
        assert [each for each in blocks if each.count("$") > 1] == []


def test_the_answer_passes(family):
    for seed, variant in variants(family, 4):
        result = graded(variant, variant.answer)
        assert (result.status, result.nota) == ("correto", 1), f"seed {seed}: {result.mensagens}"


def test_the_hidden_criteria_are_the_visible_ones(family):
    variant = variant_of(family, 0)
    swapped = replace(variant, visible=variant.concealed)
    labels = [[check.label for check in each.exercise().checks] for each in (variant, swapped)]
    assert labels[0] == labels[1]
    assert len(set(filter(None, labels[0]))) == len(list(filter(None, labels[0])))


def test_the_starter_is_pending(family):
    for seed, variant in variants(family, 2):
        assert (seed, graded(variant, variant.starter).status) == (seed, "pendente")


def own_mutants(variant):
    """The data that the starter gives is not the learner's work."""
    given = {ast.dump(node) for node in ast.parse(variant.starter).body}
    nodes = ast.parse(variant.answer).body
    data = [node for node in nodes if isinstance(node, ast.Assign) and ast.dump(node) in given]
    nodes = [ast.Expr(ast.Name("DATA_")) if node in data else node for node in nodes]
    for label, source in mutants(ast.unparse(ast.Module(nodes, []))):
        for node in data:
            source = source.replace("DATA_", ast.unparse(node), 1)
        yield label, source


def test_only_harmless_mutants_survive(family):
    harmless = getattr(own_tests(family), "HARMLESS", {})
    survivors = [
        f"seed {seed}: {label}"
        for seed, variant in variants(family, 2)
        for label, source in some(own_mutants(variant), 6, seed)
        if not any(re.search(each, label) for each in harmless) and passes(variant, source)
    ]
    assert not survivors, "\n".join(survivors)


def test_an_answer_that_does_nothing_earns_nothing(family):
    paid = [
        f"seed {seed}, {label}: {[each.texto for each in result.criterios if each.atendido]}"
        for seed, variant in variants(family, 1)
        for label, source in some(idle_answers(variant.id, variant.answer), 4, seed)
        if (result := graded(variant, source, to_beat=0)).nota
    ]
    assert not paid, "\n".join(paid)


def test_a_colleagues_answer_seldom_passes(family):
    mine = variants(family, 4)
    theirs = [variant_of(family, len(mine) + at) for at in range(20)]
    pairs = [(variant, theirs[(5 * seed + at) % 20]) for seed, variant in mine for at in range(5)]
    passed = sum(
        passes(variant, re.sub(rf"\b{other.id}\b", variant.id, other.answer))
        for variant, other in pairs
    )
    assert passed <= 0.05 * len(pairs)


def test_no_name_belongs_to_two_families_or_to_a_lesson():
    """One exam, or one notebook, may hold an exercise of each."""
    owners = {each.id: lesson.number for lesson in COURSE.lessons() for each in lesson.exercises}
    for family in families():
        for _, variant in variants(family, 25):
            assert owners.setdefault(variant.id, family.id) == family.id, variant.id


def test_making_a_variant_loads_no_langchain():
    program = (
        "import sys; from grader.course.familias import families\n"
        "for each in families(): each.variant(0).declaration(True), each.variant(1).hidden\n"
        "print([name for name in ('langchain_core', 'pydantic', 'openai') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
