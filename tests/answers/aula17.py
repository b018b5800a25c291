from tests.answers import Table, editor

edit = editor("conversar_em_disco")
OPEN = "with SqliteSaver.from_conn_string(arquivo) as memoria:"
THREAD = '{"configurable": {"thread_id": conversa}}'
BY_HAND = "import contextlib, sqlite3\n" + edit(
    OPEN,
    "with contextlib.closing(sqlite3.connect(arquivo, check_same_thread=False)) as conexao:",
    "=memoria",
    "=SqliteSaver(conexao)",
)
conversar_em_disco = Table(
    "conversar_em_disco",
    right={
        "a connection opened by hand": BY_HAND,
        "a connection left open": "import sqlite3\nabertas = []\n"
        + edit(
            OPEN,
            "abertas.append(sqlite3.connect(arquivo, check_same_thread=False))\n    if True:",
            "=memoria",
            "=SqliteSaver(abertas[-1])",
        ),
        "instructions and a prefix": edit(
            "[], ", '[], system_prompt="Seja breve.", ', ": conversa}", ': f"loja:{conversa}"}'
        ),
        "a list of messages": edit(": texto}", ': [("user", texto)]}', ".content", ".text"),
    },
    wrong={
        "a hash for the thread": (edit(": conversa}", ": hash(conversa)}"), "0 vezes"),
        "in memory": (edit("(arquivo)", '(":memory:")'), "nada foi gravado"),
        "a global saver": (
            "from langgraph.checkpoint.memory import InMemorySaver\nGLOBAL = InMemorySaver()\n"
            + edit("=memoria", "=GLOBAL"),
            "nada foi gravado",
        ),
        "one thread for all": (edit(": conversa}", ': "conversa"}'), "o modelo leu também"),
        "a new thread each time": (edit(": conversa}", ": texto}"), "0 vezes"),
        "no thread": (edit(", " + THREAD, ""), "não achou o `thread_id`"),
        "the id as the config": (edit(THREAD, "conversa"), "O segundo argumento de `invoke`"),
        "another file": (edit("(arquivo)", '(arquivo + ".db")'), "é só nele"),
        "after the with": (edit("        resultado =", "    resultado ="), "já estava fechada"),
        "no with": (
            edit(OPEN, "memoria = SqliteSaver.from_conn_string(arquivo)\n    if True:"),
            "ainda não é o checkpointer",
        ),
        "same thread only": (
            BY_HAND.replace(", check_same_thread=False", ""),
            "`check_same_thread=False`",
        ),
        "the first reply": (edit("[-1]", "[1]"), "mensagem anterior"),
        "a gap left": (edit("=memoria", "=..."), "Ainda há um `...`"),
    },
    unforeseen={
        "a piece of the id": (edit(": conversa}", ": conversa[:5]}"), "o modelo leu também"),
        "shouts": (edit(".content", ".content.upper()"), "SEPAREI"),
    },
)

edit = editor("ferramentas_de_memoria")
OWN = '("fichas", runtime.context.cliente)'
SEARCH = f"runtime.store.search({OWN}, limit=15)"
JOINED = """"; ".join(f"{item.key}: {item.value['fato']}" for item in itens)"""
EMPTY = 'return "Não há nada anotado sobre este cliente."'
ONE_RECORD = '''
from langchain.tools import ToolRuntime, tool

def ferramentas_de_memoria():
    def ficha(runtime):
        item = runtime.store.get(("fichas",), runtime.context.cliente)
        return item.value if item else {}

    @tool
    def anotar(assunto: str, fato: str, runtime: ToolRuntime[object]):
        """Anota."""
        runtime.store.put(("fichas",), runtime.context.cliente, ficha(runtime) | {assunto: fato})
        return "Anotado."

    @tool
    def lembrar(runtime: ToolRuntime[object]):
        """Lembra."""
        return ficha(runtime) or "Ficha vazia."

    return lembrar, anotar
'''
ferramentas_de_memoria = Table(
    "ferramentas_de_memoria",
    right={
        "one record for each customer": ONE_RECORD,
        "escaped JSON": "import json\n"
        + edit(JOINED, "json.dumps({i.key: i.value for i in itens})"),
        "async": edit(
            "    def ",
            "    async def ",
            "runtime.store.put",
            "await runtime.store.aput",
            "runtime.store.search",
            "await runtime.store.asearch",
        ),
        "in capitals": edit(JOINED, JOINED + ".upper()"),
        "subjects as slugs": edit("assunto, {", 'assunto.replace(" ", "_").replace("ç", "c"), {'),
        "a heading and a count": edit(
            EMPTY, 'return "Fatos: 0"', JOINED, 'f"Fatos: {len(itens)} " + ' + JOINED
        ),
        "a Pydantic login": "from pydantic import BaseModel\n"
        + edit("@dataclass\nclass Login:", "class Login(BaseModel):"),
        "an optional name that is ignored": edit("[Login])", '[Login], nome: str = "")'),
    },
    wrong={
        "reads every customer": (edit(f"search({OWN}", 'search(("fichas",)'), "`lembrar` trouxe"),
        "one namespace": (edit(OWN, '("fichas",)'), "que foi anotado com o login de"),
        "the model says whose": (
            edit("(assunto:", "(cliente: str, assunto:", f"put({OWN}", 'put(("fichas", cliente)'),
            "exige que o modelo preencha `cliente`",
        ),
        "the model may say whose to read": (
            edit(
                "lembrar(runtime: ToolRuntime[Login]",
                "lembrar(runtime: ToolRuntime[Login], de: str | None = None",
                f"search({OWN}",
                'search(("fichas", de or runtime.context.cliente)',
            ),
            "o modelo escrevendo `'ana'` em `de`",
        ),
        "the model may say whose to write": (
            edit(
                "fato: str, runtime: ToolRuntime[Login]",
                'fato: str, runtime: ToolRuntime[Login], de: str = ""',
                f"put({OWN}",
                'put(("fichas", de or runtime.context.cliente)',
            ),
            "A ficha de `'anabela'`",
        ),
        "a prefix of the login": (
            edit(
                SEARCH,
                '[i for i in runtime.store.search(("fichas",), limit=99) '
                "if i.namespace[1].startswith(runtime.context.cliente)]",
            ),
            "que foi anotado com o login de `'anabela'`",
        ),
        "by conversation": (
            edit("runtime.context.cliente", 'runtime.config["configurable"]["thread_id"]'),
            "trouxe 0 deles",
        ),
        "ten at most": (edit(", limit=15", ""), "para nos 10 primeiros"),
        "keeps the old fact": (
            edit("assunto, {", "assunto + fato, {"),
            "ainda trouxe o primeiro",
        ),
        "a store of its own": (
            "from langgraph.store.memory import InMemoryStore\n"
            + edit("runtime.store", "meu", "memoria():", "memoria():\n    meu = InMemoryStore()"),
            "fora de `runtime.store`",
        ),
        "silent when empty": (edit(EMPTY, 'return ""'), "Sem nada anotado"),
        "only a heading when empty": (
            edit(EMPTY, 'return "Fatos: "', JOINED, '"Fatos: " + ' + JOINED),
            "que a ficha está vazia",
        ),
        "the class for the login": (edit("runtime.context.", "Login."), "`Login` é a classe"),
        "the whole login": (edit("context.cliente", "context"), "o `Login` inteiro"),
        "a subscript": (edit("context.cliente", 'context["cliente"]'), "se leem com ponto"),
        "searches everyone's, then sifts": (
            edit(
                'runtime.store.search(("fichas", runtime.context.cliente), limit=15)',
                '[i for i in runtime.store.search(("fichas",), limit=15)'
                " if i.namespace[1] == runtime.context.cliente]",
            ),
            "faltou fato",
        ),
    },
    unforeseen={
        "no subjects": (edit("{item.key}: ", ""), "mas não o assunto"),
        "one short": (edit("limit=15", "limit=14"), "trouxe 14 deles"),
    },
    harmless={"15 -> 16": "the statement promises at most 15 facts"},
)

edit = editor("aparar_historico")
LOOP = """
def aparar_historico(mensagens, limite):
    sistema = [m for m in mensagens if m.type == "system"]
    resto = mensagens[len(sistema):]
    while len(sistema) + len(resto) > limite:
        falas = [i for i, m in enumerate(resto) if m.type == "human"]
        passos = [i for i, m in enumerate(resto) if m.type == "ai"]
        if len(falas) > 1:
            resto = resto[falas[1]:]
        elif len(passos) > 1:
            resto = resto[:1] + resto[passos[1]:]
        else:
            break
    return sistema + resto
"""
GROUPS = """
def grupos(mensagens, tipo):
    lista = []
    for m in mensagens:
        if m.type == tipo or not lista:
            lista.append([])
        lista[-1].append(m)
    return lista

def aparar_historico(mensagens, limite):
    inicio = mensagens[:1] if mensagens[0].type == "system" else []
    *antigas, atual = grupos(mensagens[len(inicio):], "human")
    passos = grupos(atual[1:], "ai")
    def montar():
        return inicio + sum(antigas, []) + atual[:1] + sum(passos, [])
    while antigas and len(montar()) > limite:
        antigas.pop(0)
    while len(passos) > 1 and len(montar()) > limite:
        passos.pop(0)
    return montar()
"""
TRIMMED = """
from langchain_core.messages import trim_messages

def aparar_historico(mensagens, limite):
    return trim_messages(
        mensagens, max_tokens=limite, token_counter=len, include_system=True, start_on="human"
    )
"""
aparar_historico = Table(
    "aparar_historico",
    right={
        "groups": GROUPS,
        "a while loop": LOOP,
        "copies": LOOP.replace(
            "return sistema + resto", "return [m.model_copy() for m in sistema + resto]"
        ),
        "by tool_calls": edit('m.type == "ai"', 'getattr(m, "tool_calls", None)'),
        "trim_messages while it serves": edit("def aparar_historico", "def a_mao")
        + TRIMMED.replace("return", "r =")
        + '    return r if any(m.type == "human" for m in r) else a_mao(mensagens, limite)',
    },
    wrong={
        "the last ones": (
            "def aparar_historico(mensagens, limite):\n    return mensagens[-limite:]",
            "sem as instruções",
        ),
        "trim_messages alone": (TRIMMED, "sem a última fala do cliente"),
        "steps in pairs": (LOOP.replace("resto[passos[1]:]", "resto[3:]"), "ficou órfão"),
        "turns in pairs": (LOOP.replace("resto[falas[1]:]", "resto[2:]"), "deviam ficar"),
        "cut to the limit": (
            LOOP.replace("return sistema + resto", "return (sistema + resto)[:limite]"),
            "ficou sem um dos seus resultados",
        ),
        "drops the last step": (
            GROUPS.replace("len(passos) > 1", "passos"),
            "deviam ficar as posições `[0, 3, 4, 5, 6]`",
        ),
        "the system is free": (LOOP.replace("len(sistema) + ", ""), "deviam ficar"),
        "the first is always the system": (
            GROUPS.replace(' if mensagens[0].type == "system" else []', ""),
            "deviam ficar",
        ),
        "in place": (
            LOOP.replace(
                "return sistema + resto", "mensagens[:] = sistema + resto\n    return mensagens"
            ),
            "voltou alterada",
        ),
        "dictionaries": (edit("m.type", 'm["role"]'), "fica em `.type`"),
        "groups returned": (LOOP.replace("sistema + resto", "[sistema, resto]"), "não é nenhuma"),
    },
    unforeseen={
        "one too few": (LOOP.replace("> limite", ">= limite"), "ficaram `[0, 5]`"),
        "the system last": (LOOP.replace("sistema + resto", "resto + sistema"), "saíram da ordem"),
    },
    harmless={"i > falas[-1] -> i >= falas[-1]": "the message at that position is the customer's"},
)

edit = editor("escolher_ferramentas")
TEXT = 'f"{f.name} {f.description}"'
SORTED = "sorted(achadas, key=lambda f: pontos[f.name], reverse=True)"
escolher_ferramentas = Table(
    "escolher_ferramentas",
    right={
        "ties the other way": edit(SORTED, "sorted(achadas, key=lambda f: pontos[f.name])[::-1]"),
        "a Counter": edit().partition("def escolher")[0]
        + """
from collections import Counter

def escolher_ferramentas(pergunta, ferramentas, k):
    pontos, todas = Counter(), [palavras(f.name) | palavras(f.description) for f in ferramentas]
    for p in palavras(pergunta):
        tem = [i for i, delas in enumerate(todas) if p in delas]
        pontos.update({i: 1 / len(tem) for i in tem})
    return [ferramentas[i] for i, _ in pontos.most_common(k)]
""",
        "a heap": "import heapq\n"
        + edit(SORTED + "[:k]", "heapq.nlargest(k, achadas, key=lambda f: pontos[f.name])"),
        "rounds off the floats' noise": edit("f: pontos[f.name]", "f: round(pontos[f.name], 9)"),
    },
    wrong={
        "every word alike": (edit("1 / len(donas)", "1"), "dá 1 ponto a toda palavra"),
        "names only": (edit(TEXT, "f.name"), "lê só o nome"),
        "descriptions only": (edit(TEXT, "f.description"), "lê só a descrição"),
        "glued": (edit(TEXT, "f.name + f.description"), "sem um espaço"),
        "zeros too": (edit("> 0", ">= 0"), "(0)"),
        "names returned": (edit(SORTED, f"[f.name for f in {SORTED}]"), "as próprias ferramentas"),
        "tuples sorted": (
            edit(SORTED, "[f for _, f in sorted((-pontos[f.name], f) for f in achadas)]"),
            "Com `key=`",
        ),
        "a repeated word counts again": (
            edit("in palavras(pergunta)", "in [p for t in pergunta.split() for p in palavras(t)]"),
            "pedido, pedido",
        ),
        "pieces of words": (
            edit("palavra in vocabulario[nome]", 'palavra in " ".join(vocabulario[nome])'),
            "esperava",
        ),
        "the best, out of order": (
            edit(SORTED + "[:k]", f"[f for f in achadas if f in {SORTED}[:k]]"),
            "esperava",
        ),
        "only the last word counts": (edit("+= 1", "= 1"), "esperava"),
        "rounded points": (edit("f: pontos[f.name]", "f: round(pontos[f.name], 3)"), "(0,0204)"),
        "rounded shares": (edit("1 / len(donas)", "round(1 / len(donas), 2)"), "100 ferramentas"),
    },
    unforeseen={
        "the worst first": (edit(", reverse=True", ""), "esperava"),
        "no cut": (edit("[:k]", ""), "`k=2`"),
        "a logarithm": (
            "import math\n" + edit("1 / len(donas)", "math.log(1 + len(pontos) / len(donas))"),
            "esperava `gerar_boleto (1)`",
        ),
    },
    harmless={"1 -> 2": "twice the points for all leave the order as it was"},
)

TABLES = [conversar_em_disco, ferramentas_de_memoria, aparar_historico, escolher_ferramentas]
