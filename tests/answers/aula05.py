from tests.answers import Table, editor

edit = editor("ler_chamada")
PARSE = 'json.loads(funcao["arguments"])'
ler_chamada = Table(
    "ler_chamada",
    right={
        "a list": edit("return funcao", "return [funcao", PARSE, f"{PARSE}]"),
        "empty text allowed": edit('["arguments"])', '.get("arguments") or "{}")'),
        "a decoder": edit("json.loads", "json.JSONDecoder().decode"),
        "match": "from json import loads\ndef ler_chamada(c):\n    match c:\n"
        "        case {'function': {'name': n, 'arguments': a}}:\n            return n, loads(a)",
    },
    wrong={
        "not parsed": (edit(PARSE, 'funcao["arguments"]'), "continuam sendo o texto JSON"),
        "dumps": (edit("loads", "dumps"), "pede um dicionário"),
        "load": (edit("loads", "load"), "com s"),
        "eval": (edit("json.loads", "eval"), "use `json.loads`"),
        "dict": (edit("json.loads", "dict"), "`dict` não entende JSON"),
        "quotes swapped": (
            edit('["arguments"]', """["arguments"].replace("'", '"')"""),
            "JSONDecodeError",
        ),
        "literal_eval": ("import ast\n" + edit("json.loads", "ast.literal_eval"), "não é Python"),
        "LangChain's key": (edit('"arguments"', '"args"'), "`name` e `arguments`"),
        "swapped": (edit(f'funcao["name"], {PARSE}', f'{PARSE}, funcao["name"]'), "vem primeiro"),
        "arguments alone": (edit('funcao["name"], ', ""), "esperava o par"),
        "memorised": (edit(PARSE, '{"nome": "notas.txt"}'), "recebi `{'nome': 'notas.txt'}`"),
    },
    unforeseen={
        "the id for the name": (edit('funcao["name"]', 'chamada["id"]'), "recebi `'call_k7'`"),
        "the whole function parsed": (edit('funcao["arguments"]', "funcao"), "not dict"),
        "a dict for a pair": (
            edit(f'funcao["name"], {PARSE}', f'{{funcao["name"]: {PARSE}}}'),
            "esperava o par",
        ),
        "a translated key": (edit('"function"', '"funcao"'), "`KeyError: 'funcao'`"),
    },
)

edit = editor("atender_chamada")
ARGUMENTS = 'json.loads(chamada["function"]["arguments"])'
ERROR = 'f"Erro: {erro!r}"'
LOOKUP = '        funcao = ferramentas[chamada["function"]["name"]]\n'
BRANCHES = """
import json
def atender_chamada(call, tools):
    def reply(text):
        return dict(role="tool", tool_call_id=call["id"], name=name, content=text)
    name = call["function"]["name"]
    if name not in tools:
        return reply(f"Unknown tool {name}. Try: {', '.join(tools)}")
    try:
        arguments = json.loads(call["function"]["arguments"])
    except json.JSONDecodeError:
        return reply("Invalid JSON")
    try:
        value = tools[name](**arguments)
    except Exception as error:
        return reply(json.dumps({"error": str(error)}))
    return reply(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
"""
atender_chamada = Table(
    "atender_chamada",
    right={
        "a branch for each error, in English": BRANCHES,
        "JSON": edit("str(resultado)", "json.dumps(resultado)"),
        "repr": edit("str(resultado)", "repr(resultado)"),
        "the exception's text": edit(ERROR, "erro"),
        "a traceback": "import traceback\n" + edit(ERROR, "traceback.format_exc()"),
        "bare except": edit("except Exception as erro", "except", ERROR, '"Não deu certo."'),
    },
    wrong={
        "not parsed": (edit(ARGUMENTS, 'chamada["function"]["arguments"]'), "`json.loads`"),
        "json not imported": (edit("import json", ""), "capturou `NameError: name 'json'"),
        "not unpacked": (edit("**json", "json"), "com `**`"),
        "by position": (edit(f"**{ARGUMENTS}", f"*{ARGUMENTS}.values()"), "deu `43100.625`"),
        "no id": (edit('"tool_call_id": chamada["id"], ', ""), "sem `tool_call_id`"),
        "not text": (edit("str(resultado)", "resultado"), "só lê texto"),
        "zero dropped": (edit("str(resultado)", 'str(resultado or "")'), "o modelo leria `''`"),
        "lookup outside the try": (
            edit(LOOKUP, "", "    try:", LOOKUP[4:] + "    try:"),
            "ferramenta que não existe",
        ),
        "too few exceptions": (
            edit("Exception", "(KeyError, ValueError, TypeError)"),
            "levanta uma exceção",
        ),
        "silent error": (edit(ERROR, '""'), "esperava um texto de erro"),
        "printed error": (edit(ERROR, "print(erro)"), "esperava um texto de erro"),
        "bare error": (edit(f"resultado = {ERROR}", f"return {ERROR}"), "esperava um dicionário"),
        "bad JSON ignored": (
            BRANCHES.replace('return reply("Invalid JSON")', "arguments = {}"),
            "JSON quebrado",
        ),
        "runs nothing": (edit(f"funcao(**{ARGUMENTS})", '"Erro"'), "Nenhuma das ferramentas"),
        "eval": (edit("json.loads", "eval"), "JSON não é Python"),
        "cut short": (edit("str(resultado)", "str(resultado)[:100_000]"), "devia seguir inteiro"),
    },
    unforeseen={
        "a typo in a key": (edit('"content"', '"contents"'), "não tem a chave `content`"),
        "the id of the function": (
            edit('chamada["id"]', 'chamada["function"].get("id")'),
            "igual a `None`",
        ),
        "another role": (edit('"tool",', '"assistant",'), "'role': 'assistant'"),
        "return inside the except": (
            edit("    return {", "        return {"),
            "chegou ao fim sem `return`",
        ),
        "the function for its result": (edit("str(resultado)", "str(funcao)"), "o modelo leria"),
    },
)

edit = editor("responder")
RANGE = "range(1, max_rodadas + 1)"
KEEP = "        mensagens.append(mensagem)\n"
START = '    mensagens = [{"role": "user", "content": pedido}]\n'
FOR = 'for chamada in mensagem["tool_calls"]:'
NOTICE = '"Parei: cheguei ao limite de rodadas."'
ENDED = 'not mensagem.get("tool_calls")'
RESULT = '            mensagens.append({"role": "tool"'
WHILE = f"""{BRANCHES}
def responder(question, brain, tools, limit=5):
    history = [dict(role="system", content="Be brief."), dict(role="user", content=question)]
    rounds = 0
    while True:
        reply = brain(list(history))
        rounds += 1
        if "tool_calls" not in reply:
            return [reply["content"], rounds]
        if rounds >= limit:
            return ["Out of rounds", rounds]
        history = [*history, reply, *(atender_chamada(c, tools) for c in reply["tool_calls"][::-1])]
"""
RECURSIVE = f"""{BRANCHES}
def responder(pedido, cerebro, ferramentas, *, max_rodadas=5, mostrar=print):
    def rodada(n, conversa):
        if n > max_rodadas:
            return f"Limite de {{max_rodadas}} rodadas.", n - 1
        m = cerebro(conversa)
        mostrar(m)
        if not m.get("tool_calls"):
            return m.get("content") or "", n
        saidas = [atender_chamada(c, ferramentas) for c in m["tool_calls"]]
        return rodada(n + 1, conversa + [m] + saidas)
    return rodada(1, [dict(role="user", content=pedido)])
"""
responder = Table(
    "responder",
    right={
        "while, copied history, last calls not run": WHILE,
        "recursive": RECURSIVE,
        "JSON": edit("str(saida)", "json.dumps(saida)"),
        "wrapped JSON": edit("str(saida)", 'json.dumps({"resultado": saida})'),
        "the exception's text": edit(ERROR, "str(erro)"),
        "counted from zero": edit(RANGE, "range(max_rodadas)", '"], rodada', '"], rodada + 1'),
        "a rebuilt reply": edit(
            "append(mensagem)",
            'append({"role": "assistant", "tool_calls": mensagem.get("tool_calls")})',
        ),
        "a keyword for the brain": edit("cerebro(mensagens)", "cerebro(mensagens=mensagens)"),
        "a nudge each round": edit(
            "cerebro(mensagens)", 'cerebro([*mensagens, {"role": "user", "content": "Siga."}])'
        ),
        "a named pair": "from collections import namedtuple\nPar = namedtuple('Par', 'a b')\n"
        + edit('mensagem["content"], rodada', 'Par(mensagem["content"].strip(), rodada)'),
    },
    wrong={
        "first call only": (edit(FOR, FOR.replace(":", "[:1]:")), "só o primeiro"),
        "append outside the for": (edit(RESULT, RESULT[4:]), "só o último"),
        "no id": (edit('"tool_call_id": chamada["id"], ', ""), "sem `tool_call_id`"),
        "name for id": (edit('["id"]', '["function"]["name"]'), "nenhum pedido tem esse id"),
        "reply left out": (edit(KEEP, ""), "`user` → `tool`"),
        "the reply's text": (edit("append(mensagem)", 'append(mensagem["content"])'), "O item 2"),
        "reply for each call": (edit(KEEP, "", RESULT, f"    {KEEP}{RESULT}"), "mais de uma vez"),
        "history restarted": (
            edit(KEEP, "        mensagens = [mensagens[0], mensagem]\n"),
            "rodadas anteriores sumiram",
        ),
        "history inside the loop": (
            edit(START, "", "        mensagem =", f"    {START}        mensagem ="),
            "falta a mensagem",
        ),
        "leaking history": (
            edit("=5", "=5, mensagens=[]", "mensagens = [", "mensagens += ["),
            "valor padrão de um parâmetro",
        ),
        "the bare question": (edit("cerebro(mensagens)", "cerebro(pedido)"), "lista de mensagens"),
        "result as the user": (edit('"role": "tool"', '"role": "user"'), "papel `tool`"),
        "not parsed": (edit(ARGUMENTS, 'chamada["function"]["arguments"]'), "`json.loads`"),
        "parsed in place": (
            edit(
                "                saida = funcao",
                f'                chamada["function"]["arguments"] = a = {ARGUMENTS}\n'
                "                saida = funcao",
                f"**{ARGUMENTS}",
                "**a",
            ),
            "deixou de ser texto",
        ),
        "json not imported": (edit("import json", ""), "NameError"),
        "not text": (edit("str(saida)", "saida"), "só lê texto"),
        "invented": (
            edit(f"funcao(**{ARGUMENTS})", '"ok"'),
            "nenhuma das ferramentas recebidas rodou",
        ),
        "errors escape": (edit("except Exception", "except OSError"), "ferramenta que não existe"),
        "errors skipped": (edit(f"saida = {ERROR}", "continue"), "O erro também é um resultado"),
        "the previous result for an error": (edit(f"saida = {ERROR}", "pass"), "traz o resultado"),
        "gives up on an error": (
            edit(f"saida = {ERROR}", f"return {ERROR}, rodada"),
            "ainda pedia ferramentas",
        ),
        "key assumed": (edit(ENDED, 'not mensagem["tool_calls"]'), "a chave nem vem"),
        "text taken for the end": (edit(ENDED, 'mensagem["content"]'), "ainda pedia ferramentas"),
        "the message": (edit('mensagem["content"], r', "mensagem, r"), "a mensagem inteira"),
        "text alone": (edit('"], rodada', '"]'), "esperava o par"),
        "pair swapped": (
            edit('mensagem["content"], rodada', 'rodada, mensagem["content"]'),
            "invertido",
        ),
        "counted from zero": (edit(RANGE, "range(max_rodadas)"), "esperava `rodadas = 1`"),
        "one round short": (edit(RANGE, "range(1, max_rodadas)"), "para em `n - 1`"),
        "one round over": (WHILE.replace(">= limit", "> limit"), "deviam ser 3, e foram 4"),
        "no limit": (WHILE.replace("rounds >= limit", "False"), "20 vezes"),
        "a fixed limit": (edit(RANGE, "range(1, 6)"), "Com `max_rodadas=3`"),
        "another default": (edit("=5", "=10"), "limite padrão"),
        "no limit parameter": (
            "max_rodadas = 5\n" + edit(", max_rodadas=5", ""),
            "não recebe o limite",
        ),
        "last answer lost": (
            edit(
                ENDED,
                f"{ENDED} and rodada < max_rodadas",
                FOR,
                'for chamada in mensagem.get("tool_calls", []):',
            ),
            "responde na rodada 1",
        ),
        "nothing at the limit": (
            edit(f"return {NOTICE}, max_rodadas", "pass"),
            "chegou ao fim sem `return`",
        ),
        "the last result for a notice": (
            edit(NOTICE, 'mensagens[-1]["content"]'),
            "esperava um aviso",
        ),
        "attributes": (edit(ENDED, "not mensagem.tool_calls"), "em vez do ponto"),
        "a LangChain message": (
            "from langchain_core.messages import HumanMessage\n"
            + edit('{"role": "user", "content": pedido}', "HumanMessage(pedido)"),
            "`HumanMessage`, do LangChain",
        ),
        "no notice": (edit(NOTICE, 'mensagem["content"]'), "esperava um aviso"),
    },
    unforeseen={
        "the notice inside the loop": (
            edit(f"    return {NOTICE}", f"        return {NOTICE}"),
            "parou na rodada 1",
        ),
        "the limit for the count": (edit('"], rodada', '"], max_rodadas'), "recebi `5`"),
        "the test inverted": (
            edit(
                ENDED,
                'mensagem.get("tool_calls")',
                FOR,
                'for chamada in mensagem.get("tool_calls", []):',
            ),
            "chamado de novo",
        ),
        "the question as the model's": (
            edit('"role": "user"', '"role": "assistant"'),
            "não começa pela pergunta",
        ),
        "only the last message sent": (
            edit("cerebro(mensagens)", "cerebro(mensagens[-1:])"),
            "na ordem: `tool`",
        ),
    },
)

TABLES = [ler_chamada, atender_chamada, responder]
