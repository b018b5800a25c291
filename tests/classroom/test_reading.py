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
from grader.classroom.reading.students import Student, named_by_lms, named_by_path, signed_name
from grader.classroom.reading.submissions import sort_out
from grader.course import COURSE
from grader.errors import CourseError
from grader.notebooks.handout import Handout
from tests.classroom.making import INTEREST, RIGHT, WRONG, cells, corrigir, notebook, write_zip

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def read(source):
    with ExitStack() as stack:
        return sort_out(files.list_files(source, [], stack), None)


@pytest.mark.parametrize(
    ("path", "student"),
    [
        ("Ana_Maria_12_assignsubmission_file/a.ipynb", Student("Ana_Maria", "moodle", "12")),
        ("turma/Ana_12_assignsubmission_onlinetext_/t.html", Student("Ana", "moodle", "12")),
        ("silvaana_LATE_31_4410_02_aula-1.ipynb", Student("silvaana", "canvas", "31", late=True)),
        ("silvaana_31_link.html", Student("silvaana", "canvas", "31")),
        ("aula_2_2027_ana.ipynb", None),
        ("ana_02_01_final.ipynb", None),
        ("02_primeira_ferramenta (1).ipynb", None),
    ],
)
def test_the_lms_names_the_student(path, student):
    assert named_by_lms([path]).get(path) == student


def test_names_that_only_look_like_canvas_do_not_merge_students():
    assert named_by_lms(["trabalho_1_2027_ana.ipynb", "trabalho_1_2027_bia.ipynb"]) == {}


@pytest.mark.parametrize(
    ("code", "name"),
    [
        (['NOME = " Ana  D\'Ávila "  # @param'], "Ana D'Ávila"),
        (["NOME='Ana'", 'NOME = ""'], "Ana"),
        (['NOME = "A\\nB\\ud800"'], "A B"),
        (["NOME = input()", "# NOME = 'Bia'"], ""),
    ],
)
def test_the_signed_name(code, name):
    assert signed_name(code) == name


def test_the_path_is_the_last_resort():
    assert named_by_path("Ana Souza/02_primeira_ferramenta.ipynb") == "Ana Souza"
    assert named_by_path("Ana Souza.ipynb") == "Ana Souza"


@pytest.mark.parametrize("number", COURSE.lesson_numbers())
def test_a_lesson_is_known_by_its_answers_alone(number):
    answers = [source for source in cells(number) if "verificar(" in source]
    found = recognise(read_notebook(notebook(answers)), None)
    assert (found.lesson, found.exercises) == (
        number,
        [e.id for e in COURSE.lesson(number).exercises],
    )
    assert "Sem o registro" in found.notices[0]


def test_an_exercise_added_later_costs_nothing():
    earlier = Handout("02", [INTEREST, "removido"])
    for data in (notebook([f"# {earlier}", RIGHT]), notebook([RIGHT], grader=str(earlier))):
        found = recognise(read_notebook(data), None)
        assert found.exercises == [INTEREST]
        assert "Distribuído sem count_text" in found.notices[0]


def test_an_edited_record_is_no_record():
    edited = [source.replace(" count_text calculate ", " ") for source in cells()]
    assert len(recognise(read_notebook(notebook(edited)), None).exercises) == 4


def test_the_teachers_choice_overrides():
    found = recognise(read_notebook(notebook(cells())), "00")
    assert found.lesson == "00"
    assert "Parece ser da aula 02" in found.notices[0]
    with pytest.raises(CourseError, match="--aula"):
        recognise(read_notebook(notebook(["print(1)"])), None)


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
    assert read(path)[0].submissions[0].student.name == "João"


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
