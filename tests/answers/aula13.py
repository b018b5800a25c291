from tests.answers import Table, editor

CONNECT = """
import sqlite3
def executar_sql(banco, sql, valores=()):
    conexao = sqlite3.connect(banco)
    return conexao.execute(sql, valores).fetchall()
"""
IMPORT = "from grader.prontas.loja import executar_sql"

edit = editor("buscar_produtos")
PATTERN = '[f"%{termo}%"]'
LISTING = '"; ".join(f"{nome}: R$ {preco:.2f}" for nome, preco in linhas)'
NOTHING = '"Nenhum produto encontrado. Tente uma palavra só."'


def pasted(term, quote="'"):
    return edit(
        "LIKE ?", "LIKE ", f"sql, {PATTERN}", f"sql + {quote + '%'!r} + {term} + {'%' + quote!r}"
    )


buscar_produtos = Table(
    "buscar_produtos",
    right={
        "own connection": edit(IMPORT, CONNECT),
        "joined in SQL": edit("LIKE ?", "LIKE '%' || ? || '%'", PATTERN, "(termo,)"),
        "named": edit("LIKE ?", "LIKE :t", PATTERN, '{"t": "%" + termo + "%"}'),
        "filtered in Python": edit(
            " WHERE nome LIKE ?", "", f"executar_sql(banco, sql, {PATTERN})",
            "[x for x in executar_sql(banco, sql) if termo.lower() in x[0].lower()]",
        ),
        "decimal comma": edit(LISTING, LISTING + '.replace(".", ",")'),
        "JSON": "import json\n" + edit(LISTING, "json.dumps(dict(linhas))"),
        "echoes the term": edit(NOTHING, 'f"No match for {termo}."'),
        "escaped by hand": pasted("""termo.replace("'", "''")"""),
    },
    wrong={
        "f-string": (pasted("termo"), "texto de fora colado"),
        "double quotes": (pasted("termo", '"'), "executado como SQL"),
        "apostrophes removed": (pasted("""termo.replace("'", "")"""), "tem de chegar ao banco"),
        "quoted placeholder": (edit("LIKE ?", "LIKE '%?%'", PATTERN, "[termo]"), "sem aspas"),
        "value not in a list": (edit(PATTERN, 'f"%{termo}%"'), "`[valor]`"),
        "no wildcards": (edit(PATTERN, "[termo]"), "`%` de cada lado"),
        "prefix only": (edit('"%{', '"{'), "termo='ferro'"),
        "first row": (edit("in linhas)", "in linhas[:1])"), "todas as linhas"),
        "ten rows": (edit("LIKE ?", "LIKE ? LIMIT 10"), "todas as linhas"),
        "only in stock": (edit("LIKE ?", "LIKE ? AND estoque > 0"), "esgotado"),
        "columns swapped": (edit("nome, preco FROM", "preco, nome FROM"), "na ordem"),
        "case matters": (edit("nome LIKE ?", "instr(nome, ?)", PATTERN, "[termo]"), "LIKE ?"),
        "stock for price": (edit("nome, preco FROM", "nome, estoque FROM"), "o preço de"),
        "accent in the column": (edit("preco FROM", "preço FROM"), "nomes das tabelas"),
        "every column": (edit("nome, preco FROM", "* FROM"), "um valor por coluna"),
        "silent": (edit(NOTHING, "''"), "não há esse produto"),
        "prints": (edit(f"return {LISTING}", f"print({LISTING})"), "`print` só mostra"),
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
        "OR": (edit("AND", "OR"), "`situacao` do pedido com esse `numero`"),
        "similar name": (
            edit("cliente = ?", "cliente LIKE ?", BOTH, '[numero, f"%{cliente}%"]'),
            "é de outra pessoa",
        ),
        "LIKE for equals": (edit("cliente = ?", "cliente LIKE ?"), "é de outra pessoa"),
        "names the owner": (
            COMPARED.replace('"Esse pedido é de outra pessoa."', 'f"É de {owner}."'),
            "sem dados do pedido",
        ),
        "values swapped": (edit(BOTH, "[cliente, numero]"), "na ordem dos `?`"),
        "empty list": (edit("not linhas", "linhas is None"), "vem vazia"),
        "raises": (edit(f"return {NOT_FOUND}", "raise ValueError('não achei')"), "com `return`"),
        "silent": (edit(NOT_FOUND, "''"), "um erro legível"),
        "name pasted": (
            edit('sql = "', 'sql = f"', "cliente = ?", "cliente = '{cliente}'", BOTH, "[numero]"),
            "texto de fora colado",
        ),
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
        "a reason for each refusal": IN_STEPS,
        "dicts": edit(REFUSAL, '{"erro": "recusado"}', CONFIRMATION, '{"status": "feito"}'),
    },
    wrong={
        "no condition": (edit(DELIVERED, ""), "estava `reembolsado`"),
        "only stops the repeat": (edit("= 'entregue'", "!= 'reembolsado'"), "estava `a caminho`"),
        "anyone's order": (edit(OWNER, "", BOTH, "[numero]"), "é de outra pessoa"),
        "LIKE for equals": (edit("cliente = ?", "cliente LIKE ?"), "é de outra pessoa"),
        "a piece of the word": (edit("= 'entregue'", "LIKE '%entregue%'"), "`não entregue`"),
        "every order": (edit("numero = ? AND ", "", BOTH, "[cliente]"), "falta `numero = ?`"),
        "no RETURNING": (edit(" RETURNING valor", ""), "`RETURNING` traz"),
        "always confirms": (edit(REFUSAL, CONFIRMATION), "esperava uma recusa"),
        "replies swapped": (edit("if not ", "if "), "esperava uma confirmação"),
        "inserts too": (edit("    return f", f"    {INSERT}\n    return f"), "pago duas vezes"),
        "no commit": (ROWCOUNT.replace("conexao.commit()", ""), "`commit()`"),
        "another word": (edit("'reembolsado'", "'devolvido'"), "grave `situacao = 'reembolsado'`"),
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
        "another name": (edit("buscar", "busca"), "esses nomes"),
        "number as text": (edit("numero: int", "numero: str"), "com o tipo pedido"),
        "async": (edit("def buscar", "async def buscar"), "`async`"),
        "term pasted": (
            edit("LIKE ?", "LIKE ", f"sql, {PATTERN}", "sql + f\"'%{termo}%'\""),
            "Por trás dessa frase, seu código levantou `sqlite3.OperationalError",
        ),
        "pays twice": (edit("= 'entregue'", "IN ('entregue', 'reembolsado')"), "`reembolsado`"),
        "no approval": (edit(APPROVAL + ",", ""), "não esperou ninguém"),
        "asks about everything": (edit(": True}", ': True, "buscar": True}'), "antes de `buscar`"),
        "cannot refuse": (edit("True", '{"allowed_decisions": ["approve"]}'), "aprovar e recusar"),
        "no checkpointer": (edit("InMemorySaver())", "None)"), "`checkpointer=InMemorySaver()`"),
        "only hidden": (
            HIDDEN + edit("ferramentas, middleware=travas",
                          'por_papel["atendente"], middleware=[*travas, esconder(ferramentas)]'),
            "Esconder não é proibir",
        ),
        "strangers search": (edit(ROLE, "por_papel.get(papel, [buscar])"), "`ex-atendente`"),
        "strangers crash": (edit(ROLE, "por_papel[papel]"), "papel desconhecido"),
        "database failure": (edit("ToolErrorMiddleware(avisar_da_falha),", ""), "Estraguei"),
        "failures reach only the attendant": (
            edit("=travas", '=travas if papel == "atendente" else travas[:2]'),
            "consultá-lo com o papel `visitante`",
        ),
        "the customer has no limit": (
            edit("=travas", '=travas[1:] if papel == "cliente" else travas'),
            "Com o papel `cliente` e um roteiro",
        ),
        "offered, though it refuses": (
            edit(ROLE, 'por_papel.get(papel, [tool("ajuda", description="Ajuda.")(lambda: "")])'),
            "o modelo viu `ajuda`",
        ),
        "the ready-made one": (
            "from grader.prontas.loja import assistente_pronto as pronto\n"
            "def criar_assistente(llm, banco, cliente, papel):\n"
            "    return pronto(llm, banco, cliente, papel)",
            "assistente do curso",
        ),
        "no limit": (edit(LIMIT + ",", ""), "mais de 6 vezes"),
        "limit for life": (edit("run_limit", "thread_limit"), "recomeça a cada pergunta"),
        "limit raises": (edit("=6", '=6, exit_behavior="error"'), "sem outras opções"),
    },
    harmless={
        "if not linhas: -> if False: #2": "the middleware turns the IndexError into a sentence"
    },
)  # fmt: skip

TABLES = [buscar_produtos, rastrear_pedido, reembolsar_pedido, criar_assistente]
