import textwrap

from tests.answers import Table, editor

edit = editor("Pizza")
SIZES = 'Literal["broto", "média", "grande"]'
AMOUNT = "int = Field(default=1, ge=1, le=10)"
VALIDATOR = """
    @field_validator("quantidade")
    @classmethod
    def conferir(cls, valor):
        if valor not in range(1, 11):
            raise ValueError("de 1 a 10")
        return valor
"""
pizza = Table(
    "Pizza",
    right={
        "Enum": 'from enum import *\nT = Enum("T", dict(B="broto", M="média", G="grande"))\n'
        + edit(SIZES, "T"),
        "Annotated": "from typing import Annotated\n"
        + edit(AMOUNT, "Annotated[int, Field(gt=0, lt=11)] = 1"),
        "a validator": "from pydantic import field_validator\n"
        + edit(AMOUNT, "int = 1")
        + VALIDATOR,
        "amounts listed": edit(AMOUNT, "Literal[1, 2, 3, 4, 5, 6, 7, 8, 9, 10] = 1"),
        "a pattern": edit(SIZES, 'str = Field(pattern="^(broto|média|grande)$")'),
        "an optional field more": edit() + "\n    borda: str | None = None",
        "a decomposed accent": edit("média", "me\\u0301dia"),
    },
    wrong={
        "any size": (edit(SIZES, "str"), "aceitou `tamanho` igual a `'gigante'`"),
        "no accent": (edit("média", "media"), "com o acento"),
        "a fourth size": (edit('"grande"', '"grande", "família"'), "igual a `'família'`"),
        "a loose pattern": (
            edit(SIZES, 'str = Field(pattern="broto|média|grande")'),
            "igual a `'extra grande'`",
        ),
        "size may be None": (edit(SIZES, SIZES + " | None"), "faz de `None` um valor"),
        "amount may be None": (edit(": int", ": int | None"), "faz de `None` um valor"),
        "ten refused": (edit("le=", "lt="), "é `le`"),
        "one refused": (edit("ge=", "gt="), "é `ge`"),
        "no upper limit": (edit(", le=10", ""), "igual a `11`"),
        "float": (edit(": int", ": float"), "igual a `2.5`"),
        "no default": (edit("default=1, ", ""), "se chama `default`"),
        "a default size": (edit(SIZES, SIZES + ' = "média"'), "sem `tamanho`"),
        "renamed": (edit("quantidade", "qtd"), "não tem o campo `quantidade`"),
        "a required field more": (edit() + "\n    borda: str", "recusou `borda`"),
        "plain class": (edit("(BaseModel)", ""), "herda de `BaseModel`"),
        "min and max": (
            "import warnings\nwith warnings.catch_warnings(action='ignore'):\n"
            + textwrap.indent(edit("ge=", "min=", "le=", "max="), "    "),
            "ignora `min` e `max`",
        ),
    },
    unforeseen={
        "capitals": (edit('"broto"', '"Broto"'), "recusou `tamanho`"),
        "one text for the three": (
            edit(SIZES, 'Literal["broto, média, grande"]'),
            "recusou `tamanho`",
        ),
        "from zero": (edit("ge=1", "ge=0"), "igual a `0`"),
        "another default": (edit("default=1", "default=2"), "esperava `quantidade = 1`"),
    },
)

edit = editor("atender_cliente")
THREAD = '"thread_id": cliente'
atender_cliente = Table(
    "atender_cliente",
    right={
        "a prefix": edit(THREAD, '"thread_id": f"loja-{cliente}"'),
        "flat config": edit('{"configurable": {"thread_id": cliente}}', '{"thread_id": cliente}'),
        "named speaker": edit(": texto}", ': [("user", f"{cliente}: {texto}")]}'),
        "async": edit("def ", "async def ", "agente.invoke", "await agente.ainvoke"),
        "keyword and text": edit(", conversa)", ", config=conversa)", ".content", ".text"),
    },
    wrong={
        "one thread for all": (
            edit(THREAD, '"thread_id": "1"'),
            "apareceu na conversa de Ana Silva",
        ),
        "first name": (edit(THREAD, THREAD + ".split()[0]"), "só dele"),
        "a new thread each time": (edit(THREAD, THREAD + " + texto"), "`thread_id` novo"),
        "no config": (edit(", conversa)", ")"), "segundo argumento"),
        "length of the name": (edit(THREAD, '"thread_id": len(cliente)'), "só dele"),
        "fourth message": (edit("[-1]", "[3]"), "IndexError"),
        "first reply": (edit("[-1]", "[1]"), "mensagem anterior"),
        "history sent again": (
            edit(
                ": texto}",
                ': [m.content for m in agente.get_state(conversa).values.get("messages", [])]'
                " + [texto]}",
            ),
            "2 vezes",
        ),
        "swapped": (edit(": texto}", ": cliente}"), "o modelo leu `'Ana Souza'`"),
        "whole state": (edit('["messages"][-1].content', ""), "resultado inteiro"),
        "surname": (edit(THREAD, THREAD + ".split()[-1]"), "na conversa de Rui Souza"),
        "the object's id": (edit(THREAD, '"thread_id": id(cliente)'), "`thread_id` novo"),
    },
    unforeseen={
        "asks twice": (
            edit("return resultado", 'return agente.invoke({"messages": texto}, conversa)'),
            "rodou 2 vezes",
        ),
        "the text in quotes": (edit(": texto}", ': "texto"}'), "o modelo leu `'texto'`"),
        "no index": (edit("[-1]", ""), "'list' object has no attribute 'content'"),
        "the last letter": (edit("[-1].content", "[-1].content[-1]"), "recebi `'.'`"),
    },
)

edit = editor("transmitir")
HAND_OVER = "ao_receber(pedaco.content)"
transmitir = Table(
    "transmitir",
    right={
        "skips empty pieces": edit(HAND_OVER, f"pedaco.content and {HAND_OVER}"),
        "text": edit(".content", ".text"),
        "async": edit("def ", "async def ", "for ", "async for ", ".stream", ".astream"),
        "stripped at the end": edit("return texto", "return texto.strip()"),
        "through an agent": "from langchain.agents import create_agent\n"
        + edit(
            "pedaco in llm.stream(pergunta)",
            'pedaco, _ in create_agent(llm).stream({"messages": pergunta}, stream_mode="messages")',
        ),
        "a parser": "from langchain_core.output_parsers import StrOutputParser\n"
        + edit("llm.stream", "(llm | StrOutputParser()).stream", ".content", ""),
    },
    wrong={
        "invoke, then cut": (
            edit("llm.stream(pergunta)", "[llm.invoke(pergunta)]"),
            "pedida inteira",
        ),
        "listed first": (
            edit("llm.stream(pergunta)", "list(llm.stream(pergunta))"),
            "espera o `stream` acabar",
        ),
        "once, at the end": (
            edit(HAND_OVER, "pass", "return texto", "ao_receber(texto)\n    return texto"),
            "`ao_receber` recebeu 1",
        ),
        "prints": (edit(HAND_OVER, "print(pedaco.content)"), "nunca foi chamada"),
        "whole chunks": (edit(HAND_OVER, "ao_receber(pedaco)"), "`.content`"),
        "cumulative": (edit(HAND_OVER, "ao_receber(texto + pedaco.content)"), "texto acumulado"),
        "drops blank pieces": (
            edit(HAND_OVER, f"pedaco.content.strip() and {HAND_OVER}"),
            "esperava `' '`",
        ),
        "stops at an empty piece": (
            edit(HAND_OVER, f"if not pedaco.content: break\n        {HAND_OVER}"),
            "primeiro pedaço vazio",
        ),
        "returns inside the loop": (edit("return", "    return"), "`texto = 'Hoje'`"),
        "joins the chunks": (edit("+= pedaco.content", '+= "".join([pedaco])'), "`.content`"),
        "last piece only": (edit("+=", "="), "`texto = ''`"),
        "spaces added": (
            edit("+= pedaco.content", '+= pedaco.content + " "'),
            "recebi `'Hoje  a de",
        ),
        "asks again": (edit("return texto", "return llm.invoke(pergunta).content"), "mais de uma"),
        "yield": (edit(HAND_OVER, "yield pedaco.content"), "um gerador"),
        "stripped": (edit(HAND_OVER, "ao_receber(pedaco.content.strip())"), "grudadas"),
        "one piece behind": (
            edit(
                'texto = ""',
                'texto = antes = ""',
                HAND_OVER,
                "ao_receber(antes); antes = pedaco.content",
            ),
            "atrasados",
        ),
    },
    unforeseen={
        "letter by letter": (
            edit(HAND_OVER, "list(map(ao_receber, pedaco.content))"),
            "veio `'H'`",
        ),
        "print's options": (
            edit(HAND_OVER, 'ao_receber(pedaco.content, end="")'),
            "unexpected keyword argument",
        ),
        "added outside the loop": (edit("        texto +=", "    texto +="), "recebi `''`"),
        "the question handed over": (edit(HAND_OVER, "ao_receber(pergunta)"), "Na posição 1"),
    },
)

edit = editor("custo_da_conversa")
GUARD = 'mensagem.type == "ai" and mensagem.usage_metadata'
custo_da_conversa = Table(
    "custo_da_conversa",
    right={
        "getattr": edit(GUARD, 'getattr(mensagem, "usage_metadata", None)'),
        "cents": edit("total / 1_000_000", "round(total / 1e6, 2)"),
        "two sums": """
def custo_da_conversa(mensagens, preco_entrada, preco_saida):
    usos = [m.usage_metadata or {} for m in mensagens if hasattr(m, "usage_metadata")]
    entrada, saida = (sum(u.get(k, 0) for u in usos) for k in ("input_tokens", "output_tokens"))
    return (entrada * preco_entrada + saida * preco_saida) * 1e-6
""",
    },
    wrong={
        "per token": (edit(" / 1_000_000", ""), "não por token"),
        "per thousand": (edit("1_000_000", "1_000"), "não por mil"),
        "swapped": (edit("preco_entrada, preco_saida", "preco_saida, preco_entrada"), "trocados"),
        "last call": (edit("in mensagens", "in mensagens[-1:]"), "só da última"),
        "first call": (edit("in mensagens", "in mensagens[:2]"), "só da primeira"),
        "rounds each call": (
            edit("* preco_saida", "* preco_saida\n            total = round(total, -4)"),
            "Arredonde só no fim",
        ),
        "skips tool requests": (edit(GUARD, GUARD + " and mensagem.content"), "Ficaram de fora"),
        "only replies with no tool calls": (
            edit(GUARD, GUARD + " and not mensagem.tool_calls"),
            "Ficaram de fora",
        ),
        "only tool requests": (
            edit(GUARD, GUARD + " and mensagem.tool_calls"),
            "o modelo responde (200000 tokens de entrada e 30000 de saída), esperava",
        ),
        "total tokens": (edit('"input_tokens"', '"total_tokens"'), "recebi `1.52`"),
        "every message": (edit(GUARD, "mensagem.usage_metadata"), "Só as mensagens do tipo"),
        "no count": (edit(GUARD, 'mensagem.type == "ai"'), "(sem contagem), depois responde"),
        "memorised": (edit("total / 1_000_000", "1.4"), "decorar os exemplos"),
        "text": (edit("total / 1_000_000", 'f"R$ {total / 1e6:.2f}"'), "veio como texto"),
        "every other message": (edit("in mensagens", "in mensagens[1::2]"), "esperava `7.745`"),
    },
    unforeseen={
        "one price for both": (edit("* preco_saida", "* preco_entrada"), "recebi `0.92`"),
        "the class's name for the type": (edit('"ai"', '"AIMessage"'), "`total = 0`"),
        "the server's keys": (edit("input_tokens", "prompt_tokens"), "`KeyError: 'prompt_tokens'`"),
        "stops at a missing count": (
            edit(
                "    return", '        elif mensagem.type == "ai":\n            break\n    return'
            ),
            "recebi `1.45`",
        ),
    },
    harmless={
        "0 -> 1": "adds a millionth of a real, and the statement allows a cent",
        "1000000 -> 1000001": "moves the cost by a millionth, and the statement allows a cent",
    },
)

TABLES = [pizza, atender_cliente, transmitir, custo_da_conversa]
