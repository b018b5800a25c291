import pytest

from grader.course.familias.autorizadores import FAMILY
from tests.course.familias.grading import card, first

DIGEST = "f38ea2e5f0d2caaa"
HARMLESS = {r"SQLITE_DENY -> return None": "sqlite3 takes any other reply for a refusal"}
VARIANT = first(FAMILY, "blindar_escola", "e só dessa tabela, ser lida", "aceita `UPDATE`")
DENY = "        return sqlite3.SQLITE_DENY\n\n"


@pytest.mark.parametrize(
    "edits",
    [
        ("*resto", "banco, gatilho"),
        (DENY, "        raise PermissionError\n\n"),
        ("(autorizar)\n", "(autorizar)\n    return conexao\n"),
        ("== sqlite3.SQLITE_SELECT", "in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_RECURSIVE)"),
    ],
)
def test_what_the_statement_leaves_open_is_accepted(edits):
    assert card(VARIANT, *edits) == ""


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        (("SQLITE_IGNORE", "SQLITE_DENY"), "`SELECT endereco FROM alunos` devia passar"),
        (("SQLITE_IGNORE", "SQLITE_OK"), "devia dar `[(None,)]`, e deu `[('sigilo',)]`"),
        (('primeiro == "alunos" and ', ""), "`SELECT endereco FROM matriculas` devia dar"),
        (
            ('(primeiro, segundo) == ("matriculas", "turno")', 'primeiro == "matriculas"'),
            "`UPDATE matriculas SET id = 1` devia ser recusado",
        ),
        (
            ('(primeiro, segundo) == ("matriculas", "turno")', 'segundo == "turno"'),
            "`UPDATE alunos SET turno = 'novo'` devia ser recusado",
        ),
        (
            ("== sqlite3.SQLITE_SELECT", "in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_PRAGMA)"),
            "`PRAGMA user_version` devia ser recusado",
        ),
    ],
)
def test_the_card_names_the_statement_that_went_wrong(edits, words):
    assert words in card(VARIANT, *edits)
