"""What holds for every lesson's notebooks and quizzes. One lesson: `-k aula02`."""

import difflib
import itertools
import re
from collections import Counter

import nbformat
import pytest

from grader.authoring.build import tidied, with_starters
from grader.course import COURSE
from grader.notebooks.answers import answered_id
from grader.notebooks.files import notebook_path

each_lesson = pytest.mark.parametrize("number", COURSE.lesson_numbers(), ids=lambda n: f"aula{n}")


def read(edition, number):
    return nbformat.read(notebook_path(edition, number), as_version=4)


def sources(number, kind):
    return [cell.source for cell in read("lessons", number).cells if cell.cell_type == kind]


@each_lesson
def test_the_lesson_has_not_drifted_from_its_solution(number):
    solution = read("solutions", number)
    assert solution == tidied(solution, COURSE.lesson(number)), "run `make aulas`"
    assert read("lessons", number) == with_starters(solution, COURSE.lesson(number)), (
        "run `make aulas`"
    )


@each_lesson
def test_the_solution_holds_outputs_and_nothing_of_a_machine(number):
    code = [cell for cell in read("solutions", number).cells if cell.cell_type == "code"][1:]
    assert all(cell.execution_count for cell in code)
    assert not [out for cell in code for out in cell.outputs if out.get("name") == "stderr"]
    text = notebook_path("solutions", number).read_text(encoding="utf-8")
    assert not re.search(r"/tmp/|/home/|/root/|site-packages", text)


@each_lesson
def test_the_lesson_opens_and_closes_the_same_way(number):
    markdown = sources(number, "markdown")
    assert markdown[0].startswith(f"# {number} · {COURSE.lesson(number).title}")
    assert sources(number, "code")[1].startswith('NOME = ""')
    assert markdown[-1].startswith("## Como entregar")


@each_lesson
def test_exercises_and_questions_are_all_there(number):
    declared = COURSE.lesson(number)
    asked = re.findall(r'^quiz\("(\w+)"\)$', "\n".join(sources(number, "code")), re.MULTILINE)
    assert sorted(asked) == sorted(question.id for question in declared.questions)
    if number != "00":
        assert len(declared.exercises) >= 3 and len(declared.questions) >= 5
    for exercise in declared.exercises:
        assert "**Pronto quando" in COURSE.solution(exercise.id).statement
        assert len(exercise.hints) in (2, 3)


@each_lesson
def test_only_the_answer_cell_binds_an_exercises_name(number):
    # Class grading takes the name's final value, so a demonstration under it would earn the mark.
    names = "|".join(exercise.id for exercise in COURSE.lesson(number).exercises)
    binding = re.compile(
        rf"^(?:(?:async )?def |class |from .* import .*\b)?({names})\b(?![.\[])", re.M
    )
    for source in sources(number, "code"):
        lines = [] if answered_id(source) else source.splitlines()
        assert not [
            line
            for line in lines
            if (found := binding.match(line)) and not line.startswith(f"{found[1]}(")
        ]


def statements(source):
    lines = map(str.strip, source.splitlines())
    return [line for line in lines if line and not line.startswith(("from ", "import ", "verif"))]


@each_lesson
def test_the_demonstration_after_an_exercise_does_not_spell_out_its_answer(number):
    for cell, following in itertools.pairwise(sources(number, "code")):
        if (exercise := answered_id(cell)) and not answered_id(following):
            to_write = {*statements(COURSE.solution(exercise).source)} - {*statements(cell)}
            shown = [
                each for each in to_write if difflib.get_close_matches(each, statements(following))
            ]
            assert len(shown) < 2 or len(shown) <= len(to_write) / 2, (exercise, shown)


@each_lesson
def test_prices_do_not_turn_into_formulas(number):
    # JupyterLab pairs two dollar signs of one paragraph into a formula, escaped or not.
    prose = re.sub(r"```.*?```|`[^`]*`", "", "\n\n".join(sources(number, "markdown")), flags=re.S)
    assert [paragraph for paragraph in prose.split("\n\n") if paragraph.count("$") > 1] == []
    assert not re.search(r"(?<!\\)\$", prose)


def test_ids_are_unique():
    ids = Counter(
        item.id for each in COURSE.lessons() for item in (*each.exercises, *each.questions)
    )
    assert [name for name, count in ids.items() if count > 1] == []


@each_lesson
def test_every_option_is_explained_and_length_gives_little_away(number):
    questions = COURSE.lesson(number).questions
    for question in questions:
        assert 0 < len(question.right_positions) < len(question.options)
        assert all(option.explanation for option in question.options)
    single = [question for question in questions if not question.multiple]
    longest = [
        question.id
        for question in single
        if any(
            o.correct and len(o.text) == max(len(p.text) for p in question.options)
            for o in question.options
        )
    ]
    assert len(longest) <= 0.35 * len(single), longest


def test_no_position_is_favoured():
    single = [q for each in COURSE.lessons() for q in each.questions if not q.multiple]
    positions = Counter(min(question.right_positions) for question in single)
    assert len(positions) == 4
    assert all(0.15 <= count / len(single) <= 0.35 for count in positions.values()), positions


def test_the_shortest_option_gives_little_away_too():
    single = [q for each in COURSE.lessons() for q in each.questions if not q.multiple]
    shortest = [q.id for q in single if min(q.options, key=lambda o: len(o.text)).correct]
    assert len(shortest) <= 0.35 * len(single), shortest
