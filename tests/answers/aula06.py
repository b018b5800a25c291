from tests.answers import Table, editor

edit = editor("montar_agente")
AGENT = "create_agent(llm, [calculate, get_word_length])"
SCRIPTED = "from grader import roteiro\noutro = roteiro('Oi')\n"
OWN_TOOL = '''
from langchain_core.tools import tool
@tool
async def get_word_length(word: str) -> int:
    """Counts letters."""
    return len(word)
'''
montar_agente = Table(
    "montar_agente",
    right={
        "keywords": edit(AGENT, "create_agent(model=llm, tools=(get_word_length, calculate))"),
        "system prompt": edit("])", "], system_prompt='Seja breve.')"),
        "an extra tool": edit(
            "import calculate", "import get_time, calculate", "])", ", get_time])"
        ),
        "own async tool": edit() + OWN_TOOL,
        "plain functions": edit(
            "[calculate, get_word_length]", "[calculate, get_word_length.func]"
        ),
        "with memory": "from langgraph.checkpoint.memory import InMemorySaver\n"
        + edit("])", "], checkpointer=InMemorySaver())"),
        "configured": edit(AGENT, AGENT + ".with_config(recursion_limit=20)"),
        "tried out first": edit(
            f"return {AGENT}", f"a = {AGENT}\n    a.invoke({{'messages': 'Oi'}})\n    return a"
        ),
    },
    wrong={
        "one tool": (edit(", get_word_length]", "]"), "não ficou sabendo de `get_word_length`"),
        "no tools": (edit(AGENT, "create_agent(llm)"), "não ficou sabendo de `calculate`"),
        "bind_tools": (edit("create_agent(llm, ", "llm.bind_tools("), "só o modelo"),
        "no return": (edit("return ", ""), "Falta o `return`"),
        "invoked": (edit(AGENT, AGENT + ".invoke({'messages': 'Oi'})"), "resultado de `invoke`"),
        "another model": (SCRIPTED + edit("(llm, [", "(outro, ["), "não foi chamado"),
        "a broken tool": (edit() + OWN_TOOL.replace("len(word)", "6"), "em vez de `10`"),
        "names in quotes": (
            edit("[calculate, get_word_length]", "['calculate', 'get_word_length']"),
            "Ao montar o agente",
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
    },
    wrong={
        "second message": (edit("[-1]", "[1]"), "a última mensagem"),
        "fourth message": (edit("[-1]", "[3]"), "posições fixas"),
        "whole message": (edit(".content", ""), "mensagem inteira"),
        "first call only": (
            edit(NAMES, '[m.tool_calls[0]["name"] for m in mensagens[1:-1] if m.type == "ai"]'),
            "um nome para cada execução",
        ),
        "no repeats": (edit(NAMES, f"list(dict.fromkeys({NAMES}))"), "sem tirar os repetidos"),
        "sorted": (edit(NAMES, f"sorted({NAMES})"), "na ordem"),
        "text alone": (edit(", nomes", ""), "`return texto, nomes`"),
        "swapped": (
            edit("mensagens[-1].content, nomes", "nomes, mensagens[-1].content"),
            "invertido",
        ),
        "fixed question": (edit(": pergunta}", ": 'pergunta'}"), "chega pelo parâmetro"),
        "runs twice": (
            edit("mensagens[-1]", 'agente.invoke({"messages": pergunta})["messages"][-1]'),
            "mais de uma vez",
        ),
        "bare question": (edit('{"messages": pergunta}', "pergunta"), '`{"messages": pergunta}`'),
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
        "plus-equals": (edit(MORE, "ferramentas\n    todas += [convert_temperature]"), "`+=`"),
        "value of append": (
            edit(MORE, "list(ferramentas).append(convert_temperature)"),
            "não ficou sabendo de `convert_temperature`",
        ),
        "replaces": (edit("ferramentas + ", ""), "se junta às que chegam"),
        "too late": (edit("(llm, todas", "(llm, ferramentas"), "antes de `create_agent`"),
        "no instructions": (edit(", system_prompt=instrucoes", ""), "`system_prompt=instrucoes`"),
        "fixed instructions": (edit("=instrucoes", "='instrucoes'"), "mensagem de sistema"),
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
        "no limit": (edit(", middleware=[freio]", ""), "tentou a chamada número 2"),
        "no limit, bare except": (
            edit(", middleware=[freio]", "", "except ModelCallLimitExceededError", "except"),
            "tentou a chamada número 2",
        ),
        "fixed limit": (edit("run_limit=limite", "run_limit=3"), "`run_limit=limite`"),
        "one too many": (edit("=limite", "=limite + 1"), "tentou a chamada"),
        "one too few": (edit("=limite", "=max(1, limite - 1)"), "antes da hora"),
        "limits the tools": (
            "from langchain.agents.middleware import ToolCallLimitMiddleware\n"
            + edit(BRAKE, "ToolCallLimitMiddleware(run_limit=limite)"),
            "e não de ferramentas",
        ),
        "English notice": (edit(', exit_behavior="error"', ""), '`exit_behavior="error"`'),
        "not caught": (edit("except ModelCallLimitExceededError", "except KeyError"), "`except`"),
        "last chance lost": (
            by_reading('sum(x.type == "ai" for x in m) >= limite'),
            "respondeu dentro do limite",
        ),
        "whole state": (edit('["messages"][-1].content', ""), "resultado inteiro"),
        "no tools": (edit("(llm, ferramentas, m", "(llm, [], m"), "Passe `ferramentas`"),
        "prints": (edit(FINAL, f"print({FINAL[7:]})"), "`print` só mostra"),
    },
)

TABLES = [montar_agente, perguntar_ao_agente, ampliar_agente, responder_com_limite]
