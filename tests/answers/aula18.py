from tests.answers import Table, editor

ASK = 'agente.invoke({"messages": tarefa})'
LAST = 'resultado["messages"][-1].content'

edit = editor("agente_como_ferramenta")
agente_como_ferramenta = Table(
    "agente_como_ferramenta",
    right={
        "async": edit("def delegar", "async def delegar", "agente.invoke", "await agente.ainvoke"),
        "a list of messages": edit(": tarefa}", ': [{"role": "user", "content": tarefa}]}'),
        "introduced": edit(": tarefa}", ': [("system", "Seja breve."), f"Tarefa: {tarefa}"]}'),
        "the text property": edit(".content", ".text"),
        "streamed": edit(
            ASK, 'list(agente.stream({"messages": tarefa}, stream_mode="values"))[-1]'
        ),
        "no decorator": f"""
from langchain_core.tools import StructuredTool
def agente_como_ferramenta(agente, nome, descricao):
    def run(tarefa: str):
        return {ASK}["messages"].pop().content.strip()
    return StructuredTool.from_function(run, name=nome, description=descricao)
""",
    },
    wrong={
        "the whole state": (edit(LAST, "resultado"), "resultado inteiro"),
        "the whole message": (edit(".content", ""), "mensagem inteira"),
        "the first reply": (edit("[-1]", "[1]"), "mensagem anterior"),
        "everything joined": (
            edit(LAST, '" ".join(m.content for m in resultado["messages"])'),
            "mais do que isso",
        ),
        "a bare text": (edit('{"messages": tarefa}', "tarefa"), "recebe um dicionário"),
        "the description as the task": (edit(": tarefa}", ": descricao}"), "o modelo leu"),
        "a growing history": (
            edit("    @tool", "    h = []\n    @tool", ": tarefa}", ": h.append(tarefa) or h}"),
            "que é da primeira",
        ),
        "a fixed name": (edit("@tool(nome,", '@tool("nome",'), "O gerente veria `nome`"),
        "no tool": (edit("    @tool(nome, description=descricao)\n", ""), "com o `@tool`"),
        "no return": (edit("    return delegar", ""), "Falta o `return`"),
        "another parameter": (edit("tarefa", "texto"), "só precise de `tarefa`"),
    },
    unforeseen={
        "asked twice": (edit(LAST, LAST.replace("resultado", ASK)), "2 vezes"),
        "one line only": (edit(".content", ".content.splitlines()[0]"), "Saiu de Caruaru."),
    },
)

edit = editor("especialista_com_freio")
RAISING = ', exit_behavior="error"'
SILENCE = ' or "Erro: o especialista terminou sem responder."'
MEMORY = "from langgraph.checkpoint.memory import InMemorySaver\n"
especialista_com_freio = Table(
    "especialista_com_freio",
    right={
        "async": edit(
            "def consultar", "async def consultar", ASK, f"(await {ASK})", ".inv", ".ainv"
        ),
        "reads the middleware's notice": edit(
            RAISING,
            "",
            "        return conclusao",
            '        if conclusao.startswith("Model call limits"):\n'
            '            return "ERRO - passou do limite"\n        return conclusao',
        ),
        "logs the exception": edit("as erro:", "as erro:\n            print(erro)"),
        "built for each task": edit(
            "agente.inv", "create_agent(llm, ferramentas, middleware=[freio]).inv"
        ),
        "a recursion limit": edit(
            ", middleware=[freio]", "", ": tarefa}", ': tarefa}, {"recursion_limit": 2 * limite}'
        ),
        "a loop by hand": '''
from langchain_core.tools import tool
def especialista_com_freio(llm, ferramentas, limite):
    @tool
    def perito(tarefa: str):
        """Delega."""
        conversa = [("user", tarefa)]
        try:
            for _ in range(limite):
                conversa.append(fala := llm.bind_tools(ferramentas).invoke(conversa))
                if not fala.tool_calls:
                    assert fala.content.strip()
                    return fala.content
                for c in fala.tool_calls:
                    conversa.append({f.name: f for f in ferramentas}[c["name"]].invoke(c))
        except Exception:
            pass
        return "Erro: não deu certo."
    return perito
''',
    },
    wrong={
        "the notice as a conclusion": (edit(RAISING, ""), "foi o middleware"),
        "silence": (edit(SILENCE, ""), "sem dizer nada"),
        "leaks": (edit("type(erro).__name__", "erro"), "uma senha"),
        "the starter's handler kept": (
            edit(
                "        except",
                '        except ConnectionError as e:\n            return f"Erro: {e}"\n'
                "        except",
            ),
            "uma senha",
        ),
        "only one kind": (edit("except Exception", "except ValueError"), "ConnectionError"),
        "a word taken for the notice": (
            edit(RAISING, "", "return conclusao", 'return conclusao * ("limit" not in conclusao)'),
            "limite de 5 kg",
        ),
        "one call too many": (edit("=limite", "=limite + 1"), "2 vezes, com `limite=1`"),
        "one call too few": (edit("=limite", "=limite - 1"), "precisava de 2"),
        "a fixed limit": (edit("=limite", "=2"), "com `limite=1`"),
        "no brake": (edit(", middleware=[freio]", ""), "eu interrompi"),
        "no tools": (edit("(llm, ferramentas, m", "(llm, [], m"), "`ler_ficha`"),
        "one thread for all": (
            MEMORY
            + edit(
                "[freio]",
                "[freio], checkpointer=InMemorySaver()",
                ": tarefa}",
                ': tarefa}, {"configurable": {"thread_id": "1"}}',
            ),
            "que é da primeira",
        ),
        "only the word": (edit(SILENCE, ' or "Erro."'), "nada além de `Erro`"),
    },
    unforeseen={
        "an apology": (edit(SILENCE, ' or "Não sei."'), "começa com `Erro`"),
        "shouted": (edit("return conclusao", "return conclusao.upper()"), "SAI POR 18"),
    },
)

edit = editor("custo_da_equipe")
COUNTER = "    contador = UsageMetadataCallbackHandler()\n"
RUN = 'agente.invoke({"messages": pergunta}, {"callbacks": [contador]})'
custo_da_equipe = Table(
    "custo_da_equipe",
    right={
        "a context manager": "from langchain_core.callbacks import get_usage_metadata_callback\n"
        + edit(
            COUNTER,
            "    with get_usage_metadata_callback() as contador:\n    ",
            ', {"callbacks": [contador]}',
            "",
        ),
        "rounded": edit("total / 1_000_000", "round(total / 1e6, 2)"),
        "bound": edit(
            RUN, 'agente.with_config(callbacks=[contador]).invoke({"messages": [pergunta]})'
        ),
        "streamed": edit(RUN, f'list({RUN[:-1]}, stream_mode="messages"))', ".invoke", ".stream"),
        "by the price list": edit(
            "modelo, uso in contador.usage_metadata.items():",
            "modelo in precos:\n        if not (uso := contador.usage_metadata.get(modelo)):\n"
            "            continue",
        ),
    },
    wrong={
        "the history only": (
            edit(
                RUN,
                f"r = {RUN}",
                "contador.usage_metadata.items()",
                '[("grande", m.usage_metadata) for m in r["messages"] if m.type == "ai"]',
            ),
            "só a parte do gerente",
        ),
        "one price": (edit("precos[modelo]", 'precos["grande"]'), "ao preço do modelo do gerente"),
        "per token": (edit(" / 1_000_000", ""), "por milhão"),
        "per thousand": (edit("1_000_000", "1000"), "por milhão"),
        "the total as the input": (edit('"input_tokens"', '"total_tokens"'), "já inclui a saída"),
        "not listening": (edit("[contador]", "[]"), "se o contador chegou"),
        "swapped": (edit("entrada, saida =", "saida, entrada ="), "trocados"),
        "a shared counter": (edit(COUNTER, "", "def ", f"{COUNTER.lstrip()}def "), "sobrevive"),
        "asked twice": (edit(RUN, f'agente.invoke({{"messages": pergunta}}); {RUN}'), "uma vez"),
        "every price": (
            edit(
                "contador.usage_metadata.items()",
                "[(m, contador.usage_metadata[m]) for m in precos]",
            ),
            "não foi chamado tem preço",
        ),
        "to ten centavos": (edit("total / 1_000_000", "round(total / 1e6, 1)"), "`72.16`"),
    },
    unforeseen={
        "whole reais": (edit(" / 1_000_000", " // 1_000_000"), "recebi `33"),
        "the example's prices": (
            edit("precos[modelo]", '{"grande": (10, 40), "pequeno": (2, 6)}[modelo]'),
            "recebi `27.8`",
        ),
    },
    harmless={
        "0 -> 1": "a millionth of a real",
        "1000000 -> 1000001": "far less than a centavo",
    },
)

edit = editor("encaminhar_mensagem")
CLEAN = '.strip(" \\n.*")'
PICK = "setores.get(escolha, humano)"
encaminhar_mensagem = Table(
    "encaminhar_mensagem",
    right={
        "a regular expression": "import re\n"
        + edit(CLEAN, "", ".get(escolha", r'.get(re.sub(r"^[\s.*]+|[\s.*]+$", "", escolha)'),
        "any whitespace": "import string\n" + edit(CLEAN, '.strip(string.whitespace + ".*")'),
        "a lookup that raises": edit(
            "    except", "        setor = setores[escolha]\n    except", PICK, "setor"
        ),
        "with an instruction": edit(
            "classificar(mensagem)", 'classificar(f"Setor de: {mensagem}")'
        ),
    },
    wrong={
        "spaces only": (edit(CLEAN, ".strip()"), "`'entregas.'`"),
        "one after the other": (edit(CLEAN, '.strip().strip(".").strip("*")'), "Nota fiscal."),
        "spaces, then marks": (edit(CLEAN, '.strip().strip(".*")'), "* Entregas"),
        "inside too": (edit(CLEAN, '.replace(".", "").replace("*", "").strip()'), "'loja.com'"),
        "all punctuation": (edit(CLEAN, '.strip(" \\n.*!?")'), "entregas?"),
        "the sector inside the try": (
            edit(
                "    except",
                "        return setores[escolha](mensagem)\n    except",
                PICK,
                "humano",
            ),
            "fora do `try`",
        ),
        "case kept": (edit(".lower()", ""), "`'Entregas'`"),
        "a name inside": (
            edit(PICK, "next((f for n, f in setores.items() if n in escolha), humano)"),
            "Não é entregas.",
        ),
        "inside a name": (
            edit(PICK, "next((f for n, f in setores.items() if escolha in n), humano)"),
            "era para `humano`",
        ),
        "only timeouts": (edit("Exception", "TimeoutError"), "erro 500"),
        "not called": (edit(f"{PICK}(mensagem)", PICK), "ninguém foi chamado"),
        "as a model": (edit("classificar(m", "classificar.invoke(m"), "funções comuns"),
    },
    unforeseen={
        "the name sent on": (edit(f"{PICK}(mensagem)", f"{PICK}(escolha)"), "recebeu `'entregas'`"),
        "the message lowered": (
            edit(f"{PICK}(mensagem", f"{PICK}(mensagem.lower()"),
            "oi! preciso",
        ),
    },
)

edit = editor("escrever_com_revisao")
APPROVES = 'parecer.split("\\n")[0].lower().strip(" \\n.*") == "aprovado"'
escrever_com_revisao = Table(
    "escrever_com_revisao",
    right={
        "the whole history": edit('encomenda = f"', 'encomenda += f"'),
        "lines": edit('parecer.split("\\n")', '(parecer.splitlines() or [""])'),
        "a list": edit(
            "rascunho, True", "[rascunho, True]", "rascunho, False", "[rascunho, False]"
        ),
        "recursive": """
def escrever_com_revisao(redator, revisor, pedido, max_rodadas, antes=""):
    texto = redator(antes + pedido)
    nota = revisor(texto + pedido)
    ok = nota.strip().partition("\\n")[0].strip("*. ").upper() == "APROVADO"
    if ok or max_rodadas == 1:
        return texto, ok
    return escrever_com_revisao(redator, revisor, pedido, max_rodadas - 1, texto + nota)
""",
    },
    wrong={
        "the word anywhere": (edit(APPROVES, '"aprovado" in parecer.lower()'), "NÃO APROVADO"),
        "the word first": (edit(' == "aprovado"', '.startswith("aprovado")'), "desde que"),
        "the first word": (
            edit('parecer.split("\\n")', '(parecer.replace("* a", "a").split() or [""])'),
            "com ressalvas",
        ),
        "not refused": (edit(APPROVES, '"REPROVADO" not in parecer'), "que só aprova na rodada 3"),
        "the whole verdict": (edit('.split("\\n")[0]', ""), "Ficou bom"),
        "an empty verdict": (edit('split("\\n")', "splitlines()"), "IndexError"),
        "no critique": (edit("{parecer}", ""), "não recebeu o parecer"),
        "no draft": (edit("{para_revisar}", "{pedido}"), "o rascunho anterior"),
        "a blind reviewer": (
            edit("revisor(para_revisar)", "revisor(rascunho)"),
            "não recebeu o pedido",
        ),
        "approved by fatigue": (edit("False", "True"), "que ele não aprovou"),
        "an unreviewed draft": (
            edit("rascunho, False", "redator(encomenda), False"),
            "O redator teve 4",
        ),
        "endless": (edit("for _ in range(max_rodadas)", "while True"), "eu a interrompi"),
        "the text alone": (edit("rascunho, True", "rascunho"), "esperava o par"),
        "cuts a long request": (edit("Pedido: {pedido}", "Pedido: {pedido[:200]}"), "o pedido"),
        "cuts a long critique": (edit("{parecer}", "{parecer[:1000]}"), "o parecer"),
    },
    unforeseen={
        "the verdict returned": (edit("rascunho, True", "parecer, True"), "('APROVADO', True)"),
        "a round short": (edit("range(max_rodadas)", "range(1, max_rodadas)"), "O redator teve 1"),
    },
)

TABLES = [
    agente_como_ferramenta,
    especialista_com_freio,
    custo_da_equipe,
    encaminhar_mensagem,
    escrever_com_revisao,
]
