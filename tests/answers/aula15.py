import sqlite3
from contextlib import closing

from tests.answers import Table, editor

edit = editor("descrever_tabelas")
JOIN = r'"\n".join(sql for nome, sql in linhas if nome in tabelas)'
BY_PRAGMA = """
def descrever_tabelas(conexao, tabelas):
    texto = ""
    for tabela in tabelas:
        colunas = conexao.execute("SELECT name, type FROM pragma_table_info(?)", [tabela])
        texto += f"{tabela}: " + ", ".join(f"{nome} ({tipo.lower()})" for nome, tipo in colunas)
        texto += ". "
    return texto
"""
descrever_tabelas = Table(
    "descrever_tabelas",
    right={
        "by pragma": BY_PRAGMA,
        "a list as text": edit(JOIN, "str([linha for linha in linhas if linha[0] in tabelas])"),
        "a notice for none": edit(JOIN, f"{JOIN} or 'Nenhuma tabela.'"),
        "closes": edit("return ", "texto = ") + "\n    conexao.close()\n    return texto",
    },
    wrong={
        "every table": (edit(" if nome in tabelas", ""), "revela `livros_raros`"),
        "a piece of the name": (
            edit("nome in tabelas", "any(t in nome for t in tabelas)"),
            "revela",
        ),
        "the list as text": (edit("in tabelas", "in str(tabelas)"), "revela `livros`"),
        "only names": (edit("(sql for", "(nome for"), "não traz `codigo`"),
        "no types": (BY_PRAGMA.replace(" ({tipo.lower()})", ""), "não traz `INTEGER`"),
        "a list": (edit(JOIN, "[sql for nome, sql in linhas if nome in tabelas]"), "pede um texto"),
        "empty means all": (edit("in tabelas", "in tabelas or not tabelas"), "`tabelas=[]`"),
        "all but the payroll": (edit("in tabelas", "!= 'folha'"), "revela"),
    },
    unforeseen={
        "swapped": (edit("nome, sql in", "sql, nome in"), "recebi `''`"),
        "only the first": (edit("in tabelas", "in tabelas[:1]"), "não traz `estantes`"),
    },
    harmless={r"'\n' -> 'XX'": "the statement names no separator"},
)

edit = editor("abrir_protegido")
DENY, OK = "return sqlite3.SQLITE_DENY", "return sqlite3.SQLITE_OK"
READ_ONLY = 'Path(banco).resolve().as_uri() + "?mode=ro", uri=True'
BY_EXCLUSION = """
from sqlite3 import *

def abrir_protegido(banco, tabelas):
    proibidas = (SQLITE_INSERT, SQLITE_UPDATE, SQLITE_DELETE, SQLITE_ATTACH, SQLITE_PRAGMA)
    conexao = connect(banco)
    conexao.set_authorizer(
        lambda acao, tabela, *_: acao in proibidas or acao == SQLITE_READ and tabela not in tabelas
    )
    return conexao
"""
with closing(sqlite3.connect(":memory:")) as connection:
    (ALWAYS_URI,) = connection.execute("SELECT sqlite_compileoption_used('USE_URI')").fetchone()


def also(action):
    return edit("acao in (", f"acao in (sqlite3.SQLITE_{action}, ")


abrir_protegido = Table(
    "abrir_protegido",
    right={
        "the authorizer alone": edit(READ_ONLY, "banco"),
        "five parameters": edit("*resto", "coluna, nome, gatilho"),
        "any case": edit("tabela in tabelas", "tabela.lower() in {t.lower() for t in tabelas}"),
        "rows by name": edit(
            "return conexao", "conexao.row_factory = sqlite3.Row\n    return conexao"
        ),
        "raises to refuse": edit(DENY, "raise PermissionError(tabela)"),
        "one more lock": edit(
            "conexao.set_a", "conexao.execute('PRAGMA query_only=1')\n    conexao.set_a"
        ),
    },
    wrong={
        "a longer list of the forbidden": (BY_EXCLUSION, "`SAVEPOINT ponto` devia ser recusado"),
        "attaches": (also("ATTACH"), "`ATTACH ':memory:' AS outro` devia ser recusado"),
        "pragmas": (also("PRAGMA"), "`PRAGMA table_info(fiado)` devia ser recusado"),
        "transactions": (also("TRANSACTION"), "`BEGIN` devia ser recusado"),
        "any action on a listed name": (
            edit("acao == sqlite3.SQLITE_READ and ", ""),
            "`PRAGMA livros` devia ser recusado",
        ),
        "any action without a table": (
            edit("if acao in (", "if tabela is None or acao in ("),
            "'ory:' AS outro` devia ser recusado",
        ),
        "reads everything": (also("READ"), "Zuleica"),
        "all but the payroll": (edit("in tabelas", "!= 'folha'"), "Zuleica"),
        "the list as text": (edit("in tabelas", "in str(tabelas)"), "['livros_raros']"),
        "the schema too": (edit("in tabelas", "in [*tabelas, 'sqlite_master']"), "sqlite_master"),
        "no functions": (edit(" sqlite3.SQLITE_FUNCTION,", ""), "count(*)"),
        "ignores": (edit(DENY, "return sqlite3.SQLITE_IGNORE"), "rodou sem erro"),
        "the lesson's tables": (edit("in tabelas", "in ['filiais', 'saidas']"), "devia passar"),
        "a shared list": (
            edit(
                "    def aut",
                "    global atuais\n    atuais = tabelas\n    def aut",
                "in tabelas",
                "in atuais",
            ),
            "devia passar",
        ),
    },
    unforeseen={
        "true for yes": (edit(OK, "return True"), "`return True`"),
        "a cursor": (edit("return conexao", "return conexao.cursor()"), "esperava uma conexão"),
    },
    harmless={f"{DENY} -> return None": "sqlite3 takes any other reply for a refusal"}
    | ({"True -> False": "this build of SQLite always reads URIs"} if ALWAYS_URI else {}),
)

edit = editor("dar_prazo")
WATCH = "lambda: time.monotonic() > fim"
dar_prazo = Table(
    "dar_prazo",
    right={
        "the wall clock": edit("monotonic", "time"),
        "one and zero": edit(WATCH, "lambda: 0 if time.monotonic() <= fim else 1"),
        "the widest interval": edit("1000", "100_000"),
        "every instruction": edit("1000", "1"),
        "returns the connection": edit() + "\n    return conexao",
        "by keyword": edit("1000", "n=1000"),
        "raises to stop": edit(WATCH, "lambda: time.monotonic() > fim and 1 / 0"),
        "a timer": "import threading\n"
        + edit(
            "time.monotonic() + segundos",
            "threading.Event()\n    hora = threading.Timer(segundos, fim.set)"
            "\n    hora.daemon = True\n    hora.start()",
            WATCH,
            "fim.is_set",
        ),
        "datetime": "from datetime import datetime, timedelta\n"
        + edit("time.monotonic", "datetime.now", "+ segundos", "+ timedelta(seconds=segundos)"),
    },
    wrong={
        "the end moves": (edit("> fim", "> time.monotonic() + segundos"), "não mandou parar"),
        "backwards": (edit("> fim", "< fim"), "logo de saída"),
        "whole seconds": (edit("+ segundos", "+ int(segundos)"), "antes da hora"),
        "half the time": (edit("+ segundos", "+ segundos / 2"), "antes da hora"),
        "twice the time": (edit("+ segundos", "+ segundos * 2"), "não mandou parar"),
        "the processor's clock": (edit("monotonic", "process_time"), "não mandou parar"),
        "called": (edit("lambda: ", ""), "sem chamá-la"),
        "seldom called": (edit("1000", "100_001"), "intervalo de 100001"),
        "one end for all": (edit("    fim =", "    global fim\n    fim ="), "rodou até o fim"),
        "counts calls": (
            edit(WATCH, "lambda c=iter(range(10**9)): next(c) > 400"),
            "não mandou parar",
        ),
        "waits for locks": (
            "def dar_prazo(conexao, segundos):\n"
            "    conexao.execute(f'PRAGMA busy_timeout = {int(segundos * 1000)}')",
            "sem vigia",
        ),
    },
    unforeseen={
        "no start": (edit("time.monotonic() + segundos", "segundos"), "logo de saída"),
        "a parameter": (edit("lambda:", "lambda conexao:"), "TypeError"),
    },
    harmless={
        "1000 -> 1001": "the interval only has a ceiling",
        "time.monotonic() > fim -> time.monotonic() >= fim": "one tick of the clock",
    },
)

edit = editor("criar_consultar")
FETCH = "cursor.fetchmany(max_linhas + 1)"
AS_JSON = """
import itertools, json
from langchain_core.tools import StructuredTool

def criar_consultar(abrir, esquema, max_linhas):
    async def rodar(sql: str):
        conexao = abrir()
        try:
            cursor = conexao.execute(sql)
            nomes = [coluna[0] for coluna in cursor.description]
            linhas = [list(zip(nomes, linha)) for linha in itertools.islice(cursor, max_linhas)]
            aviso = "RESULTADO CORTADO. " if cursor.fetchone() else ""
            return aviso + json.dumps(linhas) if linhas else "Nenhuma linha."
        except Exception as erro:
            demorou = "Demorou demais." * (erro.args == ("interrupted",))
            return f"ERRO em {sql}: {erro!r}. {demorou} {esquema!r}"
        finally:
            conexao.close()

    return StructuredTool.from_function(coroutine=rodar, name="consultar", description="Roda SQL.")
"""
criar_consultar = Table(
    "criar_consultar",
    right={
        "async, as JSON": AS_JSON,
        "by the error's code": edit(
            'str(erro) == "interrupted"', "getattr(erro, 'sqlite_errorcode', 0) == 9"
        ),
        "tuples": edit('" | ".join(map(str, linha))', "str(linha)"),
        "the schema in the description": edit("@tool", "@tool(description=esquema)"),
        "refuses an empty SQL": edit(
            "        try:",
            "        if not sql:\n            return 'Erro: SQL vazio.'\n        try:",
        ),
        "looks for the word": edit('str(erro) == "interrupted"', '"interrupted" in str(erro)'),
    },
    wrong={
        "reads it all": (edit(FETCH, "cursor.fetchall()"), "até o prazo acabar"),
        "cannot tell a cut": (edit(FETCH, "cursor.fetchmany(max_linhas)"), "não traz `cortado`"),
        "warns at the limit": (edit("> max_linhas", ">= max_linhas"), "não devia trazer `cortado`"),
        "shows the extra row": (edit("[:max_linhas]", ""), "não devia trazer `Iracema`"),
        "appends a LIMIT": (
            edit("execute(sql)", "execute(f'{sql} LIMIT {max_linhas + 1}')"),
            "LIMIT 50;",
        ),
        "`with` does not close": (edit("closing(abrir())", "abrir()"), "conexão aberta"),
        "one connection": (
            edit("    @tool", "    unica = abrir()\n    @tool", "closing(abrir())", "unica"),
            "sem chamar `abrir()`",
        ),
        "one kind of error": (edit("sqlite3.Error", "sqlite3.OperationalError"), "not authorized"),
        "no schema": (edit("{esquema}", ""), "não traz o `esquema`"),
        "hides the message": (edit("{erro}", "falhou"), "no such column"),
        "always late": (AS_JSON.replace('(erro.args == ("interrupted",))', "1"), "`demorou`"),
        "lowers the SQL": (edit("execute(sql)", "execute(sql.lower())"), "não traz `Iracema`"),
        "a zero for a NULL": (edit("map(str, linha)", "str(v or '') for v in linha"), "`0`"),
        "no header": (edit("[colunas, *linhas[:max_linhas]]", "linhas[:max_linhas]"), "`titulo`"),
        "a plain function": (edit("    @tool\n", ""), "função comum"),
        "rows as dictionaries": (AS_JSON.replace("list(zip", "dict(zip"), "não traz `Sagarana`"),
        "names the columns of nothing": (
            edit("if not linhas:", "if [c[0] for c in cursor.description] and not linhas:"),
            "o `sql` vazio",
        ),
    },
    unforeseen={
        "sorted": (edit("*linhas[:max_linhas]", "*sorted(linhas[:max_linhas])"), "fora da ordem"),
        "one short": (edit("[:max_linhas]", "[: max_linhas - 1]"), "não traz `Iracema`"),
    },
    harmless={
        r"'\n' -> 'XX'": "the statement names no separator",
        "1 -> 2": "two spare rows tell of a cut as well as one",
    },
)

TABLES = [descrever_tabelas, abrir_protegido, dar_prazo, criar_consultar]
