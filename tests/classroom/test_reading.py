import json
from contextlib import ExitStack, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.authoring.setup_cell import Bundle, setup_cell
from grader.classroom.reading import files
from grader.classroom.reading.lessons import recognise
from grader.classroom.reading.likeness import definition
from grader.classroom.reading.notebook import read_notebook
from grader.classroom.reading.submissions import sort_out
from grader.course import COURSE
from grader.errors import CourseError
from grader.notebooks.handout import Handout
from tests.classroom.making import INTEREST, RIGHT, WRONG, cells, corrigir, notebook, write_zip

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def read(source):
    with ExitStack() as stack:
        return sort_out(files.list_files(source, [], stack), COURSE, None)


@pytest.mark.parametrize("number", COURSE.lesson_numbers())
def test_a_lesson_is_known_by_its_answers_alone(number):
    answers = [source for source in cells(number) if "verificar(" in source]
    found = recognise(read_notebook(notebook(answers)), COURSE, None)
    assert (found.lesson, found.exercises) == (
        number,
        [e.id for e in COURSE.lesson(number).exercises],
    )
    assert "Sem o registro" in found.notices[0]


def test_an_exercise_added_later_costs_nothing():
    earlier = Handout("02", [INTEREST, "removido"])
    for data in (notebook([f"# {earlier}", RIGHT]), notebook([RIGHT], grader=str(earlier))):
        found = recognise(read_notebook(data), COURSE, None)
        assert found.exercises == [INTEREST]
        assert "Distribuído sem count_text" in found.notices[0]


def test_an_edited_record_is_no_record():
    edited = [source.replace(" count_text calculate ", " ") for source in cells()]
    assert len(recognise(read_notebook(notebook(edited)), COURSE, None).exercises) == 4


@pytest.mark.parametrize("number", COURSE.lesson_numbers())
def test_no_lesson_passes_for_another(number):
    for solved in ([], None):
        read = read_notebook(notebook(cells(number, solved)))
        assert {recognise(read, COURSE, n).lesson for n in COURSE.lesson_numbers()} == {number}


def test_the_teachers_choice_settles_only_a_doubt():
    two_lessons = read_notebook(notebook(cells("02") + cells("03")))
    assert [recognise(two_lessons, COURSE, n).lesson for n in ("02", "03")] == ["02", "03"]
    a_tie = read_notebook(notebook([RIGHT, "def limpar_cep(cep): ..."]))
    assert recognise(a_tie, COURSE, "02").lesson == "02"
    with pytest.raises(CourseError, match="--aula"):
        recognise(a_tie, COURSE, None)
    with pytest.raises(CourseError, match="nenhum exercício da aula 02"):
        recognise(read_notebook(notebook(["print(1)"])), COURSE, "02")


def test_the_package_that_colab_carries_is_not_run():
    source = setup_cell(Handout("02", [INTEREST]), Bundle("a.whl", "x" * 2_000_000)).source
    (code,) = read_notebook(notebook([f"{source}\nNOME = 'Ana'"])).code
    assert [line for line in code.splitlines() if line[:1] != "#"] == ["NOME = 'Ana'"]


def test_a_bad_entry_is_refused_alone(tmp_path):
    good = notebook(cells())
    entries = {
        "../fora.ipynb": good,
        "C:\\fora.ipynb": good,
        "enorme.ipynb": bytes(files.MOST_BYTES + 1),
        "vazio.ipynb": b"",
        "quebrado.zip": b"PK",
        "__MACOSX/._boa.ipynb": b"\0",
        ".ipynb_checkpoints/boa-checkpoint.ipynb": good,
        "boa.ipynb": good,
    }
    classroom, tickets = read(write_zip(tmp_path / "turma.zip", entries))
    assert [ticket.file.path for ticket in tickets] == ["boa.ipynb"]
    said = {each.path: " ".join(each.notices) for each in classroom.submissions}
    said |= {each.path: each.reason for each in classroom.skipped}
    assert len(said) == len(entries)
    assert "fora do zip" in said["../fora.ipynb"] and "fora do zip" in said["C:/fora.ipynb"]
    assert "25 MiB" in said["enorme.ipynb"] and "danificado" in said["quebrado.zip"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_accents_in_a_zip_that_does_not_name_its_encoding(tmp_path, encoding):
    name = "João.ipynb".encode(encoding)
    path = write_zip(tmp_path / "turma.zip", {"x" * len(name): notebook(cells())})
    path.write_bytes(path.read_bytes().replace(b"x" * len(name), name))
    assert read(path)[0].submissions[0].path == "João.ipynb"


def test_refusals_before_any_grading(tmp_path):
    source, output = tmp_path / "turma", tmp_path / "saida"

    def refused(reason, *options):
        with pytest.raises(CourseError, match=reason):
            corrigir(source, output, "--sem-isolamento", *options)
        assert not output.exists()

    refused("Não achei")
    source.mkdir()
    refused("nenhum notebook")
    for number in ("00", "02"):
        (source / f"{number}.ipynb").write_bytes(notebook(cells(number)))
    (tmp_path / "p.csv").write_text("Student,ID,Section,Aula (1)\nAna,1,A,\n", encoding="utf-8")
    refused("--aula", "--planilha", tmp_path / "p.csv")
    refused("Não existe a aula 99", "--aula", "99")


def test_cosmetic_changes_do_not_hide_a_copy():
    def digest(source):
        return definition(INTEREST, [source]).digest

    def with_variable(name):
        return RIGHT.replace("return ", f"# por {name}\n    {name} = ") + f"\n    return {name}"

    assert digest(with_variable("total")) == digest("%%time\n" + with_variable("x"))
    assert digest(RIGHT) != digest(WRONG)


junk = st.recursive(
    st.none() | st.integers() | st.text(max_size=8) | st.just("code"),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["cells", "cell_type", "source", "metadata", "grader"]), inner
        )
    ),
    max_leaves=8,
)


@quick
@given(junk | st.lists(junk, max_size=3).map(lambda found: {"cells": found}))
def test_any_json_is_read_or_refused(content):
    with suppress(CourseError):
        assert all(type(code) is str for code in read_notebook(json.dumps(content).encode()).code)


@quick
@given(
    st.lists(st.sampled_from(["x = 1", "# ação", "  y", "%time f()"]), min_size=1), st.booleans()
)
def test_the_way_a_cell_is_saved_does_not_matter(lines, as_list):
    text = "\r\n".join(lines)
    saved = notebook([text.splitlines(keepends=True) if as_list else text])
    assert read_notebook(saved).code == ["\n".join(lines)]
