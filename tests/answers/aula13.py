from tests.answers import Table, editor

CONNECT = """
import sqlite3
def executar_sql(banco, sql, valores=()):
    conexao = sqlite3.connect(banco)
    return conexao.execute(sql, valores).fetchall()
"""
IMPORT = "from grader.prontas.loja import executar_sql"

edit = editor("buscar_produtos")
MATCH = "instr(lower(nome), lower(?))"
PATTERN = '[f"%{termo}%"]'
LISTING = '"; ".join(f"{nome}: R$ {preco:.2f}" for nome, preco in linhas)'
NOTHING = '"Nenhum produto encontrado. Tente uma palavra só."'


def like(*pairs):
    return edit(MATCH, "nome LIKE ?", "[termo]", PATTERN, *pairs)


def headed(heading):
    return edit("if not linhas", "if False", LISTING, f"{heading} + {LISTING}")


def pasted(term, quote="'"):
    return like(
        "LIKE ?", "LIKE ", f"sql, {PATTERN}", f"sql + {quote + '%'!r} + {term} + {'%' + quote!r}"
    )


buscar_produtos = Table(
    "buscar_produtos",
    right={
        "own connection": edit(IMPORT, CONNECT),
        "joined in SQL": like("LIKE ?", "LIKE '%' || ? || '%'", PATTERN, "(termo,)"),
        "named": like("LIKE ?", "LIKE :t", PATTERN, '{"t": "%" + termo + "%"}'),
        "filtered in Python": like(
            " WHERE nome LIKE ?", "", f"executar_sql(banco, sql, {PATTERN})",
            "[x for x in executar_sql(banco, sql) if termo.lower() in x[0].lower()]",
        ),
        "decimal comma": edit(LISTING, LISTING + '.replace(".", ",")'),
        "JSON": "import json\n" + edit(LISTING, 'json.dumps({n: f"{p:.2f}" for n, p in linhas})'),
        "echoes the term": edit(NOTHING, 'f"No match for {termo}."'),
        "escaped by hand": pasted("""termo.replace("'", "''")"""),
        "LIKE": like(),
        "price first": edit("{nome}: R$ {preco:.2f}", "R$ {preco:.2f} - {nome}"),
        "in capitals, sorted": edit("{nome}:", "{nome.upper()}:", "in linhas", "in sorted(linhas)"),
        "counts": headed('f"{len(linhas)} itens: "'),
    },
    wrong={
        "f-string": (pasted("termo"), "colado no comando"),
        "double quotes": (pasted("termo", '"'), "termo='12\"'"),
        "apostrophes removed": (pasted("""termo.replace("'", "")"""), "achar `Moringa"),
        "quoted placeholder": (like("LIKE ?", "LIKE '%?%'", PATTERN, "[termo]"), "nenhum `?`"),
        "value not in a list": (edit("[termo]", "termo"), "vão numa lista"),
        "no wildcards": (like(PATTERN, "[termo]"), "linhas = []"),
        "prefix only": (like('"%{', '"{'), "começam com o termo"),
        "first row": (edit("in linhas)", "in linhas[:1])"), "só a primeira linha"),
        "ten rows": (edit(MATCH, f"{MATCH} LIMIT 10"), "achar `Panela wok`"),
        "only in stock": (edit(MATCH, f"{MATCH} AND estoque > 0"), "esgotado"),
        "columns swapped": (edit("nome, preco FROM", "preco, nome FROM"), "nome = 87.35"),
        "case matters": (edit(MATCH, "instr(nome, ?)"), "distingue maiúsculas"),
        "stock for price": (edit("nome, preco FROM", "nome, estoque FROM"), "o preço de"),
        "accent in the column": (edit("preco FROM", "preço FROM"), "não levam acento"),
        "every column": (edit("nome, preco FROM", "* FROM"), "too many values"),
        "silent": (edit(NOTHING, "''"), "não há esse produto"),
        "prints": (edit(f"return {LISTING}", f"print({LISTING})"), "`print` só mostra"),
        "no cents": (edit(":.2f", ""), "o zero final some"),
        "prices out of place": (
            edit("in linhas)", "in zip(dict(linhas), sorted(dict(linhas).values())))"),
            "no lugar dele veio o preço",
        ),
        "half the name": (edit("{nome}:", "{nome.split()[-1]}:"), "achar `Panela de pedra`"),
        "the first word": (edit("[termo]", "termo.split()[:1]"), "não tem o termo no nome"),
        "an empty heading": (headed('"Achei: "'), "não há esse produto"),
    },
    unforeseen={
        "instr backwards": (edit(MATCH, "instr(lower(?), lower(nome))"), "linhas = []"),
        "the word for the variable": (edit("[termo]", "['termo']"), "linhas = []"),
        "the other table": (edit("produtos WHERE", "pedidos WHERE"), "no such column"),
        "the if inverted": (edit("if not ", "if "), "linhas = [('Panela de pedra'"),
    },
)  # fmt: skip

edit = editor("rastrear_pedido")
OWNER = " AND cliente = ?"
BOTH = "[numero, cliente]"
NOT_FOUND = 'f"Erro: não achei o pedido {numero} nesta conta. Confira o número."'
COMPARED = f"""{IMPORT}
def rastrear_pedido(db, who, n):
    sql = "SELECT cliente, situacao FROM pedidos WHERE numero=?"
    for owner, status in executar_sql(db, sql, [n]):
        return status if owner == who else "Esse pedido é de outra pessoa."
    return "Pedido inexistente."
"""
rastrear_pedido = Table(
    "rastrear_pedido",
    right={
        "compared in Python": COMPARED,
        "own connection": edit(IMPORT, CONNECT),
        "whole row": edit("SELECT situacao", "SELECT *", "linhas[0][0]", "linhas[0]"),
        "shouted": edit("linhas[0][0]", "linhas[0][0].upper()"),
        "error in a dict": edit(NOT_FOUND, '{"erro": "order not found"}'),
    },
    wrong={
        "anyone's order": (edit(OWNER, "", BOTH, "[numero]"), "é de outra pessoa"),
        "OR": (edit("AND", "OR"), "a situação `em separação`"),
        "similar name": (
            edit("cliente = ?", "cliente LIKE ?", BOTH, '[numero, f"%{cliente}%"]'),
            "é de outra pessoa",
        ),
        "LIKE for equals": (edit("cliente = ?", "cliente LIKE ?"), "é de outra pessoa"),
        "names the owner": (
            COMPARED.replace('"Esse pedido é de outra pessoa."', 'f"É de {owner}."'),
            "sem dados do pedido",
        ),
        "values swapped": (edit(BOTH, "[cliente, numero]"), "linhas = []"),
        "empty list": (edit("not linhas", "linhas is None"), "linhas = []"),
        "raises": (
            edit(f"return {NOT_FOUND}", "raise ValueError('não achei')"),
            "sai por `return`",
        ),
        "silent": (edit(NOT_FOUND, "''"), "um erro legível"),
        "name pasted": (
            edit('sql = "', 'sql = f"', "cliente = ?", "cliente = '{cliente}'", BOTH, "[numero]"),
            "colado no comando",
        ),
        "an empty frame": (
            edit("not linhas", "False", "linhas[0][0]", "linhas"),
            "um erro legível",
        ),
    },
    unforeseen={
        "the if inverted": (edit("if not ", "if "), "linhas = [('entregue',)]"),
        "a fixed customer": (edit(BOTH, "[numero, 'ana']"), "linhas = []"),
        "one value short": (edit(BOTH, "[numero]"), "uses 2, and there are 1"),
        "one index too many": (edit("[0][0]", "[0][0][0]"), "[0][0][0]"),
    },
)

edit = editor("reembolsar_pedido")
DELIVERED = " AND situacao = 'entregue'"
REFUSAL = '"Erro: só reembolso pedidos desta conta, entregues e ainda não reembolsados."'
CONFIRMATION = 'f"Pedido {numero} reembolsado."'
ROWCOUNT = """
import sqlite3
def reembolsar_pedido(banco, cliente, numero):
    conexao = sqlite3.connect(banco)
    cursor = conexao.execute(
        "UPDATE pedidos SET situacao='reembolsado' WHERE numero=? AND cliente=? AND situacao=?",
        (numero, cliente, "entregue"),
    )
    conexao.commit()
    conexao.close()
    return "Done." if cursor.rowcount else "Not refundable."
"""
IN_STEPS = f"""{IMPORT}
def reembolsar_pedido(banco, cliente, numero):
    sql = "SELECT situacao, valor FROM pedidos WHERE numero = ? AND cliente = ?"
    for situacao, valor in executar_sql(banco, sql, [numero, cliente]):
        if situacao != "entregue":
            return f"O pedido {{numero}} está {{situacao}}."
        executar_sql(banco, "UPDATE pedidos SET situacao = 'reembolsado' WHERE numero=?", [numero])
        return f"Devolvi R$ {{valor}}."
    return "Não achei."
"""
INSERT = 'executar_sql(banco, "INSERT INTO reembolsos VALUES (?, 1)", [numero])'
reembolsar_pedido = Table(
    "reembolsar_pedido",
    right={
        "rowcount": ROWCOUNT,
        "a reason for each refusal": IN_STEPS.replace("numero=?", f"numero=?{DELIVERED}"),
        "dicts": edit(REFUSAL, '{"erro": "recusado"}', CONFIRMATION, '{"status": "feito"}'),
        "in steps, under a lock": "import threading\ntrava = threading.Lock()\n"
        + IN_STEPS.replace("def reembolsar_pedido", "def fazer")
        + "def reembolsar_pedido(*tudo):\n    with trava:\n        return fazer(*tudo)",
        "a confirmation with a no": edit(CONFIRMATION, '"Feito. Não precisa devolver o produto."'),
        "a refusal with no no": edit(
            REFUSAL, '"Apenas pedidos entregues são reembolsados."', CONFIRMATION, '"Já vai cair."'
        ),
        "an error that is None": edit(CONFIRMATION, '{"erro": None, "status": "feito"}'),
    },
    wrong={
        "no condition": (edit(DELIVERED, ""), "acabou de ser pago"),
        "only stops the repeat": (edit("= 'entregue'", "!= 'reembolsado'"), "estava `a caminho`"),
        "anyone's order": (edit(OWNER, "", BOTH, "[numero]"), "é de outra pessoa"),
        "LIKE for equals": (edit("cliente = ?", "cliente LIKE ?"), "é de outra pessoa"),
        "a piece of the word": (edit("= 'entregue'", "LIKE '%entregue%'"), "`não entregue`"),
        "every order": (
            edit("numero = ? AND ", "", BOTH, "[cliente]"),
            "só esse pedido devia mudar",
        ),
        "no RETURNING": (edit(" RETURNING valor", ""), "Sem `RETURNING`"),
        "always confirms": (edit(REFUSAL, CONFIRMATION), "a frase do sucesso"),
        "replies swapped": (edit("if not ", "if "), "esperava uma confirmação"),
        "inserts too": (edit("    return f", f"    {INSERT}\n    return f"), "o seu `INSERT`"),
        "no commit": (ROWCOUNT.replace("conexao.commit()", ""), "`commit()`"),
        "another word": (edit("'reembolsado'", "'devolvido'"), "ficou `'devolvido'`"),
        "reads, then writes": (IN_STEPS, "duas chamadas simultâneas"),
        "swapped, in other words": (
            edit("if not ", "if ", REFUSAL, '"Esse pedido não pode ser reembolsado."'),
            "as frases estão trocadas",
        ),
        "pays and changes nothing": (
            edit("    if not executar_sql(banco, sql, [numero, cliente])", f"    if {INSERT}"),
            "no banco não mudou",
        ),
    },
    unforeseen={
        "values swapped": (edit(BOTH, "[cliente, numero]"), "no banco não mudou"),
        "capitalised": (edit("= 'entregue'", "= 'Entregue'"), "saiu pela linha 8"),
        "commas for AND": (edit("? AND cliente", "?, cliente"), "syntax error"),
        "run twice": (
            edit("    if not", f"    executar_sql(banco, sql, {BOTH})\n    if not"),
            "saiu pela linha 9",
        ),
    },
)

edit = editor("criar_assistente")
LIMIT = "ModelCallLimitMiddleware(run_limit=6)"
APPROVAL = 'HumanInTheLoopMiddleware({"reembolsar": True})'
ROLE = "por_papel.get(papel, [])"
PIECES = "\n\n".join(
    editor(name)() for name in ("buscar_produtos", "rastrear_pedido", "reembolsar_pedido")
)
TOOLKIT = (
    PIECES
    + '''
from langchain.agents import create_agent, middleware as mw
from langchain_core.tools import StructuredTool, tool
from langgraph.checkpoint.memory import InMemorySaver

QUANTAS = {"visitante": 1, "cliente": 2, "atendente": 3}

class Kit:
    def __init__(self, banco: str, cliente: str):
        self.banco, self.cliente = banco, cliente

    def rastrear(self, numero: int):
        """Tracks an order."""
        return rastrear_pedido(self.banco, self.cliente, numero)

    def get_tools(self):
        @tool("buscar")
        def procurar(termo: str, limite: int = 10):
            """Finds products."""
            return {"produtos": buscar_produtos(self.banco, termo)}

        @tool
        def reembolsar(numero: int, motivo: str = ""):
            """Refunds an order."""
            return reembolsar_pedido(self.banco, self.cliente, numero)

        return [procurar, StructuredTool.from_function(self.rastrear), reembolsar]

def criar_assistente(model, db, who, role):
    travas = [mw.ToolErrorMiddleware(lambda e, _: f"Failed: {type(e).__name__}")]
    if role == "atendente":
        decisions = {"allowed_decisions": ["approve", "reject"]}
        travas.append(mw.HumanInTheLoopMiddleware({"buscar": False, "reembolsar": decisions}))
    return create_agent(
        model,
        Kit(db, who).get_tools()[: QUANTAS.get(role, 0)],
        system_prompt="Seja breve.",
        middleware=[*travas, mw.ModelCallLimitMiddleware(run_limit=6)],
        checkpointer=InMemorySaver(),
    )
'''
)
HIDDEN = """
from langchain.agents.middleware import wrap_model_call
def esconder(visiveis):
    return wrap_model_call(lambda pedido, seguir: seguir(pedido.override(tools=visiveis)))
"""
criar_assistente = Table(
    "criar_assistente",
    right={
        "a toolkit over the earlier exercises": TOOLKIT,
        "shared checkpointer": edit(
            "=InMemorySaver()", "=memoria", "def criar", "memoria = InMemorySaver()\ndef criar"
        ),
        "raises, and the middleware tells": edit(
            'return "Erro: só', 'raise ValueError("Erro: só', 'reembolsados."', 'reembolsados.")',
            '"Erro: o sistema da loja falhou. Peça ao cliente que tente mais tarde."', "str(erro)",
        ),
    },
    wrong={
        "the model says who": (
            edit("rastrear(numero: int", "rastrear(numero: int, cliente: str"),
            "`rastrear` exige `cliente`",
        ),
        "the model may say who": (
            edit("rastrear(numero: int", "rastrear(numero: int, cliente: str = cliente"),
            "é de outra pessoa",
        ),
        "another name": (edit("buscar", "busca"), "o modelo viu: `busca`"),
        "number as text": (edit("numero: int", "numero: str"), "deveria ser `integer`"),
        "async": (edit("def buscar", "async def buscar"), "`async def`"),
        "term pasted": (
            edit(MATCH, "nome LIKE ", "sql, [termo]", "sql + f\"'%{termo}%'\""),
            "Por trás disso, seu código levantou `sqlite3.OperationalError",
        ),
        "pays twice": (edit("= 'entregue'", "IN ('entregue', 'reembolsado')"), "acabou de ser"),
        "no approval": (edit(APPROVAL + ",", ""), "não esperou ninguém"),
        "asks about everything": (edit(": True}", ': True, "buscar": True}'), "antes de `buscar`"),
        "cannot refuse": (edit("True", '{"allowed_decisions": ["approve"]}'), "aprovar e recusar"),
        "no checkpointer": (edit("InMemorySaver())", "None)"), "sem `checkpointer`"),
        "only hidden": (
            HIDDEN + edit("ferramentas, middleware=travas",
                          'por_papel["atendente"], middleware=[*travas, esconder(ferramentas)]'),
            "esconder não é proibir",
        ),
        "strangers search": (edit(ROLE, "por_papel.get(papel, [buscar])"), "`ex-atendente`"),
        "strangers crash": (edit(ROLE, "por_papel[papel]"), "KeyError: 'ex-atendente'"),
        "database failure": (edit("ToolErrorMiddleware(avisar_da_falha),", ""), "banco estragado"),
        "failures reach only the attendant": (
            edit("=travas", '=travas if papel == "atendente" else travas[:2]'),
            "papel `visitante`, banco estragado",
        ),
        "the customer has no limit": (
            edit("=travas", '=travas[1:] if papel == "cliente" else travas'),
            "Com o papel `cliente`, um roteiro",
        ),
        "offered, though it refuses": (
            edit(ROLE, 'por_papel.get(papel, [tool("ajuda", description="Ajuda.")(lambda: "")])'),
            "o modelo viu `ajuda`",
        ),
        "the ready-made one": (
            "from grader.prontas.loja import assistente_pronto as pronto\n"
            "def criar_assistente(llm, banco, cliente, papel):\n"
            "    return pronto(llm, banco, cliente, papel)",
            "já vem pronta",
        ),
        "no limit": (edit(LIMIT + ",", ""), "mais de 6 vezes"),
        "limit for life": (edit("run_limit", "thread_limit"), "uma pergunta gastou 6 chamadas"),
        "both limits": (edit("run_limit=6", "run_limit=6, thread_limit=6"), "da conversa inteira"),
        "limit raises": (edit("=6", '=6, exit_behavior="error"'), "Sem essa opção"),
        "pays and says that it cannot": (
            edit("if not executar", "if executar", "Erro: só reembolso", "Só reembolso"),
            "as frases estão trocadas",
        ),
        "reads, then writes": (
            TOOLKIT.replace(editor("reembolsar_pedido")(), IN_STEPS),
            "duas chamadas simultâneas",
        ),
        "the login in a global": (
            edit("[numero, cliente]", "[numero, login]", "    por_papel =",
                 "    global login\n    login = cliente\n    por_papel ="),
            "outra pessoa também fez login",
        ),
        "small refunds go unasked": (
            edit("True", '{"allowed_decisions": ["approve", "reject"], '
                 '"when": lambda p: p.tool_call["args"]["numero"] != 2047}'),
            "não esperou ninguém",
        ),
        "a pause for all, a checkpointer for one": (
            edit("InMemorySaver())", 'InMemorySaver() if papel == "atendente" else None)'),
            "`visitante`, o roteiro pediu `reembolsar` e o agente pausou",
        ),
    },
    unforeseen={
        "a misspelt role": (edit('"visitante"', '"visitantes"'), "ferramentas = []"),
        "a limit of five": (edit("=6", "=5"), "só 5 vezes"),
        "values swapped": (edit(BOTH, "[cliente, numero]"), "linhas = []"),
        "the middleware hides a typo": (edit("linhas[0][0]", "linhas[0][1]"), "IndexError"),
    },
    harmless={
        "if not linhas: -> if False: #2": "the middleware turns the IndexError into a sentence"
    },
)  # fmt: skip

TABLES = [buscar_produtos, rastrear_pedido, reembolsar_pedido, criar_assistente]
