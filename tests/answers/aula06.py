from tests.answers import Table, editor

edit = editor("agente_de_bolso")
AGENT = "create_agent(llm, [calculate, get_time])"
SCRIPTED = "from grader import roteiro\noutro = roteiro('Oi')\n"
OWN_TOOL = '''
from langchain_core.tools import tool
@tool
async def calculate(a: float, b: float, operation: str):
    """Divides."""
    return a / b
'''
agente_de_bolso = Table(
    "agente_de_bolso",
    right={
        "keywords": edit(AGENT, "create_agent(model=llm, tools=(get_time, calculate))"),
        "system prompt": edit("])", "], system_prompt='Seja breve.')"),
        "an extra tool": edit(
            "import calculate",
            "import convert_temperature, calculate",
            "])",
            ", convert_temperature])",
        ),
        "own async tool": edit() + OWN_TOOL,
        "own tool that answers in words": edit() + OWN_TOOL.replace("a / b", 'f"Deu {a / b}."'),
        "plain functions": edit("[calculate, get_time]", "[calculate, get_time.func]"),
        "with memory": "from langgraph.checkpoint.memory import InMemorySaver\n"
        + edit("])", "], checkpointer=InMemorySaver())"),
        "configured": edit(AGENT, AGENT + ".with_config(recursion_limit=20)"),
        "tried out first": edit(
            f"return {AGENT}", f"a = {AGENT}\n    a.invoke({{'messages': 'Oi'}})\n    return a"
        ),
    },
    wrong={
        "one tool": (edit(", get_time]", "]"), "não ficou sabendo de `get_time`"),
        "no tools": (edit(AGENT, "create_agent(llm)"), "não ficou sabendo de `calculate`"),
        "bind_tools": (edit("create_agent(llm, ", "llm.bind_tools("), "só o modelo"),
        "no return": (edit("return ", ""), "Falta o `return`"),
        "invoked": (edit(AGENT, AGENT + ".invoke({'messages': 'Oi'})"), "resultado de `invoke`"),
        "another model": (SCRIPTED + edit("(llm, [", "(outro, ["), "não foi chamado"),
        "a broken tool": (edit() + OWN_TOOL.replace("a / b", "6"), "em vez de `20.25`"),
        "names in quotes": (
            edit("[calculate, get_time]", "['calculate', 'get_time']"),
            "sem aspas nos nomes",
        ),
        "no brackets": (edit("[calculate, get_time]", "calculate, get_time"), "uma única lista"),
        "a tool for a list": (edit("[calculate, get_time]", "calculate"), "`[uma, outra]`"),
        "tools called": (edit("get_time]", "get_time()]"), "vai só o nome"),
        "only bound": (
            edit(AGENT, "create_agent(llm.bind_tools([calculate, get_time]))"),
            "não recebeu resultado",
        ),
        "other parameters": (edit() + OWN_TOOL.replace("operation", "op"), "recebeu um erro"),
        "no model": (edit("(llm, [", "(["), "lista no lugar do modelo"),
    },
    unforeseen={
        "the same tool twice": (edit("get_time]", "calculate]"), "não ficou sabendo de `get_time`"),
        "or": (
            edit("calculate, get_time]", "calculate or get_time]"),
            "Nomes que chegaram a ele: `calculate`",
        ),
        "the function itself": (edit(AGENT, "create_agent"), "Esperava um agente"),
        "a translated option": (
            edit("(llm, [", "(llm, ferramentas=["),
            "unexpected keyword argument",
        ),
    },
)

edit = editor("perguntar_ao_agente")
NAMES = '[mensagem.name for mensagem in mensagens if mensagem.type == "tool"]'
CALLS = '[c["name"] for m in mensagens if m.type == "ai" for c in m.tool_calls]'
perguntar_ao_agente = Table(
    "perguntar_ao_agente",
    right={
        "from the requests": edit(NAMES, CALLS),
        "isinstance": "from langchain_core.messages import ToolMessage\n"
        + edit('mensagem.type == "tool"', "isinstance(mensagem, ToolMessage)"),
        "text and a tuple": edit(".content, nomes", ".text, tuple(nomes)"),
        "a list of messages": edit(": pergunta}", ": [('system', 'Oi'), ('user', pergunta)]}"),
        "stream": edit(
            'agente.invoke({"messages": pergunta})',
            'list(agente.stream({"messages": pergunta}, stream_mode="values"))[-1]',
        ),
        "stream of steps": """
def perguntar_ao_agente(agente, pergunta):
    novas = [m for p in agente.stream({"messages": pergunta}) for v in p.values()
             for m in v["messages"]]
    return novas[-1].content, [m.name for m in novas if m.type == "tool"]
""",
    },
    wrong={
        "every name": (edit(' if mensagem.type == "tool"', ""), "Só as mensagens do tipo"),
        "reversed": (edit(NAMES, NAMES + "[::-1]"), "recebi `['cotar_frete',"),
        "message as a dict": (edit("mensagem.type", 'mensagem["type"]'), "com ponto"),
        "translated key sent": (edit('{"messages"', '{"mensagens"'), "em inglês e no plural"),
        "translated key read": (edit('["messages"]', '["mensagens"]'), "em inglês e no plural"),
        "second message": (edit("[-1]", "[1]"), "a última mensagem"),
        "fourth message": (edit("[-1]", "[3]"), "a última mensagem"),
        "whole message": (edit(".content", ""), "mensagem inteira"),
        "first call only": (
            edit(NAMES, '[m.tool_calls[0]["name"] for m in mensagens[1:-1] if m.type == "ai"]'),
            "três pedidos em duas rodadas",
        ),
        "no repeats": (
            edit(NAMES, f"list(dict.fromkeys({NAMES}))"),
            "recebi `['ver_estoque', 'cotar_frete']`",
        ),
        "sorted": (edit(NAMES, f"sorted({NAMES})"), "recebi `['cotar_frete',"),
        "text alone": (edit(", nomes", ""), "esperava o par"),
        "swapped": (
            edit("mensagens[-1].content, nomes", "nomes, mensagens[-1].content"),
            "invertido",
        ),
        "fixed question": (edit(": pergunta}", ": 'pergunta'}"), "o modelo leu `'pergunta'`"),
        "runs twice": (
            edit("mensagens[-1]", 'agente.invoke({"messages": pergunta})["messages"][-1]'),
            "mais de uma vez",
        ),
        "bare question": (edit('{"messages": pergunta}', "pergunta"), '`{"messages": pergunta}`'),
    },
    unforeseen={
        "a capital in the type": (edit('"tool"', '"Tool"'), "`nomes = []`"),
        "the results for the names": (
            edit("mensagem.name", "mensagem.content"),
            "recebi `['Conferido.',",
        ),
        "a list kept outside": (
            "nomes = []\n" + edit("nomes = ", "nomes.extend(", '"tool"]', '"tool"])'),
            "esperava `[",
        ),
        "a translated field": (edit("mensagem.name", "mensagem.nome"), "no attribute 'nome'"),
    },
)

edit = editor("ampliar_agente")
MORE = "ferramentas + [convert_temperature]"
ampliar_agente = Table(
    "ampliar_agente",
    right={
        "unpacked": edit(MORE, "[convert_temperature, *ferramentas]"),
        "copied": edit(MORE, "ferramentas.copy()\n    todas.append(convert_temperature)"),
        "longer instructions": edit("=instrucoes", "=instrucoes + ' Seja breve.'"),
        "SystemMessage": "from langchain_core.messages import SystemMessage\n"
        + edit("=instrucoes", "=SystemMessage(instrucoes)"),
        "own tool": edit() + "\n" + editor("convert_temperature")(),
    },
    wrong={
        "appends": (
            edit(MORE, "ferramentas\n    todas.append(convert_temperature)"),
            "foi alterada",
        ),
        "plus-equals": (
            edit(MORE, "ferramentas\n    todas += [convert_temperature]"),
            "foi alterada",
        ),
        "value of append": (
            edit(MORE, "list(ferramentas).append(convert_temperature)"),
            "não ficou sabendo de `convert_temperature`",
        ),
        "no brackets": (edit("[convert_temperature]", "convert_temperature"), "entre colchetes"),
        "nested list": (edit(MORE, "[ferramentas, convert_temperature]"), "outra lista dentro"),
        "unnamed option": (edit("system_prompt=", ""), "pelo nome"),
        "replaces": (edit("ferramentas + ", ""), "não ficou sabendo de `ver_estoque`"),
        "too late": (
            edit("(llm, todas", "(llm, ferramentas"),
            "não ficou sabendo de `convert_temperature`",
        ),
        "no instructions": (edit(", system_prompt=instrucoes", ""), "nenhuma mensagem de sistema"),
        "fixed instructions": (edit("=instrucoes", "='instrucoes'"), "mensagem de sistema"),
        "appended too late": (
            edit(MORE, "list(ferramentas)", "return create", "a = create")
            + "\n    todas.append(convert_temperature)\n    return a",
            "não ficou sabendo",
        ),
    },
    unforeseen={
        "another option's name": (edit("system_prompt", "prompt"), "unexpected keyword argument"),
        "the last tool replaced": (
            edit("ferramentas + ", "ferramentas[:-1] + "),
            "não ficou sabendo de `ver_prazo`",
        ),
        "instructions as the name": (edit("system_prompt", "name"), "nenhuma mensagem de sistema"),
        "only the first sentence": (
            edit("=instrucoes", "=instrucoes.split('.')[0]"),
            "na mensagem de sistema",
        ),
    },
)

edit = editor("responder_com_limite")
BRAKE = 'ModelCallLimitMiddleware(run_limit=limite, exit_behavior="error")'
FINAL = 'return agente.invoke({"messages": pergunta})["messages"][-1].content'
BY_HAND = """
def responder_com_limite(llm, ferramentas, pergunta, limite):
    mensagens, por_nome = [("user", pergunta)], {f.name: f for f in ferramentas}
    for _ in range(limite):
        resposta = llm.bind_tools(ferramentas).invoke(mensagens)
        if not resposta.tool_calls:
            return resposta.content
        mensagens += [resposta, *(por_nome[c["name"]].invoke(c) for c in resposta.tool_calls)]
    return "Não consegui terminar."
"""


def by_reading(condition):
    return edit(
        ', exit_behavior="error"',
        "",
        FINAL,
        'm = agente.invoke({"messages": pergunta})["messages"]\n'
        f'        return "Não consegui terminar." if {condition} else m[-1].content',
    )


responder_com_limite = Table(
    "responder_com_limite",
    right={
        "a loop by hand": BY_HAND,
        "reads the English notice": by_reading('"limits exceeded" in m[-1].content'),
        "counts the replies": by_reading('sum(x.type == "ai" for x in m) > limite'),
        "thread_limit": edit("run_limit", "thread_limit"),
        "any exception": edit("except ModelCallLimitExceededError", "except Exception"),
        "a longer notice": edit("Não consegui terminar.", "Desculpe, não consegui terminar!"),
        "recursion_limit": "from langgraph.errors import GraphRecursionError\n"
        + edit(
            ", middleware=[freio]",
            "",
            "pergunta})",
            'pergunta}, {"recursion_limit": 2 * limite})',
            "except ModelCallLimitExceededError",
            "except GraphRecursionError",
        ),
    },
    wrong={
        "no limit": (edit(", middleware=[freio]", ""), "tentou a chamada número 3"),
        "no limit, bare except": (
            edit(", middleware=[freio]", "", "except ModelCallLimitExceededError", "except"),
            "tentou a chamada número 3",
        ),
        "fixed limit": (edit("run_limit=limite", "run_limit=3"), "Com `limite=2`"),
        "one too many": (edit("=limite", "=limite + 1"), "tentou a chamada"),
        "one too few": (edit("=limite", "=max(1, limite - 1)"), "antes da hora"),
        "zero calls": (edit("=limite", "=limite - 1"), "antes da hora"),
        "unnamed limit": (edit("run_limit=limite", "limite"), "`run_limit=...`"),
        "no brackets": (edit("[freio]", "freio"), "ponha os colchetes"),
        "any mention of a limit": (by_reading('"limit" in m[-1].content'), "responde na chamada 1"),
        "a bug behind except": (
            edit("[-1]", "[3]", "except ModelCallLimitExceededError", "except Exception"),
            "capturou `IndexError",
        ),
        "limits the tools": (
            "from langchain.agents.middleware import ToolCallLimitMiddleware\n"
            + edit(BRAKE, "ToolCallLimitMiddleware(run_limit=limite)"),
            "conta ferramentas",
        ),
        "English notice": (edit(', exit_behavior="error"', ""), '`exit_behavior="error"`'),
        "not caught": (edit("except ModelCallLimitExceededError", "except KeyError"), "`except`"),
        "last chance lost": (
            by_reading('sum(x.type == "ai" for x in m) >= limite'),
            "Com `limite=3`",
        ),
        "whole state": (edit('["messages"][-1].content', ""), "resultado inteiro"),
        "no tools": (edit("(llm, ferramentas, m", "(llm, [], m"), "não ficou sabendo de"),
        "prints": (edit(FINAL, f"print({FINAL[7:]})"), "recebi `None`"),
        "a fixed limit of two": (edit("run_limit=limite", "run_limit=2"), "antes da hora"),
    },
    unforeseen={
        "another notice": (edit("Não consegui terminar.", "Acabou."), "recebi `'Acabou.'`"),
        "the notice in a finally": (
            edit("except ModelCallLimitExceededError", "finally"),
            "esperava `'Chega na quinta",
        ),
        "a translated option": (edit('"error"', '"erro"'), "ValueError"),
        "the limit in quotes": (edit("=limite", '="limite"'), "TypeError"),
    },
)

TABLES = [agente_de_bolso, perguntar_ao_agente, ampliar_agente, responder_com_limite]
