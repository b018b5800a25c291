from tests.course.familias.grading import Sample

DIGEST = "f38ea2e5f0d2caaa"
HARMLESS = {r"SQLITE_DENY -> return None": "sqlite3 takes any other reply for a refusal"}
DENY = "        return sqlite3.SQLITE_DENY\n\n"

SAMPLES = [
    Sample(
        ["blindar_escola", "e só dessa tabela, ser lida", "aceita `UPDATE`"],
        right=[
            ("*resto", "banco, gatilho"),
            (DENY, "        raise PermissionError\n\n"),
            ("(autorizar)\n", "(autorizar)\n    return conexao\n"),
            ("== sqlite3.SQLITE_SELECT", "in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_RECURSIVE)"),
        ],
        wrong=[
            ("SQLITE_IGNORE", "SQLITE_DENY", "`SELECT endereco FROM alunos` devia passar"),
            ("SQLITE_IGNORE", "SQLITE_OK", "devia dar `[(None,)]`, e deu `[('sigilo',)]`"),
            ('primeiro == "alunos" and ', "", "`SELECT endereco FROM matriculas` devia dar"),
            (
                '(primeiro, segundo) == ("matriculas", "turno")',
                'primeiro == "matriculas"',
                "`UPDATE matriculas SET id = 1` devia ser recusado",
            ),
            (
                '(primeiro, segundo) == ("matriculas", "turno")',
                'segundo == "turno"',
                "`UPDATE alunos SET turno = 'novo'` devia ser recusado",
            ),
            (
                "== sqlite3.SQLITE_SELECT",
                "in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_PRAGMA)",
                "`PRAGMA user_version` devia ser recusado",
            ),
        ],
    ),
]
