from tests.answers import Table, editor

edit = editor("ferramenta_de_estoque")
RESULT = """f"{ficha['nome']}: {ficha['estoque']} em estoque.\""""
CLIENT = """
import httpx
from langchain_core.tools import StructuredTool
def ferramenta_de_estoque(base, segredo):
    api = httpx.Client(base_url=base, headers={"authorization": "Bearer " + segredo.strip()})
    def estoque(codigo: int):
        try:
            r = api.get(f"/produtos/{codigo}")
        except Exception:
            return "ERRO - sem conexão"
        if r.status_code != 200:
            return f"Erro {r.status_code}"
        return {campo: r.json()[campo] for campo in ("nome", "estoque")}
    return StructuredTool.from_function(estoque, description="Consulta o estoque.")
"""
ferramenta_de_estoque = Table(
    "ferramenta_de_estoque",
    right={
        "one client, and a dict": CLIENT,
        "async": edit(
            "def consultar", "async def consultar", "httpx.get(", "await httpx.AsyncClient().get("
        ),
        "the body, scrubbed": edit(
            "status_code}.", "status_code}: {erro.response.text.replace(token, '***')}"
        ),
        "sold out, in words": edit("ficha['estoque']", "ficha['estoque'] or 'nada'"),
        "as JSON": "import json\n"
        + edit(RESULT, 'json.dumps({"nome": ficha["nome"], "estoque": ficha["estoque"]})'),
    },
    wrong={
        "token as a default": (edit("codigo: int", "codigo: int, token: str = token"), "O esquema"),
        "the whole record": (edit(RESULT, "resposta.text"), "o resultado leva o token"),
        "the record, cut": (edit(RESULT, "resposta.text[:100]"), "o resultado leva o token"),
        "zero as an error": (
            edit(RESULT, f"{RESULT} if ficha['estoque'] else 'Erro: não achei.'"), "o estoque, 0",
        ),
        "the record, scrubbed": (edit(RESULT, "resposta.text.replace(token, '')"), "caracteres"),
        "the 401's body": (edit("status_code}.", "status_code} {erro.response.text}"), "vencido"),
        "the exception's text": (edit("type(erro).__name__", "erro"), "quebra de linha"),
        "scrubbed, but it came escaped": (
            edit("type(erro).__name__", "str(erro).replace(token, '')"), "quebra de linha",
        ),
        "no Bearer": (edit("Bearer ", ""), "a palavra `Bearer`"),
        "no status": (edit(" {erro.response.status_code}", " que não"), "o código não aparece"),
        "a spare parameter": (edit("codigo: int", "codigo: int, url: str = url"), "`url`"),
        "no tool": (edit("    @tool\n", ""), "devolvesse uma ferramenta"),
        "only the client's errors": (
            CLIENT.replace("status_code != 200", "is_client_error"), "(500)",
        ),
    },
    unforeseen={
        "another field": (edit("ficha['estoque']", "ficha['id']"), "o estoque, 37"),
        "a misspelt path": (edit("/produtos/", "/produto/"), "respondeu 404"),
    },
    harmless={"5 -> 6": "The statement sets no timeout."},
)  # fmt: skip

edit = editor("listar_tudo")
LAST = 'pagina["proxima"] is None'
RECURSIVE = """
def listar_tudo(api, caminho, cursor=None):
    resposta = api.get(caminho + (f"?cursor={cursor}" if cursor else ""))
    resposta.raise_for_status()
    dados = resposta.json()
    return dados["itens"] + (listar_tudo(api, caminho, c) if (c := dados["proxima"]) else [])
"""
listar_tudo = Table(
    "listar_tudo",
    right={
        "recursive": RECURSIVE,
        "falsy": edit(LAST, 'not pagina.get("proxima")'),
        "an empty cursor at first": edit("[], {}", '[], {"cursor": None}'),
    },
    wrong={
        "the last page only": (edit("itens +=", "itens ="), "uma de tamanho 3"),
        "stops at a short page": (edit(LAST, f'{LAST} or len(pagina["itens"]) < 10'), "4, 0 e 2"),
        "stops at an empty page": (edit(LAST, f'{LAST} or not pagina["itens"]'), "4, 0 e 2"),
        "goes on after a full page": (edit(LAST, 'len(pagina["itens"]) < 10'), "interrompi"),
        "ten pages at most": (edit("while True", "for _ in range(10)"), "11 páginas"),
        "without repetitions": (edit("return itens", "return [*dict.fromkeys(itens)]"), "19"),
        "half a list": (
            edit(".raise_for_status()", "", '["itens"]', '.get("itens", [])', LAST,
                 'not pagina.get("proxima")'),
            "esperava um `httpx.HTTPStatusError`",
        ),
        "a KeyError": (edit(".raise_for_status()", ""), "diz qual foi o código"),
        "no json": (edit(".json()", ""), "`json()`"),
    },
    unforeseen={
        "sorted": (edit("return itens", "return sorted(itens)"), "recebi `[100, 100"),
        "another parameter": (edit('"cursor"', '"pagina"'), "?pagina="),
    },
)  # fmt: skip

edit = editor("obter_com_paciencia")
ASKED = 'int(erro.response.headers.get("Retry-After", espera))'
BY_STATUS = """
import random, time, httpx
def obter_com_paciencia(api, caminho, dormir=time.sleep):
    for espera in (1, 2, 4, None):
        try:
            r = api.get(caminho, timeout=10)
        except (httpx.TimeoutException, httpx.NetworkError, httpx.ProtocolError):
            if espera is None:
                raise
        else:
            pedida = float(r.headers.get("retry-after", 0))
            if espera is None or pedida > 30 or (r.status_code < 500 and r.status_code != 429):
                r.raise_for_status()
                return r.json()
            espera = pedida or espera
        dormir(espera + random.Random(espera).uniform(0, 0.5))
"""
obter_com_paciencia = Table(
    "obter_com_paciencia",
    right={
        "by status, with jitter": BY_STATUS,
        "float": edit("int(", "float("),
        "in two naps": edit("dormir(espera)", "dormir(espera / 2); dormir(segundos=espera / 2)"),
    },
    wrong={
        "ignores the header": (edit(ASKED, "espera"), "devia ser de 7 s"),
        "the longer of the two": (edit(ASKED, f"max(espera, {ASKED})"), "devia ser de 1 s"),
        "a header is text": (edit("int(", "("), "sempre texto"),
        "linear": (edit("2**tentativa", "tentativa + 1"), "devia ser de 4 s"),
        "retries a 401": (edit(" or not passageira", ""), "uma requisição só"),
        "the usual codes": (edit("is_server_error", "status_code in range(500, 505)"), "507"),
        "waits any time": (edit(" or espera > 30", ""), "`Retry-After: 31`"),
        "gives up at 30": (edit("> 30", ">= 30"), "Ainda não era hora"),
        "only timeouts": (edit("TransportError", "TimeoutException"), "conexão caída"),
        "really sleeps": ("import time\n" + edit("dormir(espera)", "time.sleep(espera)"), "em vez"),
        "sleeps at the end": (edit("    raise\n", "    dormir(1); raise\n"), "dormiu à toa"),
        "five attempts": (edit("== 3", "== 4"), "esperava 4 requisições"),
        "an error text": (edit("    raise\n", "    return 'Erro'\n"), "esperava uma exceção"),
    },
    unforeseen={
        "another path": (edit("get(caminho)", "get(caminho + '/')"), "404"),
        "milliseconds": (edit("dormir(espera)", "dormir(espera * 1000)"), "dormir(1000)"),
    },
)  # fmt: skip

edit = editor("estornar_uma_vez")
KEY = 'f"estorno-{pedido}-{item}"'
DOUBT = '"recusado" if tentativa == 0 else "incerto"'
WITH_A_FLAG = """
import uuid, httpx
def estornar_uma_vez(api, pedido, item, centavos, dormir):
    chave = str(uuid.uuid5(uuid.NAMESPACE_URL, repr((pedido, item))))
    duvida = False
    for _ in range(3):
        try:
            api.post(
                "/estornos", headers={"idempotency-key": chave},
                json=dict(pedido=pedido, centavos=centavos, item=item),
            ).raise_for_status()
            return "pago"
        except httpx.HTTPError as e:
            if isinstance(e, httpx.HTTPStatusError) and e.response.status_code < 500:
                break
            duvida = True
            dormir(0.1)
    return "incerto" if duvida else "recusado"
"""
DRAWN = "import functools, shelve, tempfile, uuid\n"
estornar_uma_vez = Table(
    "estornar_uma_vez",
    right={
        "a flag, and a uuid5": WITH_A_FLAG,
        "a short key": edit(KEY, 'f"{item}/{pedido}"'),
        "by status": edit("resposta.is_success", "resposta.status_code == 201"),
        "the hash of numbers": edit(KEY, "str(hash((pedido, item)))"),
        "remembers a key that never changes": "chaves = {}\n"
        + edit(KEY, f"chaves.setdefault((pedido, item), {KEY})"),
        "drawn, and kept on disk": DRAWN + "pasta = tempfile.TemporaryDirectory()\n"
        + "def chave(nome):\n    with shelve.open(pasta.name + '/chaves') as chaves:\n"
        + "        return chaves.setdefault(nome, str(uuid.uuid4()))\n"
        + edit(KEY, f"chave({KEY})"),
    },
    wrong={
        "no key": (edit(", headers=cabecalhos", ""), "sem o cabeçalho"),
        "a key per attempt": (
            edit("headers=cabecalhos", 'headers={"Idempotency-Key": f"{pedido}-{tentativa}"}'),
            "A chave mudou",
        ),
        "a key per call": (
            "import uuid\n" + edit(KEY, "str(uuid.uuid4())"), "chamada duas vezes",
        ),
        "the amount in the key": (edit("{item}", "{item}-{centavos}"), "com outro valor"),
        "the hash of a text": (edit(KEY, f"str(hash({KEY}))"), "o Python reinicia"),
        "the order alone": (edit("-{item}", ""), "estorno anterior"),
        "no separator": (edit("}-{item}", "}{item}"), "pedido 1011"),
        "no separator, the other way": (edit("{pedido}-{item}", "{item}{pedido}"), "pedido 2101"),
        "their sum": (edit("{pedido}-{item}", "{pedido + item}"), "estorno anterior"),
        "the day in the key": (
            "import datetime\n" + edit("{item}", "{item}-{datetime.date.today()}"), "amanhã",
        ),
        "the minute in the key": (
            "import time\n" + edit("{item}", "{item}-{time.strftime('%Y%m%d%H%M')}"), "A chave",
        ),
        "an accent in the key": (edit("estorno-", "devolução-"), "não aceita acentos"),
        "only a 200 pays": (
            WITH_A_FLAG.replace(").raise_for_status()", ").raise_for_status().status_code")
            .replace("api.post(", "status = api.post(")
            .replace('"pago"', '"pago" if status == 200 else "recusado"'),
            "a Feira deu o recibo",
        ),
        "too sure": (edit(DOUBT, '"recusado"'), "o dinheiro saiu"),
        "trusts a 503": (WITH_A_FLAG.replace("= True", "|= not hasattr(e, 'response')"), "503"),
        "never sure": (edit(DOUBT, '"incerto"'), "'recusado'"),
        "no wait": (edit("dormir(tentativa)", "pass"), "sem esperar"),
        "drawn, and kept in a dictionary": (
            DRAWN + "chaves = {}\n" + edit(KEY, f"chaves.setdefault({KEY}, str(uuid.uuid4()))"),
            "depois de um reinício",
        ),
        "drawn, and kept on the function": (
            DRAWN + edit(KEY, f"estornar_uma_vez.chaves.setdefault({KEY}, str(uuid.uuid4()))")
            + "\nestornar_uma_vez.chaves = {}",
            "depois de um reinício",
        ),
        "drawn, and kept in a cache": (
            DRAWN + "chave = functools.cache(lambda *_: str(uuid.uuid4()))\n"
            + edit(KEY, "chave(pedido, item)"),
            "depois de um reinício",
        ),
    },
    unforeseen={
        "in reais": (edit('"centavos": centavos', '"centavos": centavos // 100'), "um de 42"),
        "a form": (edit("json=", "data="), "400"),
    },
    harmless={"tentativa > 0 -> tentativa >= 0": "It sleeps for no time."},
)  # fmt: skip

edit = editor("resumir_entrega")
WITH_LISTAR_TUDO = """
def resumir_entrega(api, cliente, numero):
    def ler(*partes):
        return api.get("/" + "/".join(map(str, partes))).raise_for_status().json()
    try:
        p = ler("pedidos", numero)
        assert p["cliente"] == cliente
        linhas = [ler("produtos", p["produto_id"])["nome"], p["situacao"]]
        if p["entrega_id"]:
            e = ler("entregas", p["entrega_id"])
            *_, ultimo = listar_tudo(api, f"/entregas/{e['id']}/eventos")
            linhas += [ultimo["descricao"], e["previsao"]]
            linhas += [ler("transportadoras", e["transportadora_id"])["nome"]]
        return "\\n".join(linhas)
    except Exception as e:
        if hasattr(e, "response"):
            return f"Erro HTTP {e.response.status_code}"
        return "Erro: não achei o pedido, ou a transportadora não respondeu."
"""
OWNER = 'pedido["cliente"] != cliente'
resumir_entrega = Table(
    "resumir_entrega",
    right={
        "with listar_tudo": RECURSIVE + WITH_LISTAR_TUDO,
        "the exception's text": edit("{erro.response.status_code}", "{erro}"),
        "as JSON": "import json\n" + RECURSIVE
        + WITH_LISTAR_TUDO.replace('"\\n".join(linhas)', "json.dumps(linhas)"),
        "keeps only the last page": edit("eventos +=", "eventos ="),
        "tries again": edit(
            "        return api.get(",
            "        try:\n            return api.get(caminho, params=params).raise_for_status()"
            ".json()\n        except httpx.TransportError:\n            return api.get(",
        ),
    },
    wrong={
        "the first page": (edit('pagina["proxima"] is not None', "False"), "Balsas"),
        "stops at an empty page": (edit("is not None", 'and pagina["itens"]'), "Balsas"),
        "the top of the last page": (edit("eventos +=", "eventos =", "[-1]", "[0]"), "Balsas"),
        "every failure is a missing order": (
            edit("respondeu {erro.response.status_code}", "não achou nada"), "código não aparece",
        ),
        "every event": (edit("eventos[-1]['descricao']", "eventos"), "não devia receber"),
        "anyone's order": (edit(OWNER, "False"), "de outra pessoa"),
        "a part of the name": (edit(OWNER, 'cliente not in pedido["cliente"]'), "de outra pessoa"),
        "names the owner": (edit("nesta conta", "(é de {pedido['cliente']})"), "zuleide"),
        "the billing data": (edit("pedido['situacao']", "pedido"), "000.111"),
        "the 401's body": (edit("response.status_code", "response.text"), "leva o token"),
        "not shipped": (edit('pedido["entrega_id"] is None', "False"), "esperava o resumo"),
        "a dropped connection": (edit("httpx.HTTPError", "KeyError"), "a conexão cai"),
        "every 404 is a missing order": (
            RECURSIVE
            + WITH_LISTAR_TUDO.replace('"response"):', '"response") and "404" not in str(e)[:20]:'),
            "o pedido existe",
        ),
        "the carrier, unchecked": (
            edit('obter(f"/transp', 'api.get(f"/transp', """_id']}")["nome"]\n        pagina""",
                 """_id']}").json().get("nome")\n        pagina"""),
            "`/transportadoras/3` dá 404",
        ),
    },
    unforeseen={
        "the oldest event": (edit("[-1]", "[0]"), "Crato"),
        "the wrong id": (edit("entrega['transportadora_id']", "entrega['id']"), "404"),
    },
)  # fmt: skip

TABLES = [
    ferramenta_de_estoque,
    listar_tudo,
    obter_com_paciencia,
    estornar_uma_vez,
    resumir_entrega,
]
