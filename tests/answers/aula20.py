from tests.answers import Table, editor

edit = editor("identificar_usuario")
DIGEST = "hashlib.sha256(token.encode()).hexdigest()"
REFUSAL = "sessao is None or agora >= sessao[2]"
identificar_usuario = Table(
    "identificar_usuario",
    right={
        "negated": edit(REFUSAL, "not (sessao and agora < sessao[-1])"),
        "keywords": edit('401, "Faça login de novo."', "status_code=401"),
        "in the query": edit(
            'resumo = ?"', 'resumo = ? AND expira > ?"', "[resumo]", "[resumo, agora]",
            REFUSAL, "not sessao",
        ),
        "starlette's": edit("from fastapi", "from starlette.exceptions"),
    },
    wrong={
        "the token itself": (edit(DIGEST, "token"), "recusou com 401"),
        "takes a digest too": (
            edit("resumo = ?", "resumo IN (?, ?)", "[resumo]", "[resumo, token]"),
            "um resumo copiado",
        ),
        "trims the token": (edit("token.encode", "token.strip().encode"), "entre dois espaços"),
        "its own clock": ("import time\n" + edit("agora >=", "time.time() >="), "que você recebeu"),
        "another hash": (edit("sha256", "sha1"), "recusou com 401"),
        "never expires": (edit(REFUSAL, "sessao is None"), "`agora = 6000`"),
        "one instant late": (edit(">=", ">"), "`agora = 5000`"),
        "looks before asking": (edit(REFUSAL, "agora >= sessao[2] or not sessao"), "`fetchone`"),
        "returns the exception": (edit("raise", "return"), "sai por `raise`"),
        "no encode": (edit(".encode()", ""), "trabalha com bytes"),
        "no hexdigest": (edit(".hexdigest()", ""), "`.hexdigest()`"),
        "async": (edit("def ", "async def "), "`def` comum"),
    },
    unforeseen={
        "403": (edit("401", "403"), "recusou com 403"),
        "no role": (edit(', "papel": sessao[1]', ""), "papel"),
    },
)  # fmt: skip

edit = editor("rota_de_conversa")
INVOKE = 'agente_de(nome).invoke({"messages": fala.texto}, conversa)'
ASYNC = ("    def conversar", "    async def conversar")
LIMIT = "texto: str = Field(max_length=2000)"
rota_de_conversa = Table(
    "rota_de_conversa",
    right={
        "async, with a thread": "import asyncio\n"
        + edit(*ASYNC, INVOKE, f"await asyncio.to_thread(lambda: {INVOKE})"),
        "forbids other fields": edit("(BaseModel)", '(BaseModel, extra="forbid")'),
        "checks by hand": "from fastapi import HTTPException\n"
        + edit(
            LIMIT, 'texto: str\n        conversa: str = "principal"',
            "        nome =",
            "        if len(fala.texto) > 2000:\n            raise HTTPException(422)\n"
            "        nome =",
        ),
        "other spellings": edit(
            "Annotated[dict, Depends(logado)]", "dict = Depends(logado)",
            "fala.texto}, conversa", '[("user", fala.texto)]}, config={"thread_id": nome}',
            '"__interrupt__" in estado', "bool(agente_de(nome).get_state(conversa).next)",
        ),
        "trims, then measures": edit("(BaseModel)", "(BaseModel, str_strip_whitespace=True)"),
    },
    wrong={
        "async": (edit(*ASYNC), "no laço de eventos"),
        "ainvoke": (edit(*ASYNC, "agente_de(nome).", "await agente_de(nome).a"), "sem o `a`"),
        "one thread for all": (edit('_id": nome', '_id": "loja"'), "o `thread_id` foi `'loja'`"),
        "the body may choose": (
            edit(
                LIMIT, f'{LIMIT}\n        conversa: str = ""',
                '_id": nome', '_id": fala.conversa or nome',
            ),
            "o `thread_id` foi `'beto'`",
        ),
        "no limit": (edit(LIMIT, "texto: str"), "Com 2.001 caracteres"),
        "the statement's dot": (edit("2000", "2.000"), "escreva `2000`"),
        "one short": (edit("2000", "1999"), "Com 2.000 caracteres"),
        "cuts the text": (edit("fala.texto", "fala.texto[:500]"), "não chegou inteiro"),
        "text in the address": (
            edit("fala: Fala", "texto: str", "fala.texto", "texto"),
            "procurou `texto` no endereço",
        ),
        "another address": (edit('"/conversa"', '"/chat"'), "Não há um `POST`"),
        "measures less than it sends": (
            "from fastapi import HTTPException\n" + edit(
                LIMIT, "texto: str", "        nome =",
                "        if len(fala.texto.strip()) > 2000:\n            raise HTTPException(422)\n"
                "        nome =",
            ),
            "mais um espaço",
        ),
    },
    unforeseen={
        "first message": (edit("[-1]", "[0]"), "A que horas"),
        "the role": (edit('["nome"]', '["papel"]'), "o agente de `'cliente'`"),
    },
)  # fmt: skip

edit = editor("eventos_da_resposta")
FILTER = 'origem["langgraph_node"] == "model" and pedaco.text'
STREAM = 'agente.stream({"messages": texto}, conversa, stream_mode="messages")'
ENDING = '"pausa" if agente.get_state(conversa).interrupts else "fim"'
eventos_da_resposta = Table(
    "eventos_da_resposta",
    right={
        "by class, empty ones too": "from langchain_core.messages import AIMessageChunk\n"
        + edit(FILTER, "isinstance(pedaco, AIMessageChunk)"),
        "a word of its own": edit('"erro"}', '"erro", "texto": "Tente de novo."}'),
        "two modes": """
def eventos_da_resposta(agente, texto, conversa):
    fim, modos = "fim", ["messages", "updates"]
    try:
        for modo, dado in agente.stream({"messages": [texto]}, config=conversa, stream_mode=modos):
            if modo == "messages" and dado[0].type != "tool":
                yield dict(tipo="texto", texto=dado[0].content)
            elif "__interrupt__" in dado:
                fim = "pausa"
    except Exception:
        fim = "erro"
    yield {"tipo": fim}
""",
    },
    wrong={
        "tool results": (edit(FILTER, "pedaco.text"), "o resultado dela chegou"),
        "the exception's text": (
            edit("Exception:", "Exception as e:", '"erro"}', '"erro", "motivo": e}'),
            "o texto da exceção",
        ),
        "never pauses": (edit(ENDING, '"fim"'), "do tipo `pausa`"),
        "ends twice": (edit("    else:", "    finally:"), "`['erro', 'fim']`"),
        "waits for all": (edit(STREAM, f"list({STREAM})"), "já ter lido o seguinte"),
        "another node's name": (edit('"model"', '"agent"'), "Nenhum pedaço saiu"),
        "type ai": (edit(FILTER, 'pedaco.type == "ai"'), "trouxeram `[]`"),
        "drops blanks": (edit("and pedaco.text", "and pedaco.text.strip()"), "trouxeram"),
        "one kind of failure": (edit("except Exception", "except OSError"), "FalhaDoModelo"),
        "async": (edit("def ", "async def "), "`def` comum"),
        "a typo that its except hides": (edit("and pedaco", "and pedaço"), "NameError"),
    },
    unforeseen={
        "shouts": (edit('"texto": pedaco.text', '"texto": pedaco.text.upper()'), "VOU VER"),
        "bare text": (edit('{"tipo": "texto", "texto": pedaco.text}', "pedaco.text"), "Vou ver."),
    },
    harmless={
        "logging.getLogger('loja').exception('O agente falhou.') -> pass": "no log is asked for",
        "'loja' -> 'XX'": "the log's name",
    },
)

edit = editor("receber_aviso")
COMPARISON = "hmac.compare_digest(refeita.encode(), assinatura.encode())"
NOTE = 'not conexao.execute("INSERT OR IGNORE INTO avisos VALUES (:id)", dados).rowcount'
TRANSACTION = "closing(sqlite3.connect(banco)) as conexao, conexao:"
LOOK_FIRST = (
    NOTE, 'conexao.execute("SELECT 1 FROM avisos WHERE id = :id", dados).fetchone()',
    "        sql =",
    '        conexao.execute("INSERT OR IGNORE INTO avisos VALUES (:id)", dados)\n        sql =',
)  # fmt: skip
receber_aviso = Table(
    "receber_aviso",
    right={
        "plain comparison": edit(COMPARISON, "refeita == assinatura"),
        "locks the database first": edit(
            *LOOK_FIRST, TRANSACTION, f'{TRANSACTION}\n        conexao.execute("BEGIN IMMEDIATE")'
        ),
        "catches the key's refusal": edit().partition("    with ")[0]
        + """
    c = sqlite3.connect(banco)
    try:
        c.execute("insert into avisos (id) values (?)", (dados["id"],))
        sql = "select estoque from produtos where nome = ?"
        linha = c.execute(sql, [dados["produto"]]).fetchone()
        if linha is None:
            raise HTTPException(status_code=409)
        novo = linha[0] + dados["quantidade"]
        c.execute("update produtos set estoque=? where nome=?", (novo, dados["produto"]))
        c.commit()
        return dict(novo=True)
    except sqlite3.IntegrityError:
        return dict(novo=False)
    finally:
        c.close()
""",
    },
    wrong={
        "looks, then notes": (edit(*LOOK_FIRST), "duas entregas simultâneas"),
        "remembers nothing": (edit(NOTE, f"{NOTE} and False"), "Na segunda entrega"),
        "compares texts": (
            edit(COMPARISON, "hmac.compare_digest(refeita, assinatura)"),
            "só aceita ASCII",
        ),
        "the lesson's secret": (edit("new(segredo", "new(b'da aula'"), "estava certa"),
        "counts a list": (edit(NOTE, NOTE.replace(".row", ".fetchall().row")), "só a lista"),
        "an empty signature passes": (edit("if not hmac", "if assinatura and not hmac"), "vazia"),
        "signs its own JSON": (
            edit("segredo, corpo, \"", "segredo, json.dumps(json.loads(corpo)).encode(), \""),
            "recusou com 401",
        ),
        "reads before checking": (
            edit("    refeita =", "    json.loads(corpo)\n    refeita ="),
            "nem é JSON",
        ),
        "notes an unlisted product": (
            edit("        sql =", "        conexao.commit()\n        sql ="),
            "a tabela `avisos` devia",
        ),
        "never commits": (edit(", conexao:", ":"), "o estoque devia"),
        "leaves it open": (
            edit(
                "            raise HTTPException(409",
                "            conexao.rollback()\n"
                "            abertas.append(sqlite3.connect(banco).execute(sql, dados))\n"
                "            raise HTTPException(409",
            )
            + "\nabertas = []",
            "uma transação aberta",
        ),
        "a `BEGIN` that locks nothing": (
            edit(*LOOK_FIRST, TRANSACTION, f'{TRANSACTION}\n        conexao.execute("BEGIN")'),
            "duas entregas simultâneas",
        ),
    },
    unforeseen={
        "replaces the stock": (edit("estoque + :", ":"), "o estoque devia"),
        "404": (edit("409", "404"), "recusou com 404"),
    },
)  # fmt: skip

edit = editor("rota_de_aprovacao")
RESUME = 'agente.invoke(Command(resume={"decisions": decisoes}), conversa)'
ASYNC = ("    def decidir", "    async def decidir")
head, rest = edit().split("        with closing")
note, tail = f"        with closing{rest}".split("        tipo =")
resume, reply = f"        tipo ={tail}".split("        return")
before, check = head.split("        agente, conversa")
rota_de_aprovacao = Table(
    "rota_de_aprovacao",
    right={
        "resumes by id, with a reason": edit(
            '{"decisions": decisoes}', '{pausa: {"decisions": decisoes}}',
            '{"type": tipo}', '{"type": tipo, "message": "Decidido."}',
        ),
        "a body with no class": "from fastapi import Body\n"
        + edit("decisao: Decisao", "aprovar: Annotated[bool, Body(embed=True)]", "decisao.", ""),
        "catches the key's refusal": f"""{head}
        try:
            with sqlite3.connect(banco) as c:
                c.execute("INSERT INTO decisoes VALUES (?, ?)", (pausa, usuario["nome"]))
        except sqlite3.IntegrityError:
            raise HTTPException(409) from None
{resume}        return{reply}""",
        "async, with a thread": "from fastapi.concurrency import run_in_threadpool\n"
        + edit(*ASYNC, RESUME, f"await run_in_threadpool(lambda: {RESUME})"),
    },
    wrong={
        "notes after resuming": (f"{head}{resume}{note}        return{reply}", "Retomadas: 2"),
        "looks, then notes": (
            edit(
                "OR IGNORE ", "",
                'if not conexao.execute(sql, [pausa, usuario["nome"]]).rowcount:',
                'if conexao.execute("SELECT 1 FROM decisoes WHERE pausa = ?", [pausa]).fetchone():',
                'decidido.")',
                'decidido.")\n            conexao.execute(sql, [pausa, usuario["nome"]])',
            ),
            "A chave primária recusou",
        ),
        "ignores the count": (edit(".rowcount:", ".rowcount < 0:", "if not con", "if con"), "200]"),
        "notes before checking": (
            f"{before}{note}        agente, conversa{check}{resume}        return{reply}",
            "`decisoes` devia ficar",
        ),
        "resumes inside the transaction": (
            f"{head}{note}{resume.replace('        ', '            ')}        return{reply}",
            "com uma transação aberta",
        ),
        "any pause will do": (
            edit(
                "pausa not in esperando", "not esperando",
                "esperando[pausa]", "[*esperando.values()][0]",
            ),
            "que não é a dela",
        ),
        "own case": (edit(' or usuario["nome"] == cliente', ""), "a própria pausa"),
        "only bars customers": (edit('!= "atendente"', '== "cliente"'), "`estagiário`"),
        "one decision": (edit('"decisions": decisoes', '"decisions": decisoes[:1]'), "cada ação"),
        "always approves": (edit('"reject"', '"approve"'), "executaram 3"),
        "async": (edit(*ASYNC), "no laço de eventos"),
    },
    unforeseen={
        "the attendant's agent": (
            edit("agente_de(cliente)", 'agente_de(usuario["nome"])'),
            "rodou o agente de `'gil'`",
        ),
        "notes the customer": (edit('[pausa, usuario["nome"]]', "[pausa, cliente]"), "`decisoes`"),
    },
)  # fmt: skip

TABLES = [
    identificar_usuario,
    rota_de_conversa,
    eventos_da_resposta,
    receber_aviso,
    rota_de_aprovacao,
]
