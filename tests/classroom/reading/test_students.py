import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.reading.students import Label, clues_in_paths, filled_in


@pytest.mark.parametrize(
    ("path", "label"),
    [
        ("Ana_Maria_12_assignsubmission_file/a.ipynb", Label("moodle", "Ana_Maria", "12")),
        ("turma/Ana_12_assignsubmission_onlinetext_/t.html", Label("moodle", "Ana", "12")),
        ("Grupo padrão_assignsubmission_file/a.ipynb", Label("moodle", "Grupo padrão", "")),
        ("silvaana_LATE_31_4410_02_aula-1.ipynb", Label("canvas", "silvaana", "31", late=True)),
        ("silvaana_31_link.html", Label("canvas", "silvaana", "31")),
        ("aula_2_2027_ana.ipynb", None),
        ("bia_2027_1_aula02.ipynb", None),
        ("ana_02_01_final.ipynb", None),
        ("02_primeira_ferramenta (1).ipynb", None),
    ],
)
def test_what_the_lms_put_in_the_path(path, label):
    assert clues_in_paths([path])[path].label == label


@pytest.mark.parametrize(
    "paths",
    [
        ["trabalho_1_2027_ana.ipynb", "trabalho_1_2027_bia.ipynb"],
        ["bia_27_1_aula.ipynb", "davi_27_2_aula.ipynb"],
        ["bia_70001_2_aula.ipynb", "davi_70002_2_aula.ipynb"],
    ],
)
def test_names_that_only_look_like_canvas(paths):
    assert [each.label for each in clues_in_paths(paths).values()] == [None, None]


@pytest.mark.parametrize(
    ("code", "value"),
    [
        (['NOME = " Ana  D\'Ávila "  # @param'], "Ana D'Ávila"),
        (["NOME='Ana'", 'NOME = ""'], "Ana"),
        (['NOME = "A\\nB\\ud800"'], "A B"),
        (["NOME = 0012345  # sem aspas"], "0012345"),
        (["NOME = input()", "# NOME = 'Bia'", "NOME = nome", "NOME = None", "NOME = (\n"], ""),
        (["NOME = 'Bia'", "NOME = 'Ana'", "NOME1 = 'Exemplo'"], "Ana"),
        *(
            ([f"NOME = {typed}"], "Ana Sá")
            for typed in ["Ana Sá", '""Ana Sá""', '"" Ana Sá', "“Ana Sá”", '"""Ana Sá"""']
        ),
        (["NOME = 'Ana D'Ávila'"], "Ana D'Ávila"),
        (["NOME = 'Ana; Bia #2'  # dupla"], "Ana; Bia #2"),
        (["NOME = f'Ana' + ' Sá'.title()"], "Ana Sá"),
        *(
            ([f"NOME = {typed}"], "Ana e Bia")
            for typed in [
                '"Ana", "Bia"',
                '["Ana", "Bia"]',
                '"Ana" e "Bia"',
                '"Ana" and "Bia"',
                '"Ana"\nNOME = "Bia"',
                '"Ana"; NOME2 = "Bia"',
            ]
        ),
    ],
)
def test_what_was_filled_in(code, value):
    assert filled_in("NOME", code) == value


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text("aé1 '\"“,()[]\\#;=\n\0f"))
def test_whatever_is_typed_gives_one_short_line(typed):
    assert filled_in("NOME", [f"NOME = {typed}"]).isprintable()
