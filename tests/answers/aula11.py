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
        "with a context": "from mcp.server.fastmcp import Context\n"
        + edit(") -> float", ", ctx: Context) -> float"),
        "logs to the client": "from mcp.server.fastmcp import Context\n"
        + edit(
            f"def {name}",
            f"async def {name}",
            ") -> float",
            ", ctx: Context) -> float",
            '."""\n',
            '."""\n        await ctx.info("Calculando.")\n',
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
        "not registered": (edit(DECORATOR, ""), "Ele está vazio"),
        "LangChain's decorator": (
            "from langchain_core.tools import tool\n" + edit("@servidor.tool()", "@tool"),
            "Escreva `@servidor.tool()`",
        ),
        "no brackets": (edit(".tool()", ".tool"), "leva parênteses"),
        "runs the server": (edit("return servidor", "servidor.run()"), "sem chamar `.run()`"),
        "returns nothing": (edit("return servidor", "pass"), "sem `return`"),
        "returns the tool": (edit("return servidor", "return calcular_troco"), "um `FastMCP`"),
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
            edit("return servidor", 'return FastMCP("outro", log_level="WARNING")'),
            "Ele está vazio",
        ),
    },
    harmless={"'caixa' -> 'XX'": "The server's name is free."},
)

edit = editor("chamar_no_servidor")
JOIN = '"\\n".join(bloco.text for bloco in resultado.content)'
LAST = 'return f"Erro: {texto}" if resultado.isError else texto'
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
        "initialises again": edit(
            "    catalogo =", "    await sessao.initialize()\n    catalogo ="
        ),
        "lists only after an error": """
async def chamar_no_servidor(s, n, a):
    r = await s.call_tool(n, a)
    texto = "\\n".join(b.text for b in r.content if b.type == "text")
    if not r.isError:
        return texto
    nomes = [t.name for t in (await s.list_tools()).tools]
    return "Erro: " + (texto if n in nomes else " ".join(nomes))
""",
    },
    wrong={
        "first block": (edit(JOIN, "resultado.content[0].text"), "recebi `'9h Ana'`"),
        "spaces": (edit('"\\n".join', '" ".join'), "9h Ana 10h Bia"),
        "blocks, not texts": (edit("bloco.text for", "bloco for"), "está em `.text`"),
        "the whole result": (edit(LAST, "return resultado"), "pede um texto"),
        "no await": (edit("await sessao.call_tool", "sessao.call_tool"), "falta um `await`"),
        "is_error": (edit("isError", "is_error"), "tem `.isError`"),
        "not async": (edit("async def", "def", "await ", ""), "`async def`"),
        "ignores isError": (edit(LAST, "return texto"), "`Erro:` no começo"),
        "drops the cause": (edit("Erro: {texto}", "Erro: falhou"), "não abre no domingo"),
        "guesses from the text": (
            edit("if resultado.isError", "if 'Erro' in texto"),
            "Erro médico",
        ),
        "name among objects": (edit("not in nomes", "not in catalogo.tools"), "não existe marcar"),
        "name as a substring": (edit("not in nomes", "not in str(nomes)"), "fora do catálogo"),
        "no catalog in the error": (edit("{', '.join(nomes)}", ""), "sem `ver_agenda`"),
        "arguments dropped": (edit("(nome, argumentos)\n", "(nome)\n"), "marcada para terça"),
        "calls twice": (
            edit("if resultado.isError", "if (await sessao.call_tool(nome, argumentos)).isError"),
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
RAISE = 'raise ValueError("Parcelamos de 1 a 12 vezes.")'
RANGE = "vezes < 1 or vezes > 12"
LOG = 'print("Calculando a parcela de", total, file=sys.stderr)'
credit = Table(
    "servidor_do_crediario",
    right={
        **server_styles(edit, "calcular_parcela"),
        "silent": edit(LOG, ""),
        "logging": "import logging\n" + edit(LOG, "logging.info('parcela')"),
        "ToolError": "from mcp.server.fastmcp.exceptions import ToolError\n"
        + edit("ValueError", "ToolError"),
        "assert": edit(RAISE, "assert False, 'Só de 1 a 12 vezes.'"),
        "limits in the schema": "from pydantic import Field\n"
        + edit("vezes: int", "vezes: int = Field(ge=1, le=12)", RANGE, "False"),
        "builds the result": "from mcp.types import CallToolResult, TextContent\n"
        + edit(
            " -> float",
            "",
            RAISE,
            "return CallToolResult(isError=True, content=[TextContent(type='text', text='Não')])",
        ),
    },
    wrong={
        "prints": (edit(", file=sys.stderr", ""), "em `stdout`"),
        "stderr as a value": (edit("file=sys.stderr", "sys.stderr"), "`print(..., file="),
        "prints on building": (edit("return servidor", "print('ok')\n    return servidor"), "'ok'"),
        "prints on refusing": (edit(RAISE, f"print('opa'); {RAISE}"), "'opa'"),
        "returns the error": (edit("raise ValueError", "return "), "em vez de `return`"),
        "widens the annotation": (
            edit("raise ValueError", "return ", "-> float", "-> float | str"),
            "sem `isError`",
        ),
        "zero divides": (edit(RANGE, "vezes > 12"), "ZeroDivisionError"),
        "negatives pass": (edit("vezes < 1", "vezes == 0"), "vezes=-3"),
        "twelve refused": (edit("> 12", ">= 12"), "vezes=12"),
        "no sentence": (edit(RAISE, "raise ValueError"), "sem nenhuma frase"),
        "a bare word": (edit(RAISE, 'raise ValueError("Erro!")'), "sem nenhuma frase"),
        "whole division": (edit("total / vezes", "total // vezes"), "cortado ou arredondado"),
        "raises a text": (edit("raise ValueError", "raise "), "TypeError"),
        "exception not imported": (edit("ValueError", "ToolError"), "NameError"),
        "only refuses": (edit(RANGE, "True"), "vezes=4"),
    },
    unforeseen={
        "and for or": (edit(RANGE, "vezes < 1 and vezes > 12"), "`return total / vezes`"),
        "no raise": (edit("raise ValueError", "ValueError"), "sem `isError`"),
        "remainder": (edit("total / vezes", "total % vezes"), "recebi `2.0`"),
    },
    harmless={
        "'crediario' -> 'XX'": "The server's name is free.",
        "print('Calculando a parcela de', total, file=sys.stderr) -> pass": "The log is optional.",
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
from langchain_mcp_adapters.tools import load_mcp_tools
async def perguntar_via_mcp(llm, sessao, permitidas, pergunta):
    fs = {f.name: f for f in await load_mcp_tools(sessao) if f.name in permitidas}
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
        "no await": (edit("await load", "load"), "falta um `await`"),
        "the whole state": (edit(FINAL, "conversa"), "resultado inteiro"),
        "the catalog for tools": (
            edit("await load_mcp_tools(sessao)", "(await sessao.list_tools()).tools"),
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

TABLES = [till, client, credit, agent]
