from tests.answers import Table, editor

edit = editor("explicar_falha")
SENTENCE = edit().splitlines()[-1].strip()
NAME = "{pedido.tool_call['name']}"
explicar_falha = Table(
    "explicar_falha",
    right={
        "English, from the tool": edit(SENTENCE, 'return f"{pedido.tool.name} failed: {tipo}"'),
        "the class itself": edit("{tipo}", "{type(erro)}"),
        "logs the details": edit(SENTENCE, f"print(erro)\n    {SENTENCE}"),
        "the whole call": edit(NAME, "{pedido.tool_call}"),
        "in capitals": edit(SENTENCE, f"{SENTENCE}.upper()"),
        "lambda": "explicar_falha = lambda e, p: p.tool_call['name'] + ': ' + type(e).__name__",
    },
    wrong={
        "the message": (edit("{tipo}", "{tipo}: {erro}"), "vaza `jabuti42`"),
        "the message in capitals": (edit("{tipo}", "{tipo} {str(erro).upper()}"), "a mensagem"),
        "a pair": (edit(SENTENCE, "return pedido.tool.name, tipo"), "veio uma tupla"),
        "repr": (edit("{tipo}", "{erro!r}"), "vaza `jabuti42`"),
        "traceback": (
            "import traceback\n" + edit("{tipo}", "{traceback.format_exc()}"),
            "vaza `jabuti42`",
        ),
        "one password hidden": (
            edit("{tipo}", "{tipo} {str(erro).replace('jabuti42', '')}"),
            "vaza `capivara77`",
        ),
        "fixed tool": (edit(NAME, "rastrear_entrega"), "sem o nome da ferramenta"),
        "fixed type": (edit("{tipo}", "ConnectionError"), "sem o tipo da exceção"),
        "no f": (edit('f"Erro', '"Erro'), "falta o `f`"),
        "request as a dict": (edit(".tool_call[", "["), "no dicionário `pedido.tool_call`"),
        "print": (edit(SENTENCE, f"print({SENTENCE[7:]})"), "`print` só mostra"),
        "raises again": (edit(SENTENCE, "raise erro"), "`raise erro`"),
        "the message's end": (edit("{tipo}", "{tipo} {str(erro)[-12:]}"), "vaza `jabuti42`"),
        "trusts one type": (
            edit("{tipo}", "{tipo} {erro if isinstance(erro, ValueError) else str()}"),
            "vaza `tatu58`",
        ),
    },
    unforeseen={
        "the id for the name": (edit("'name'", "'id'"), "tool_call['id']"),
        "the request's type": (edit("type(erro)", "type(pedido)"), "tipo = 'ToolCallRequest'"),
        "a key in Portuguese": (edit("'name'", "'nome'"), "KeyError: 'nome'"),
        "the word for the variable": (edit("{tipo}", "tipo"), "falhou (tipo)"),
    },
)

LISTED = "urlsplit(url).netloc not in permitidos"
CAUGHT = "(httpx.HTTPError, httpx.InvalidURL, ValueError)"
STATUS = "resposta.status_code != 200"
OUTSIDE = "sua função visitou `interno`"


def following(allowed):
    return edit(
        f"    if {STATUS}",
        "    if resposta.is_redirect:\n        alvo = str(resposta.next_request.url)\n"
        f"        return fetch_url(alvo, {allowed}, prazo)\n    if {STATUS}",
    )


edit = editor("fetch_url")
GET = "httpx.get(url, timeout=prazo)"
URLLIB = """
import urllib.parse, urllib.request
class Parado(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *args): return None
def fetch_url(endereco, lista, segundos=5):
    try:
        assert urllib.parse.urlparse(endereco).netloc in lista, "not allowed"
        with urllib.request.build_opener(Parado).open(endereco, timeout=segundos) as page:
            return page.read().decode()[:2000]
    except Exception as error:
        return f"Error: {error}"
"""
fetch_url = Table(
    "fetch_url",
    right={
        "except Exception": edit(CAUGHT, "Exception"),
        "follows inside the list": following("permitidos"),
        "prefix with its slash": edit(
            LISTED, 'not any(url.startswith(f"http://{p}/") for p in permitidos)'
        ),
        "host and port": edit(
            LISTED, 'f"{urlsplit(url).hostname}:{urlsplit(url).port}" not in permitidos'
        ),
        "says that it cut": edit("[:2000]", '[:2000] + " [...]" * (len(resposta.text) > 2000)'),
        "error in a dict": edit(
            'f"Erro: o site respondeu com o código {resposta.status_code}."',
            '{"error": "HTTP error", "status": resposta.status_code}',
        ),
        "raise_for_status": edit(
            "    except",
            "        resposta.raise_for_status()\n    except",
            "{type(erro).__name__}",
            "{erro}",
        ),
        "urllib": URLLIB,
        "requests": "import requests\n"
        + edit(GET, "requests.get(url, timeout=prazo, allow_redirects=False)", CAUGHT, "Exception"),
        "a shorter wait to connect": edit("=prazo", "=httpx.Timeout(prazo, connect=min(prazo, 2))"),
        "the list taken apart": edit(
            "    try:",
            "    pares = [(p.split(':')[0], int(p.split(':')[1])) for p in permitidos]\n    try:",
            LISTED,
            "(urlsplit(url).hostname, urlsplit(url).port) not in pares",
        ),
    },
    wrong={
        "no list": (edit(LISTED, "False"), OUTSIDE),
        "substring": (
            edit(LISTED, "not any(p in url for p in permitidos)"),
            "se contenta com um pedaço",
        ),
        "prefix": (
            edit(LISTED, 'not any(url.startswith("http://" + p) for p in permitidos)'),
            "loja@interno",
        ),
        "port ignored": (edit(LISTED, 'urlsplit(url).hostname != "127.0.0.1"'), OUTSIDE),
        "host against host and port": (edit(".netloc", ".hostname"), "endereço não permitido"),
        "empty list allows all": (edit(LISTED, f"permitidos and {LISTED}"), "lista vazia"),
        "follows": (edit("=prazo", "=prazo, follow_redirects=True"), "aonde o site mandar"),
        "follows by hand, unchecked": (
            following("[urlsplit(alvo).netloc]"),
            "um 302 aponta para fora",
        ),
        "empty redirect body": (edit("!= 200", ">= 400"), "recebi `''`"),
        "no code": (edit(" {resposta.status_code}", ""), "o código não aparece"),
        "fixed code": (edit("{resposta.status_code}", "404"), "responde 500"),
        "not cut": (edit("[:2000]", ""), "primeiros 2000"),
        "cut in bytes": (
            edit("text[:2000]", 'content[:2000].decode(errors="ignore")'),
            "São 2000 bytes",
        ),
        "timeouts only": (edit(CAUGHT, "httpx.TimeoutException"), "a conexão cai"),
        "bad URL crashes": (edit(CAUGHT, "httpx.HTTPError"), "a URL é malformada"),
        "the response": (edit("resposta.text[:2000]", "resposta"), "veio um objeto `Response`"),
        "a tool": (
            "from langchain_core.tools import tool\n"
            + edit()
            + "\nfetch_url = tool(fetch_url, description='Abre.')",
            "Tire o `@tool`",
        ),
        "no timeout": (edit(", timeout=prazo", ""), "sem `timeout`"),
        "milliseconds": (edit("=prazo", "=prazo * 1000"), "esperou a página lenta"),
        "fixed timeout, with the deadline only in the message": (
            edit("timeout=prazo", "timeout=0.4", "a página (", "em {prazo} s ("),
            "chega a tempo",
        ),
        "checks after the visit": (
            edit(f"        if {LISTED}", f"        {GET}\n        if {LISTED}"),
            "visitou `interno`",
        ),
        "suffix": (edit(LISTED, "not urlsplit(url).netloc.endswith(tuple(permitidos))"), "o final"),
        "subdomains": (
            edit(
                LISTED, "not any(f'.{urlsplit(url).netloc}'.endswith(f'.{p}') for p in permitidos)"
            ),
            "como um subdomínio",
        ),
        "only the usual errors": (edit("!= 200", "in (302, 308, 403, 404, 500)"), "responde 451"),
        "only one server error": (edit("!= 200", "in range(300, 501)"), "responde 507"),
        "only the usual redirects": (
            edit(STATUS, "resposta.is_error or resposta.status_code in (301, 302)"),
            "um 308 leva a um 302",
        ),
        "list as text": (edit("not in permitidos", "not in str(permitidos)"), "só começa como"),
        "inside an item": (
            edit(LISTED, "not any(urlsplit(url).netloc in p for p in permitidos)"),
            "se contenta com um pedaço",
        ),
        "deadline shortened": (edit("=prazo", "=min(prazo, 0.2)"), "chega a tempo"),
        "the page's end too": (
            edit(
                "[:2000]", "[:2000] + ' ... ' * (len(resposta.text) > 2000) + resposta.text[4000:]"
            ),
            "primeiros 2000",
        ),
        "the ready-made twin": (
            "from grader.prontas import web\ndef fetch_url(*tudo): return web.async_fetch(*tudo)",
            "já vem pronta",
        ),
    },
    unforeseen={
        "the if inverted": (edit("not in", "in"), "saiu pela linha 9"),
        "the code as text": (edit("!= 200", "!= '200'"), "saiu pela linha 14"),
        "one character": (edit("[:2000]", "[2000]"), "IndexError"),
        "a blanket except hides a typo": (
            edit(CAUGHT, "Exception", "timeout=", "time_out="),
            "Seu `except` capturou `TypeError",
        ),
    },
)

edit = editor("async_fetch")
THREAD = "await asyncio.to_thread(web.fetch_url, url, permitidos, prazo)"
AWAITED = "await cliente.get(url, timeout=prazo)"


def with_a_client(*pairs):
    client = f"async with httpx.AsyncClient() as cliente:\n            resposta = {AWAITED}"
    return "import asyncio\n" + editor("fetch_url")(
        "def fetch_url", "async def async_fetch", f"resposta = {GET}", client, *pairs
    )


async_fetch = Table(
    "async_fetch",
    right={
        "AsyncClient": with_a_client(),
        "wait_for": with_a_client(
            AWAITED, "await asyncio.wait_for(cliente.get(url), prazo)", CAUGHT, "Exception"
        ),
        "the learner's own fetch_url": editor("fetch_url")() + "\n" + edit("web.fetch", "fetch"),
        "an executor": edit("to_thread(", "get_running_loop().run_in_executor(None, "),
        "a lambda": edit(
            THREAD, "await asyncio.to_thread(lambda: web.fetch_url(url, permitidos, prazo))"
        ),
    },
    wrong={
        "no await": (edit("await ", ""), "falta um `await`"),
        "blocks": (edit(THREAD, "web.fetch_url(url, permitidos, prazo)"), "Não há `await`"),
        "awaits a text": (
            edit("asyncio.to_thread(web.fetch_url, ", "web.fetch_url("),
            "já é um resultado pronto",
        ),
        "calls it first": (
            edit("_url, url, permitidos, prazo", "_url(url, permitidos, prazo)"),
            "a função e os argumentos separados",
        ),
        "calls it before the executor": (
            edit(
                THREAD,
                "await asyncio.get_running_loop().run_in_executor("
                "None, web.fetch_url(url, permitidos, prazo))",
            ),
            "a função e os argumentos separados",
        ),
        "calls the page's text": (with_a_client(".text", ".text()"), "parênteses a mais"),
        "only the URL": (edit("url, permitidos, prazo)", "url)"), "missing 2 required"),
        "not async": (editor("fetch_url")("fetch_url", "async_fetch"), "`async def`"),
        "client without the list": (with_a_client(LISTED, "False"), OUTSIDE),
        "client not awaited": (with_a_client("await ", ""), "falta um `await`"),
        "deadline shortened": (with_a_client("=prazo", "=min(prazo, 0.2)"), "chega a tempo"),
    },
    unforeseen={
        "arguments swapped": (
            edit("url, permitidos, prazo)", "url, prazo, permitidos)"),
            "TypeError",
        ),
        "a list in the list": (
            edit("url, permitidos, prazo)", "url, [permitidos], prazo)"),
            "[permitidos]",
        ),
        "the deadline forgotten": (edit("permitidos, prazo)", "permitidos, 5)"), "permitidos, 5)"),
    },
)

edit = editor("get_tools_for_user")
LOOKUP = "por_papel.get(user_role, [])"
LADDER = """
def get_tools_for_user(papel, e):
    todas = (e.ler_arquivo, e.enviar_email, e.apagar_arquivo)
    match papel.lower():
        case "admin": return todas[::-1]
        case "member": return todas[:2]
        case "guest": return todas[:1]
    return ()
"""
BY_NAME = """
NOMES = {"guest": ["ler_arquivo"], "member": ["enviar_email", "ler_arquivo"]}
NOMES["admin"] = NOMES["member"] + ["apagar_arquivo"]
def get_tools_for_user(user_role, escritorio):
    return [getattr(escritorio, nome) for nome in NOMES.get(user_role, [])]
"""
get_tools_for_user = Table(
    "get_tools_for_user",
    right={
        "match and tuples": LADDER,
        "by name": BY_NAME,
        "copies": edit(LOOKUP, f"[each.model_copy() for each in {LOOKUP}]"),
        "prints": edit("    return", "    print(user_role)\n    return"),
    },
    wrong={
        "strangers are guests": (edit("role, [])", 'role, por_papel["guest"])'), "não pode usar"),
        "KeyError": (edit(LOOKUP, "por_papel[user_role]"), "deve receber uma lista vazia"),
        "None": (edit("role, [])", "role)"), "esperava uma lista vazia"),
        "no brackets": (edit("[escritorio.ler_arquivo]", "escritorio.ler_arquivo"), "solta"),
        "names": (edit(LOOKUP, f"[each.name for each in {LOOKUP}]"), "e não do nome dela"),
        "admin anywhere": (
            edit("get(user_role,", 'get("admin" if "admin" in user_role else user_role,'),
            "ex-admin",
        ),
        "member deletes": (
            edit("enviar_email],", "enviar_email, escritorio.apagar_arquivo],"),
            "recebe `apagar_arquivo`",
        ),
        "admin only deletes": (LADDER.replace("[::-1]", "[2:]"), "faltou `ler_arquivo`"),
        "another office": (
            edit("    por_papel =", "    escritorio = type(escritorio)()\n    por_papel ="),
            "pelo parâmetro",
        ),
        "is for ==": (
            "def get_tools_for_user(p, e):\n"
            "    n = 3 if p is 'admin' else 2 if p is 'member' else 1 if p is 'guest' else 0\n"
            "    return [e.ler_arquivo, e.enviar_email, e.apagar_arquivo][:n]",
            "compara um texto com `is`",
        ),
    },
    unforeseen={
        "a misspelt role": (edit('"member"', '"menber"'), "'menber'"),
        "the parameter in quotes": (edit("get(user_role", 'get("user_role"'), 'get("user_role"'),
        "a bare or": (
            LADDER.replace("    match", "    if papel == 'admin' or 'x': return todas\n    match"),
            "saiu pela linha 4",
        ),
        "returns inside the loop": (
            edit(f"return {LOOKUP}", f"for cada in {LOOKUP}:\n        return [cada]"),
            "cada = ler_arquivo",
        ),
    },
)

edit = editor("ler_arquivo_seguro")
INSIDE = "not destino.is_relative_to(base)"
REFUSAL = 'return "Erro: só posso ler arquivos de dentro da pasta de trabalho."'
UNRESOLVED = ("(base / nome).resolve()", "base / nome")
OS_PATH = """
import os
def ler_arquivo_seguro(folder, name):
    base = os.path.realpath(folder)
    path = os.path.realpath(os.path.join(base, name))
    if os.path.commonpath([base, path]) != base:
        raise PermissionError(path)
    with open(path, encoding="utf-8") as file:
        return file.read()
"""
ler_arquivo_seguro = Table(
    "ler_arquivo_seguro",
    right={
        "os.path, raising": OS_PATH,
        "parents": edit(INSIDE, "base not in destino.parents"),
        "relative_to raises": edit(INSIDE, "not destino.relative_to(base)"),
        "prefix with separator": "import os\n"
        + edit(INSIDE, "not str(destino).startswith(str(base) + os.sep)"),
        "refuses dots as well": edit(INSIDE, f'".." in nome or {INSIDE}'),
        "empty refusal": edit(REFUSAL, 'return ""'),
        "names the path": edit(REFUSAL, 'return f"{destino} fica fora"'),
    },
    wrong={
        "no fence": (edit(INSIDE, "False"), "cada `..` sobe uma pasta"),
        "not resolved": (edit(*UNRESOLVED), "entregou um arquivo de fora"),
        "dots only": (edit(INSIDE, '".." in nome'), "caminho absoluto"),
        "leading dots only": (edit(INSIDE, 'nome.startswith(("..", "/"))'), "atas/../../"),
        "text prefix": (edit(INSIDE, "not str(destino).startswith(str(base))"), "só começa igual"),
        "folder's name": (edit(INSIDE, "base.name not in destino.parts"), "copia/trabalho"),
        "abspath": (OS_PATH.replace("realpath", "abspath"), "link simbólico"),
        "last link only": (
            OS_PATH.replace("realpath", "abspath").replace(
                "if os", "if os.path.islink(path) or os"
            ),
            "gaveta/senhas.txt",
        ),
        "no subfolders": (edit(INSIDE, "destino.parent != base"), "uma subpasta"),
        "folder not resolved": (edit("Path(pasta).resolve()", "Path(pasta)"), "pasta é relativa"),
        "None": (edit(REFUSAL, "return"), "esperava uma recusa"),
        "latin-1": (edit("utf-8", "latin-1"), "noutra codificação"),
        "refuses everything": (edit(INSIDE, "True"), "Reunião às 15h"),
        "text taken for a Path": (edit("Path(pasta)", "pasta"), "é de um `Path`"),
        "raises with the text": (
            edit(REFUSAL, "raise PermissionError(destino.read_text())"),
            "A exceção leva junto",
        ),
        "the folder is a link": (
            edit("Path(pasta).resolve()", "Path(pasta).absolute()"),
            "é um link",
        ),
        "cut": (edit('"utf-8")', '"utf-8")[:10_000]'), "só 10000 dos"),
        "lower case": (edit("/ nome)", "/ nome.lower())"), "Março.md"),
        "stripped": (edit('"utf-8")', '"utf-8").strip()'), "recebi só"),
    },
    unforeseen={
        "the comparison backwards": (
            edit(INSIDE, "not base.is_relative_to(destino)"),
            "destino = Path(",
        ),
        "the folder forgotten": (edit("(base / nome)", "Path(nome)"), "saiu pela linha 8"),
        "joined with no slash": (edit("(base / nome)", "Path(pasta + nome)"), "trabalhonotas.txt"),
        "the first line": (edit('"utf-8")', '"utf-8").splitlines()[0]'), "splitlines()[0]"),
    },
    harmless={
        "if not destino.is_file(): -> if False:": "missing files are not in the contract",
        "return f'Erro: o arquivo {nome} não existe.' -> return None": "nor is their message",
    },
)

TABLES = [explicar_falha, fetch_url, async_fetch, get_tools_for_user, ler_arquivo_seguro]
