from tests.answers import Table, editor

edit = editor("executar_pedido")
RUN = 'por_nome[pedido["name"]].invoke(pedido["args"])'
executar_pedido = Table(
    "executar_pedido",
    right={
        "as text": edit(RUN, f"str({RUN})"),
        "as JSON": "import json\n" + edit(RUN, f"json.dumps({RUN})"),
        "the whole call": edit('(pedido["args"])', "(pedido)"),
        "the bare function": edit('.invoke(pedido["args"])', '.func(**pedido["args"])'),
        "run": edit(".invoke(", ".run("),
        "a search": "def executar_pedido(p, fs):\n    for f in fs:\n"
        "        if f.name == p['name']:\n            return f.invoke(p.pop('args'))",
    },
    wrong={
        "not run": (edit('.invoke(pedido["args"])', ""), "a própria ferramenta"),
        "the first tool": (
            edit('por_nome[pedido["name"]]', "ferramentas[0]"),
            "`return ferramentas[0]",
        ),
        "a fixed name": (edit('pedido["name"]', '"calculate"'), "O corretor traz as dele"),
        "attributes": (edit('pedido["name"]', "pedido.name"), "é um dicionário"),
        "the list by name": (edit("por_nome[", "ferramentas["), "sobre uma lista"),
        "called": (
            edit('.invoke(pedido["args"])', '(pedido["args"])'),
            "não se chama com parênteses",
        ),
        "unpacked": (edit('(pedido["args"])', '(**pedido["args"])'), "sem `**`"),
        "print": (edit(f"return {RUN}", f"print({RUN})"), "use `return`"),
        "the arguments": (edit(RUN, 'pedido["args"]'), "recebi de volta o que o modelo mandou"),
        "cut short": (edit(RUN, f"str({RUN})[:100_000]"), "esperava `'Mural geral"),
        "a piece of the name": (
            edit(
                'por_nome[pedido["name"]]',
                'next(f for f in ferramentas if pedido["name"] in f.name)',
            ),
            "É outra ferramenta",
        ),
        "is for ==": (
            edit(
                'por_nome[pedido["name"]]',
                '[f for f in ferramentas if f.name is pedido["name"]][0]',
            ),
            "IndexError",
        ),
    },
    unforeseen={
        "no arguments": (edit('(pedido["args"])', "({})"), "recusou `quilos`"),
        "the id for the name": (edit('["name"]', '["id"]'), "`KeyError: 'call_k7'`"),
        "rounded": (edit(RUN, f"round({RUN})"), "recebi `358`"),
        "the name in quotes": (edit('pedido["name"]', '"name"'), "`KeyError: 'name'`"),
    },
)

edit = editor("montar_conversa")
RESULT = 'ToolMessage(str(resultado), tool_call_id=pedido["id"])'
PAIRS = "zip(resposta.tool_calls, resultados, strict=True)"
montar_conversa = Table(
    "montar_conversa",
    right={
        "no str": edit("str(resultado)", "resultado"),
        "JSON": "import json\n" + edit("str(resultado)", "json.dumps(resultado, indent=2)"),
        "dicts": edit(
            "HumanMessage(pergunta)",
            '{"role": "user", "content": pergunta}',
            RESULT,
            '{"role": "tool", "content": str(resultado), "tool_call_id": pedido["id"]}',
        ),
        "a bare question": edit("HumanMessage(pergunta)", "pergunta"),
        "a system message": edit("[Human", '[("system", "Seja breve."), Human'),
        "reversed": edit(PAIRS, f"reversed(list({PAIRS}))"),
        "a tuple": edit("return mensagens", "return tuple(mensagens)"),
        "consumes the results": edit(
            f"pedido, resultado in {PAIRS}",
            "pedido in resposta.tool_calls",
            "str(resultado)",
            "str(resultados.pop(0))",
        ),
    },
    wrong={
        "reply left out": (edit(", resposta]", "]"), "`user` → `tool`"),
        "the reply's text": (edit(", resposta]", ", resposta.content]"), "falta a mensagem"),
        "the calls for the reply": (
            edit(", resposta]", ", resposta.tool_calls]"),
            "não uma mensagem válida",
        ),
        "name for id": (edit('["id"]', '["name"]'), "o nome da ferramenta"),
        "no id": (edit(', tool_call_id=pedido["id"]', ""), "`tool_call_id`"),
        "first only": (edit(PAIRS, f"list({PAIRS})[:1]"), "só o primeiro"),
        "early return": (edit("    return", "        return"), "só o primeiro"),
        "first result for all": (edit("(resultado)", "(resultados[0])"), "resultado do pedido"),
        "all results for each": (edit("(resultado)", "(resultados)"), "traz o resultado do pedido"),
        "paired by value": (
            edit('pedido["id"]', 'resposta.tool_calls[resultados.index(resultado)]["id"]'),
            "o mesmo id",
        ),
        "zero dropped": (edit("str(resultado)", 'str(resultado or "")'), "o modelo leria `''`"),
        "the message's id": (edit('pedido["id"]', "resposta.id"), "o id da mensagem"),
        "reply last": (
            edit(", resposta]", "]", "return mensagens", "return [*mensagens, resposta]"),
            "fora de ordem",
        ),
        "no question": (edit("HumanMessage(pergunta), ", ""), "não começa pela pergunta"),
        "no return": (edit("return mensagens", "print(mensagens)"), "`print` só mostra"),
        "cut short": (edit("str(resultado)", "str(resultado)[:100_000]"), "devia seguir inteiro"),
    },
    unforeseen={
        "swapped in the for": (
            edit("pedido, resultado in", "resultado, pedido in"),
            "`pedido = 357.75`",
        ),
        "list restarted": (
            edit("mensagens.append(", "mensagens = [*mensagens[:2]]; mensagens.append("),
            "só o último",
        ),
        "the question in quotes": (
            edit("Message(pergunta)", 'Message("pergunta")'),
            "o usuário diz `'pergunta'`",
        ),
        "nested loops": (
            edit(
                f"pedido, resultado in {PAIRS}",
                "pedido, resultado in [(p, r) for p in resposta.tool_calls for r in resultados]",
            ),
            "o mesmo id",
        ),
        "the arguments for the result": (
            edit("str(resultado)", 'str(pedido["args"])'),
            "dá `357.75`",
        ),
    },
    harmless={"True -> False": "there is always one result for each call"},
)

edit = editor("ciclo_manual")
APPEND = f"        mensagens.append({RESULT})\n"
FOR = "for pedido in resposta.tool_calls:"
KEEP = "    mensagens.append(resposta)\n"
LAST = "modelo.invoke(mensagens).content"
DIRECT = "    if not resposta.tool_calls:\n        return resposta.content\n"
LOOPING = """
def ciclo_manual(llm, tools, question):
    history = [("system", "Be brief."), ("user", question)]
    while (reply := llm.bind_tools(tools).invoke(history)).tool_calls:
        results = [t.invoke(c) for t in tools for c in reply.tool_calls if c["name"] == t.name]
        history = history + [reply, *results]
    return reply.text
"""
PIECES = f"""
{editor("executar_pedido")()}
{editor("montar_conversa")()}
def ciclo_manual(llm, ferramentas, pergunta):
    llm = llm.bind_tools(ferramentas)
    resposta = llm.invoke(pergunta)
    if resposta.tool_calls:
        resultados = [executar_pedido(p, ferramentas) for p in resposta.tool_calls]
        resposta = llm.invoke(montar_conversa(pergunta, resposta, resultados))
    return resposta.content
"""
ciclo_manual = Table(
    "ciclo_manual",
    right={
        "looping, copied history, results by tool": LOOPING,
        "the earlier exercises": PIECES,
        "the whole call": edit(RESULT, 'por_nome[pedido["name"]].invoke(pedido)'),
        "dicts": edit(
            RESULT, '{"role": "tool", "content": str(resultado), "tool_call_id": pedido["id"]}'
        ),
        "JSON": "import json\n" + edit("str(resultado)", "json.dumps(resultado)"),
        "no str": edit("str(resultado)", "resultado"),
        "a message inside another": edit('.invoke(pedido["args"])', ".invoke(pedido)"),
        "a labelled result": edit("str(resultado)", 'f"Resultado: {resultado}."'),
        "reversed": edit(FOR, "for pedido in resposta.tool_calls[::-1]:"),
        "a nudge at the end": edit(LAST, 'modelo.invoke([*mensagens, "Responda."]).content'),
        "a framed question": edit("Message(pergunta)", 'Message(f"Pergunta: {pergunta}")'),
        "a rebuilt reply": "from langchain_core.messages import AIMessage\n"
        + edit("append(resposta)", 'append(AIMessage("", tool_calls=resposta.tool_calls))'),
        "asks twice": edit("    resposta =", "    print(modelo.invoke(mensagens))\n    resposta ="),
        "streamed": edit(LAST, '"".join(p.content for p in modelo.stream(mensagens))'),
        "a parser": "from langchain_core.output_parsers import StrOutputParser\n"
        + edit(LAST, "(modelo | StrOutputParser()).invoke(mensagens)"),
        "an example exchange": edit("[Human", '[("user", "Oi"), ("ai", "Olá!"), Human'),
    },
    wrong={
        "first call only": (edit(FOR, FOR.replace(":", "[:1]:")), "só o primeiro"),
        "answers inside the for": (
            edit(f"    return {LAST}", f"        return {LAST}"),
            "só o primeiro",
        ),
        "append outside the for": (edit(APPEND, APPEND[4:]), "só o último"),
        "one result per tool": (
            edit(FOR, 'for pedido in {p["name"]: p for p in resposta.tool_calls}.values():'),
            "só 3 tiveram resposta",
        ),
        "index with no calls": (
            edit(DIRECT, "    resposta.tool_calls[0]\n"),
            "Sem pedidos na resposta",
        ),
        "name for id": (edit('["id"]', '["name"]'), "nenhum pedido tem esse id"),
        "the message's id": (edit('pedido["id"]', "resposta.id"), "o id da mensagem"),
        "one id for all": (edit('pedido["id"]', 'resposta.tool_calls[0]["id"]'), "o mesmo id"),
        "no id": (edit(', tool_call_id=pedido["id"]', ""), 'na chave `"id"`'),
        "no id in a dict": (
            edit(RESULT, '{"role": "tool", "content": str(resultado)}'),
            'na chave `"id"`',
        ),
        "reply left out": (edit(KEEP, ""), "falta a mensagem em que"),
        "reply for each call": (edit(KEEP, "", APPEND, f"    {KEEP}{APPEND}"), "mais de uma vez"),
        "reply after the results": (edit(KEEP, "", APPEND, APPEND + KEEP), "fora de ordem"),
        "question left out": (edit(KEEP, "    mensagens = [resposta]\n"), "não começa pela"),
        "result as the user": (edit(RESULT, "HumanMessage(str(resultado))"), "papel `tool`"),
        "a bare result": (edit(RESULT, "resultado"), "não é uma mensagem"),
        "zero skipped": (
            edit(APPEND, f"        if resultado:\n    {APPEND}"),
            "e dá `0.0`",
        ),
        "not bound": (edit("llm.bind_tools(ferramentas)", "llm"), "sem ferramenta nenhuma"),
        "binding discarded": (
            edit(
                "modelo = llm.bind_tools(ferramentas)", "llm.bind_tools(ferramentas); modelo = llm"
            ),
            "devolve um modelo novo",
        ),
        "one tool bound": (
            edit("tools(ferramentas)", "tools(ferramentas[:1])"),
            "sem `rastrear` e `ler_avisos`",
        ),
        "the message": (edit(LAST, "modelo.invoke(mensagens)"), "a mensagem inteira"),
        "the message, with no calls": (edit("resposta.content", "resposta"), "a mensagem inteira"),
        "the tool's result": (edit(LAST, "str(resultado)"), "nunca voltaram"),
        "the question again": (edit(LAST, "modelo.invoke(pergunta).content"), "nunca voltaram"),
        "text taken for the end": (
            edit("not resposta.tool_calls", "resposta.content"),
            "e um texto junto",
        ),
        "always asks again": (edit(DIRECT, ""), "o chamou mais uma vez"),
        "invented": (edit(RUN, "230958"), "nenhuma das ferramentas recebidas rodou"),
        "a placeholder": (edit("str(resultado)", '"ok"'), "o modelo leria `'ok'`"),
        "cut short": (edit("str(resultado)", "str(resultado)[:80]"), "devia seguir inteiro"),
        "leaking history": (
            "mensagens = []\n"
            + edit(
                "mensagens = [HumanMessage(pergunta)]", "mensagens.append(HumanMessage(pergunta))"
            ),
            "criada fora da função",
        ),
        "another model": (
            "from grader import roteiro\n" + edit("llm.bind", 'roteiro("Oi").bind'),
            "usa outro modelo",
        ),
        "the lesson's recorded model": (
            "from grader import conectar\n" + edit("llm.bind", 'conectar("gravado").bind'),
            "usa outro modelo",
        ),
        "endless": (LOOPING.replace("history = history +", "_ ="), "eu interrompi"),
        "no tools the second time": (
            edit(LAST, "llm.invoke(mensagens).content"),
            "A segunda chamada ao modelo foi sem ferramenta",
        ),
        "the first call by index": (
            edit(FOR, "for pedido in [resposta.tool_calls[0]]:"),
            "O `[0]` pega só",
        ),
    },
    unforeseen={
        "the test inverted": (edit("if not resposta", "if resposta"), "`return resposta.content`"),
        "the first text at the end": (
            edit(f"return {LAST}", f"{LAST}\n    return resposta.content"),
            "recebi `''`",
        ),
        "a fixed tool": (edit('por_nome[pedido["name"]]', "ferramentas[0]"), "recusou `quilos`"),
        "only the results sent": (
            edit(LAST, "modelo.invoke(mensagens[2:]).content"),
            "na ordem: `tool`",
        ),
        "None for no calls": (
            edit("not resposta.tool_calls", "resposta.tool_calls is None"),
            "mais uma vez",
        ),
    },
)

TABLES = [executar_pedido, montar_conversa, ciclo_manual]
