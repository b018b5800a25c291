"""Who gets each grade, with a roster and without one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.reading.students import Student
from tests.classroom.graded import attributed, file, grades, moodle

ANA, BRUNO, JOAO = "Ana Souza", "Bruno de Lima", "João Pedro Conceição"
CLASS = [
    Student(ANA, "moodle", "1", ("0020271",)),
    Student(BRUNO, "moodle", "2", ("0020272",)),
    Student(JOAO, "moodle", "3"),
    Student("João Pedro Alves", "moodle", "4"),
    Student("Eva Dias", "moodle", "5", ("0020275",)),
    Student("Eva Dias", "moodle", "6", ("0020276",)),
]


@pytest.mark.parametrize(
    ("path", "name", "enrolment", "number"),
    [
        (moodle(ANA, 1), "", "", "1"),
        (moodle("ana01 Ana Souza", 1), "Aninha", "999", "1"),
        (moodle("Azul-Ana Souza", 1), "Ana Souza", "20271", "1"),
        ("02.ipynb", "Aluna: Ana Souza - noturno", "", "1"),
        ("02_primeira_ferramenta_ana_souza.ipynb", "", "", "1"),
        ("02.ipynb", "Ana Souza Neto", "20271", "1"),
        (moodle("Participante", 2), "", "", "2"),
        (moodle("Eva Dias", 6), "Eva Dias", "", "6"),
        (moodle(JOAO, 3, "aula da ana.ipynb"), "João Pedro", "", "3"),
        ("02.ipynb", "SOUZA, ana", "", "1"),
        ("02.ipynb", "joao conceicao", "", "3"),
        ("02.ipynb", "João P. Alves", "", "4"),
        ("02.ipynb", "", "2027-2", "2"),
        ("02.ipynb", "Eva Dias", "20276", "6"),
        ("02.ipynb", "Ana", "20271", "1"),
        ("Turma A/02_primeira_ferramenta - Bruno Lima (1).ipynb", "", "", "2"),
        ("Bruno Lima/aula.ipynb", "Bruno", "", "2"),
        ("Prof Bruno/aula.ipynb", ANA, "", "1"),
        ("Bruno Lima v2.ipynb", "", "", "2"),
        ("bruno_lima_comece_aqui.ipynb", "", "", "2"),
        ("BrunoLima02.ipynb", "", "", "2"),
        ("0020275.ipynb", "Eva Dias", "", "5"),
        ("souzaana_31_4410_aula.ipynb", "", "", "1"),
        # Clues that disagree.
        ("Bruno Lima - 02.ipynb", ANA, "", None),
        ("bruno.ipynb", ANA, "", None),
        ("Bruno Lima.ipynb", "Carla Nunes", "", None),
        ("02.ipynb", ANA, "20272", None),
        ("02.ipynb", ANA, "555", None),
        ("02.ipynb", "Bruno", "20271", None),
        ("João Pedro Alves.ipynb", JOAO, "", None),
        (moodle(BRUNO, 2), ANA, "", None),
        (moodle(BRUNO, 2), "Ana", "", None),
        (moodle(BRUNO, 2), "", "20271", None),
        (moodle(BRUNO, 2, "Ana Souza.ipynb"), "", "", None),
        # Another assignment's numbers, or a group's.
        (moodle(BRUNO, 1), "", "", None),
        (moodle(BRUNO, 77), BRUNO, "", None),
        (moodle("Azul", 1), "", "", None),
        # A longer name may be someone else's.
        ("02.ipynb", "Bruno de Lima Filho", "", None),
        ("02.ipynb", "Maria Ana Souza", "", None),
        ("Bruno Lima Filho.ipynb", "", "", None),
        ("Prof Bruno Lima/gabarito.ipynb", "", "", None),
        # Too little to go by.
        ("02.ipynb", "", "", None),
        ("02.ipynb", "Ana", "", None),
        ("02.ipynb", "Eva Dias", "", None),
        ("02.ipynb", "João Pedro", "", None),
        ("02.ipynb", "João Pedro Alves Neto e Ana Souza", "", None),
        ("02.ipynb", "João Alves Costa", "", None),
    ],
)
def test_a_file_has_one_owner_or_none(path, name, enrolment, number):
    (found,) = attributed([file(path, 1, name, enrolment)], CLASS).submissions
    assert (found.student.number if found.counts else None) == number
    assert bool(found.doubts) == (number is None)


def test_whoever_may_own_a_file_is_not_said_to_have_sent_nothing():
    found = attributed([file("Bruno Lima.ipynb", 1, ANA), file("a.ipynb", 0.5, ANA)], CLASS)
    assert grades(found) == [(ANA, 5)]
    assert [each.student.number for each in found.absences] == ["3", "4", "5", "6"]


def test_a_name_inside_a_longer_one_waits_for_the_longer_ones_file():
    both = [Student(ANA, "moodle", "1"), Student("Ana Souza Lima", "moodle", "2")]
    assert grades(attributed([file("a.ipynb", 1, ANA)], both)) == []
    files = [file("a.ipynb", 1, ANA), file("b.ipynb", 0.5, "Ana Souza Lima")]
    for roster in (both, None):
        assert grades(attributed(files, roster)) == [(ANA, 10), ("Ana Souza Lima", 5)]


def test_a_name_that_holds_two_rows_is_neithers():
    both = [Student("Maria Silva", "moodle", "1"), Student("Maria Santos", "moodle", "2")]
    files = [file("a.ipynb", 0.5, "Maria Silva"), file("b.ipynb", 1, "Maria Silva Santos")]
    found = attributed(files, both)
    assert grades(found) == [("Maria Silva", 5)] and not found.absences


@pytest.mark.parametrize(
    ("first", "enrolment", "expected"),
    [(JOAO, "", [5]), ("João Pedro", "", []), (JOAO, "7", [10])],
)
def test_two_signatures_are_one_student_only_if_more_than_a_name_says_so(
    first, enrolment, expected
):
    files = [file("a.ipynb", 0.5, first), file("b.ipynb", 1, "João Conceição", enrolment)]
    found = attributed(files, [Student(JOAO, ids=("7",))])
    assert [grade for _, grade in grades(found)] == expected


@pytest.mark.parametrize(
    ("path", "name", "enrolment"),
    [
        (moodle(ANA, 1), "Ana Souza e Bruno Lima", ""),
        (moodle(ANA, 1), "Ana, Bruno", ""),
        (moodle(ANA, 1), "", "20271, 20272"),
        (moodle(ANA, 1, "Ana Souza e Bruno Lima.ipynb"), "", ""),
        ("a.ipynb", "Ana Souza / Bruno Lima", "20271"),
    ],
)
def test_a_partner_is_a_decision_and_not_an_absence(path, name, enrolment):
    found = attributed([file(path, 1, name, enrolment)], CLASS[:2])
    assert grades(found) == [(ANA, 10)] and not found.absences
    assert BRUNO in found.submissions[0].doubts[0]


def test_groups_go_by_name_and_never_by_number():
    members = [("Ana", "Verde"), ("Bia", "Azul"), ("Caio", "Azul"), ("Davi", "Rosa")]
    roster = [Student(n, "moodle", str(at), (), g) for at, (n, g) in enumerate(members, 1)]
    files = [file(moodle("Azul", 1), 1), file(moodle("Verde", 2), 0)]
    files += [file(moodle("Rosa", 8)), file(moodle("Rosa", 9))]
    assert grades(attributed(files, roster)) == [("Ana", 0), ("Bia", 10), ("Caio", 10)]


def test_without_a_roster():
    found = attributed(
        [
            file("Turma/aula.ipynb", 0.2, ANA),
            file("Turma/aula (1).ipynb", 0.5, "ana souza"),
            file("Turma/Bruno Lima - 02.ipynb", 1, ANA),
            file("Turma/x.ipynb", 0.6, "Eva Dias", "5"),
            file("Turma/y.ipynb", 0.7, "Eva Dias", "6"),
            file("Turma/aula (2).ipynb", 0.8),
            file("Turma/aula (3).ipynb", 0.9),
            file("Caio Melo/aula.ipynb", 0.3),
            file("bia_2027_1_aula02.ipynb", 0.1),
            file("davi_2027_2_aula02.ipynb", 0.4),
            file("vazgil_31_4410_aula.ipynb", 0, "Gil Vaz"),
        ]
    )
    assert grades(found) == [
        (ANA, 5),
        ("bia_2027_1_aula02", 1),
        ("Caio Melo", 3),
        ("davi_2027_2_aula02", 4),
        ("Eva Dias", 6),
        ("Eva Dias", 7),
        ("Gil Vaz", 0),
        ("Turma/aula (2)", 8),
        ("Turma/aula (3)", 9),
    ]
    doubted = {each.path for each in found.submissions if each.doubts}
    assert doubted == {"Turma/aula (1).ipynb", "Turma/Bruno Lima - 02.ipynb"}


@pytest.mark.parametrize(
    ("situation", "mark", "counted"),
    [
        ("interrompida", 0.9, []),
        ("interrompida", 0.1, [5]),
        ("retida", None, []),
        ("por_corrigir", None, []),
        ("outra_aula", None, [5]),
    ],
)
def test_a_grade_waits_for_a_file_that_may_be_better(situation, mark, counted):
    other = file(moodle(ANA, 1, "b.ipynb"), mark, situation=situation)
    found = attributed([file(moodle(ANA, 1), 0.5), other], CLASS)
    assert [grade for _, grade in grades(found)] == counted


full_names = st.tuples(
    st.sampled_from(["Ana", "João", "Maria"]),
    st.sampled_from(["", "Maria", "de Sá"]),
    st.sampled_from(["Lima", "Souza"]),
).map(lambda parts: " ".join(filter(None, parts)))


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.tuples(full_names, st.sampled_from("LNPM-")), min_size=1, max_size=6))
def test_no_honest_file_goes_to_someone_else(people):
    roster, files = [], []
    for at, (name, way) in enumerate(people, 1):
        roster.append(Student(name, "moodle", str(at), (f"7000{at}",)))
        path = {"L": moodle(name, at), "P": f"{at}/{name} - 02.ipynb"}.get(way, f"{at}/02.ipynb")
        signed = name if way in "NM" else ""
        if way != "-":
            files.append(file(path, at / 10, signed, f"7000{at}" if way == "M" else ""))
    counted = [each for each in attributed(files, roster).submissions if each.counts]
    assert all(each.grade == int(each.student.number) for each in counted)
    sure = {str(at) for at, (_, way) in enumerate(people, 1) if way in "LM"}
    assert sure <= {each.student.number for each in counted}


@pytest.mark.parametrize("label", ["conceiçãoanamariada", "daconceioanamaria", "conceicaoana"])
@pytest.mark.parametrize(
    "roster",
    [None, *([Student("Ana Maria da Conceição", *lms)] for lms in [(), ("canvas", "31")])],
)
def test_canvas_keeps_a_names_particles_and_may_drop_its_accents(label, roster):
    found = attributed([file(f"{label}_31_4410_a.ipynb", 1, "Ana Conceição")], roster)
    assert [grade for _, grade in grades(found)] == [10]


def test_a_surname_and_a_copied_number_do_not_make_two_people_one():
    files = [file("a.ipynb", 0.5, ANA, "7001"), file("b.ipynb", 1, "Bia Souza", "7001")]
    assert grades(attributed(files)) == [(ANA, 5), ("Bia Souza", 10)]


def test_a_better_file_that_someone_else_signed_is_pointed_out():
    files = [file(moodle(ANA, 1), 0.5, ANA), file(moodle(ANA, 1, "b.ipynb"), 1, "Bia Luz")]
    assert [bool(each.doubts) for each in attributed(files).submissions] == [False, True]
