from tests.answers import Table, editor

DECORATOR = "    @servidor.tool()\n"


def server_styles(edit, name):
    register = f"    servidor.add_tool({name})\n    return servidor"
    return {
        "add_tool": edit(DECORATOR, "", "    return servidor", register),
        "async tool": edit(f"def {name}", f"async def {name}"),
        "named in the decorator": edit(f"def {name}", "def f", ".tool()", f".tool({name!r})"),
        "no return annotation": edit(" -> float", ""),
        "a second tool": edit(DECORATOR, f"{DECORATOR}    def outra(): ...\n\n{DECORATOR}"),
        "with a context": "from mcp.server.mcpserver import Context\n"
        + edit(") -> float", ", ctx: Context) -> float"),
        "reports progress": "from mcp.server.mcpserver import Context\n"
        + edit(
            f"def {name}",
            f"async def {name}",
            ") -> float",
            ", ctx: Context) -> float",
            '."""\n',
            '."""\n        await ctx.report_progress(1)\n',
        ),
        "postponed": "from __future__ import annotations\n" + edit(),
    }


edit = editor("servidor_do_caixa")
SUM = "return pago - preco"
till = Table(
    "servidor_do_caixa",
    right={
        **server_styles(edit, "calcular_troco"),
        "rounded": edit(SUM, "return round(pago - preco, 2)"),
        "prints": edit(SUM, f"print(pago)\n        {SUM}"),
        "parameters swapped": edit("preco: float, pago: float", "pago: float, preco: float"),
        "number or error": edit(
            "-> float", "-> float | str", SUM, f"{SUM} if pago >= preco else 'Falta dinheiro.'"
        ),
    },
    wrong={
        "the class of SDK 1": (edit("= MCPServer", "= FastMCP"), "nome do SDK 1"),
        "not registered": (edit(DECORATOR, ""), "Ele está vazio"),
        "LangChain's decorator": (
            "from langchain_core.tools import tool\n" + edit("@servidor.tool()", "@tool"),
            "Escreva `@servidor.tool()`",
        ),
        "no brackets": (edit(".tool()", ".tool"), "leva parênteses"),
        "runs the server": (edit("return servidor", "servidor.run()"), "sem chamar `.run()`"),
        "returns nothing": (edit("return servidor", "pass"), "sem `return`"),
        "returns the tool": (edit("return servidor", "return calcular_troco"), "um `MCPServer`"),
        "another name": (edit("def calcular_troco", "def troco"), "Ele oferece `troco`"),
        "renamed parameter": (edit("pago", "valor"), "Não achei `pago`"),
        "untyped": (edit("preco: float", "preco"), "Anote assim: `preco: float`"),
        "no description": (edit('"""Calcula', '# """Calcula'), "sem descrição"),
        "sum left blank": (edit(SUM, "return ..."), "Ainda há um `...`"),
        "print for return": (edit(SUM, "print(pago - preco)"), "`print` só mostra"),
        "swapped": (edit(SUM, "return preco - pago"), "invertida"),
        "text": (edit("-> float", "-> str", SUM, "return str(pago - preco)"), "veio como texto"),
        "annotated int": (edit("-> float", "-> int"), "tipo anotado depois de `->`"),
        "typo": (edit(SUM, "return pago - preço"), "`return pago - preço`"),
        "asks the keyboard": (edit(SUM, "return float(input())"), "`input()`"),
        "memorised": (edit(SUM, "return 12.5"), "decorar os exemplos"),
    },
    unforeseen={
        "adds": (edit(SUM, "return pago + preco"), "`return pago + preco`"),
        "returns before registering": (
            edit(DECORATOR, f"    return servidor\n{DECORATOR}"),
            "saiu pela linha 7",
        ),
        "another server": (
            edit("return servidor", 'return MCPServer("outro", log_level=None)'),
            "Ele está vazio",
        ),
    },
    harmless={"'caixa' -> 'XX'": "The server's name is free."},
)

edit = editor("chamar_no_servidor")
JOIN = '"\\n".join(bloco.text for bloco in resultado.content)'
LAST = 'return f"Erro: {texto}" if resultado.is_error else texto'
client = Table(
    "chamar_no_servidor",
    right={
        "a loop": edit(
            f"texto = {JOIN}",
            "partes = []\n    for b in resultado.content:\n        partes.append(b.text)\n"
            "    texto = '\\n'.join(partes)",
        ),
        "keywords": edit("(nome, argumentos)\n", "(name=nome, arguments=argumentos)\n"),
        "the list as it prints": edit("{', '.join(nomes)}", "{sorted(nomes)}"),
        "error on its own line": edit("Erro: {texto}", "Erro:\\n{texto}"),
        "lists only after an error": """
async def chamar_no_servidor(s, n, a):
    r = await s.call_tool(n, a)
    texto = "\\n".join(b.text for b in r.content if b.type == "text")
    if not r.is_error:
        return texto
    nomes = [t.name for t in (await s.list_tools()).tools]
    return "Erro: " + (texto if n in nomes else " ".join(nomes))
""",
    },
    wrong={
        "first block": (edit(JOIN, "resultado.content[0].text"), "recebi `'9h Ana'`"),
        "spaces": (edit('"\\n".join', '" ".join'), "9h Ana 10h Bia"),
        "trims the text": (edit(JOIN, f"{JOIN}.strip()"), "8h Rui"),
        "skips an empty block": (edit(".content)", ".content if bloco.text)"), "8h Rui"),
        "blocks, not texts": (edit("bloco.text for", "bloco for"), "está em `.text`"),
        "the whole result": (edit(LAST, "return resultado"), "pede um texto"),
        "no await": (edit("await sessao.call_tool", "sessao.call_tool"), "falta um `await`"),
        "the names of SDK 1": (edit("is_error", "isError"), "nomes de Python"),
        "the handshake of SDK 1": (
            edit("    catalogo =", "    await sessao.initialize()\n    catalogo ="),
            "já chega aberta",
        ),
        "not async": (edit("async def", "def", "await ", ""), "`async def`"),
        "ignores is_error": (edit(LAST, "return texto"), "`Erro:` no começo"),
        "drops the cause": (edit("Erro: {texto}", "Erro: falhou"), "não abre no domingo"),
        "guesses from the text": (
            edit("if resultado.is_error", "if 'Erro' in texto"),
            "Erro médico",
        ),
        "name among objects": (edit("not in nomes", "not in catalogo.tools"), "não existe marcar"),
        "name as a substring": (edit("not in nomes", "not in str(nomes)"), "fora do catálogo"),
        "no catalog in the error": (edit("{', '.join(nomes)}", ""), "sem `ver_agenda`"),
        "arguments dropped": (edit("(nome, argumentos)\n", "(nome)\n"), "marcada para terça"),
        "calls twice": (
            edit("if resultado.is_error", "if (await sessao.call_tool(nome, argumentos)).is_error"),
            "rodou 2 vezes",
        ),
        "print for return": (edit(LAST, "print(texto)"), "`print` só mostra"),
        "method not called": (edit("list_tools()", "list_tools"), "faltam os parênteses"),
        "catalog as a list": (edit("catalogo.tools", "catalogo"), "campo `.tools`"),
    },
    unforeseen={
        "test inverted": (edit("not in nomes", "in nomes"), "`nomes = ["),
        "joins the letters": (edit(JOIN, '"\\n".join(resultado.content[0].text)'), "`texto = 'C"),
        "no f before the quotes": (
            edit('f"Erro: {texto}"', '"Erro: {texto}"'),
            "recebi `'Erro: {texto}'`",
        ),
    },
)

edit = editor("servidor_do_crediario")
RAISE = 'raise ToolError("Parcelamos de 1 a 12 vezes.")'
RANGE = "vezes < 1 or vezes > 12"
LOG = 'print("Abrindo o crediário.", file=sys.stderr)'
credit = Table(
    "servidor_do_crediario",
    right={
        **server_styles(edit, "calcular_parcela"),
        "silent": edit(LOG, ""),
        "logging": "import logging\n" + edit(LOG, "logging.info('crediário')"),
        "prints while serving": edit(RAISE, f"print('opa'); {RAISE}"),
        "its own kind of ToolError": edit(
            "def servidor_do",
            "class Recusa(ToolError): ...\ndef servidor_do",
            "raise ToolError",
            "raise Recusa",
        ),
        "from another exception": edit(RAISE, f"{RAISE} from ValueError(vezes)"),
        "limits in the schema": "from pydantic import Field\n"
        + edit("vezes: int", "vezes: int = Field(ge=1, le=12)", RANGE, "False"),
        "builds the result": "from mcp.types import CallToolResult, TextContent\n"
        + edit(
            " -> float",
            "",
            RAISE,
            "return CallToolResult(is_error=True, content=[TextContent(type='text', text='Não')])",
        ),
    },
    wrong={
        "prints": (edit(", file=sys.stderr", ""), "em `stdout`"),
        "stderr as a value": (edit("file=sys.stderr", "sys.stderr"), "`print(..., file="),
        "prints at the end": (edit("return servidor", "print('ok')\n    return servidor"), "'ok'"),
        "ValueError": (edit("raise ToolError", "raise ValueError"), "guarda para si"),
        "assert": (edit(RAISE, "assert False, 'Só de 1 a 12 vezes.'"), "AssertionError"),
        "LangChain's exception": (
            "from langchain_core.tools import ToolException\n"
            + edit("raise ToolError", "raise ToolException"),
            "guarda para si",
        ),
        "a protocol error": (
            "from mcp import MCPError\n" + edit("raise ToolError(", "raise MCPError(-32602, "),
            "MCPError",
        ),
        "returns the error": (edit("raise ToolError", "return "), "em vez de `return`"),
        "widens the annotation": (
            edit("raise ToolError", "return ", "-> float", "-> float | str"),
            "sem `is_error`",
        ),
        "zero divides": (edit(RANGE, "vezes > 12"), "ZeroDivisionError"),
        "negatives pass": (edit("vezes < 1", "vezes == 0"), "vezes=-3"),
        "twelve refused": (edit("> 12", ">= 12"), "vezes=12"),
        "no sentence": (edit(RAISE, "raise ToolError"), "sem nenhuma frase"),
        "a bare word": (edit(RAISE, 'raise ToolError("Erro!")'), "sem nenhuma frase"),
        "whole division": (edit("total / vezes", "total // vezes"), "cortado ou arredondado"),
        "raises a text": (edit("raise ToolError", "raise "), "TypeError"),
        "exception not imported": (edit("import ToolError", "import ResourceError"), "importe-a"),
        "only refuses": (edit(RANGE, "True"), "vezes=4"),
    },
    unforeseen={
        "and for or": (edit(RANGE, "vezes < 1 and vezes > 12"), "`return total / vezes`"),
        "no raise": (edit("raise ToolError", "ToolError"), "sem `is_error`"),
        "remainder": (edit("total / vezes", "total % vezes"), "recebi `2.0`"),
    },
    harmless={
        "'crediario' -> 'XX'": "The server's name is free.",
        "print('Abrindo o crediário.', file=sys.stderr) -> pass": "The log is optional.",
    },
)

edit = editor("servidor_de_manuais")
NAMES = '"\\n".join(manuais)'
REFUSE = "raise ResourceNotFoundError"
manuals = Table(
    "servidor_de_manuais",
    right={
        "sorted, with a last line break": edit(NAMES, '"\\n".join(sorted(manuais)) + "\\n"'),
        "async": edit("def texto", "async def texto", "def indice", "async def indice"),
        "no annotations": edit(" -> str", "", "nome: str", "nome"),
        "another name in the braces": edit("nome", "qual"),
        "ResourceError": edit("ResourceNotFoundError", "ResourceError"),
        "the protocol's error": "from mcp import MCPError\n"
        + edit(f"{REFUSE}(", "raise MCPError(-32602, "),
        "try and except": edit(
            "if nome not in manuais:", "try:\n            manuais[nome]\n        except KeyError:"
        ),
    },
    wrong={
        "tools, not resources": (
            edit('resource("manuais://indice")', "tool()"),
            "não reconheceu o endereço",
        ),
        "no address": (edit('("manuais://indice")', ""), "leva o endereço"),
        "parameter unlike the braces": (edit("texto/{nome}", "texto/{manual}"), "entre chaves"),
        "a list for the index": (edit(NAMES, "list(manuais)"), "um nome por linha"),
        "commas": (edit(NAMES, '", ".join(manuais)'), "um nome por linha"),
        "returns the refusal": (edit(REFUSE, "return "), "como se fosse o texto"),
        "ValueError": (edit(REFUSE, "raise ValueError"), "fica no servidor"),
        "ToolError": (edit("ResourceNotFoundError", "ToolError"), "fica no servidor"),
        "no check": (edit("nome not in manuais", "False"), "KeyError"),
        "no names in the refusal": (edit("{', '.join(manuais)}", ""), "sem `fogão`"),
        "trims the text": (edit("manuais[nome]", "manuais[nome].strip()"), "Escolha o idioma"),
        "lowers the name": (edit("if nome not", "if (nome := nome.lower()) not"), "texto/TV"),
        "empty for missing": (edit("nome not in manuais", "not manuais.get(nome)"), "é vazio"),
        "part of a name": (edit("not in manuais", "not in str(manuais)"), "KeyError"),
    },
    unforeseen={
        "texts in the index": (edit(NAMES, '"\\n".join(manuais.values())'), "Gire o botão"),
        "the name for the text": (edit("return manuais[nome]", "return nome"), "`return nome`"),
    },
    harmless={"'manuais' -> 'XX'": "The server's name is free."},
)

edit = editor("ponte_para_langchain")
REPLY = 'return f"Erro: {texto}" if resultado.is_error else texto'
IN_A_LOOP = """
from langchain_core.tools import StructuredTool
async def ponte_para_langchain(sessao):
    ferramentas = []
    for item in (await sessao.list_tools()).tools:
        async def rodar(PARAMETERS**argumentos):
            r = await sessao.call_tool(NAME, argumentos)
            return "Erro: " * r.is_error + "\\n".join(b.text for b in r.content)
        ferramentas.append(StructuredTool(
            name=item.name,
            description=item.description or "Sem descrição.",
            args_schema=item.input_schema,
            coroutine=rodar,
        ))
    return ferramentas
"""


def in_a_loop(parameters, name):
    return IN_A_LOOP.replace("PARAMETERS", parameters).replace("NAME", name)


bridge = Table(
    "ponte_para_langchain",
    right={
        "from_function": edit("return StructuredTool(", "return StructuredTool.from_function("),
        "a default that no argument is called": in_a_loop("_item=item, ", "_item.name"),
        "ToolException, handled": "from langchain_core.tools import ToolException\n"
        + edit(
            REPLY,
            "if resultado.is_error:\n                raise ToolException(f'Erro: {texto}')\n"
            "            return texto",
            "coroutine=rodar,",
            "coroutine=rodar, handle_tool_error=True,",
        ),
        "the decorator": """
from langchain_core.tools import tool
async def ponte_para_langchain(sessao):
    def converter(item):
        @tool(item.name, description=item.description or "-", args_schema=item.input_schema)
        async def rodar(**argumentos):
            r = await sessao.call_tool(item.name, argumentos)
            return "Erro: " * r.is_error + "\\n".join(b.text for b in r.content)
        return rodar
    return list(map(converter, (await sessao.list_tools()).tools))
""",
    },
    wrong={
        "the loop's last item": (in_a_loop("", "item.name"), "quando o laço já acabou"),
        "a default called nome": (in_a_loop("nome=item.name, ", "nome"), "caiu num parâmetro"),
        "the catalog itself": (edit("[converter(item) for", "[item for"), "só descreve"),
        "None for a description": (edit(' or ""', ""), "exige um texto"),
        "the name for a description": (edit('item.description or ""', "item.name"), "descrição"),
        "no parameters": (edit("item.input_schema", "{'properties': {}}"), "os parâmetros de"),
        "the names of SDK 1": (edit("input_schema", "inputSchema"), "nomes de Python"),
        "spreads the arguments": (edit("name, argumentos", "name, **argumentos"), "sem `**`"),
        "trims the text": (edit("else texto", "else texto.strip()"), "8h Rui"),
        "ToolException, unhandled": (
            "from langchain_core.tools import ToolException\n"
            + edit(
                REPLY, "if resultado.is_error: raise ToolException(texto)\n            return texto"
            ),
            "Devolva o texto com `return`",
        ),
        "one dictionary": (edit("**argumentos", "argumentos"), "um a um"),
        "ignores is_error": (edit(REPLY, "return texto"), "`Erro:` no começo"),
        "raises the error": (
            edit(REPLY, "assert not resultado.is_error\n            return texto"),
            "AssertionError",
        ),
        "first block": (edit("in resultado.content", "in resultado.content[:1]"), "`'9h Ana'`"),
        "as a plain function": (edit("coroutine=", "func="), "`coroutine`"),
        "borrows the ready one": (
            "from grader.prontas.servidores import ponte_pronta\n"
            "async def ponte_para_langchain(sessao):\n    return await ponte_pronta(sessao)",
            "já vem pronta",
        ),
        "drops a zero": (
            edit("item.name, argumentos", "item.name, {k: v for k, v in argumentos.items() if v}"),
            "'minutos': 0",
        ),
    },
    unforeseen={
        "skips the first": (edit("catalogo.tools", "catalogo.tools[1:]"), "a sua lista veio com"),
        "arguments dropped": (edit("item.name, argumentos", "item.name, {}"), "com `{}`"),
    },
)

edit = editor("perguntar_via_mcp")
FILTER = "[ferramenta for ferramenta in todas if ferramenta.name in permitidas]"
FINAL = 'conversa["messages"][-1].content'
HIDE = """
from langchain.agents.middleware import wrap_model_call
def esconder(ferramentas):
    @wrap_model_call
    async def filtro(pedido, seguir):
        return await seguir(pedido.override(tools=ferramentas))
    return filtro
"""
agent = Table(
    "perguntar_via_mcp",
    right={
        "by name, with a system prompt": edit(
            FILTER,
            "[f for n in permitidas for f in todas if f.name == n]",
            "escolhidas)",
            "tools=escolhidas, system_prompt='Seja breve.')",
        ),
        "message list and .text": edit(
            '"messages": pergunta', '"messages": [("user", pergunta)]', "].content", "].text"
        ),
        "a loop by hand": """
from grader.prontas.servidores import ponte_pronta
async def perguntar_via_mcp(llm, sessao, permitidas, pergunta):
    fs = {f.name: f for f in await ponte_pronta(sessao) if f.name in permitidas}
    mensagens = [("user", pergunta)]
    while (r := await llm.bind_tools(list(fs.values())).ainvoke(mensagens)).tool_calls:
        mensagens.append(r)
        for c in r.tool_calls:
            recusa = {"role": "tool", "content": "Proibida.", "tool_call_id": c["id"]}
            mensagens.append(await fs[c["name"]].ainvoke(c) if c["name"] in fs else recusa)
    return r.content
""",
    },
    wrong={
        "no filter": (edit(FILTER, "todas"), "deveria ver"),
        "empty means all": (edit(FILTER, f"{FILTER} or todas"), "não deveria ver"),
        "tool among names": (
            edit("ferramenta.name in", "ferramenta in"),
            "não viu nenhuma",
        ),
        "removes while iterating": (
            edit(
                FILTER,
                "todas\n    for f in todas:\n        f.name in permitidas or todas.remove(f)",
            ),
            "deveria ver",
        ),
        "a missing name": (
            edit(FILTER, "[{f.name: f for f in todas}[n] for n in permitidas]"),
            "não tem esse nome",
        ),
        "only hidden": (
            HIDE + edit("llm, escolhidas)", "llm, todas, middleware=[esconder(escolhidas)])"),
            "Esconder do modelo não basta",
        ),
        "sync invoke": (edit("await agente.ainvoke", "agente.invoke"), "são assíncronas"),
        "no await": (edit("await ponte", "ponte"), "falta um `await`"),
        "the whole state": (edit(FINAL, "conversa"), "resultado inteiro"),
        "the catalog for tools": (
            edit("await ponte_pronta(sessao)", "(await sessao.list_tools()).tools"),
            "itens do catálogo",
        ),
        "a fixed question": (edit(": pergunta}", ': "Oi"}'), "Oi"),
        "part of a name": (
            edit("ferramenta.name in permitidas", "any(p in ferramenta.name for p in permitidas)"),
            "`apagar_tudo`",
        ),
    },
    unforeseen={
        "filtered, then not used": (
            edit("llm, escolhidas", "llm, todas"),
            "`escolhidas = [ver_agenda_antiga, marcar]`",
        ),
        "filter inverted": (edit("name in", "name not in"), "viu `ver_agenda` e `apagar_tudo`"),
        "first message": (edit("[-1]", "[0]"), "[0].content`"),
    },
)

TABLES = [till, client, credit, manuals, bridge, agent]
