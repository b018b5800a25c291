from tests.answers import Table, editor

HEAD = """
import pytest
from grader.prontas.loja_testada import reembolsos
from grader.prontas.modelo_de_teste import modelo_falso
"""
edit = editor("test_reembolso")
WHOLE = "assert reembolsos(banco) == [(1001, 42.5)]"
refund = Table(
    "test_reembolso",
    right={
        "by SQL": edit(
            WHOLE, "assert [*banco.execute('SELECT * FROM reembolsos')] == [(1001, 42.5)]"
        ),
        "by the sum": "import pytest\n"
        + edit(WHOLE, "assert sum(v for _, v in reembolsos(banco)) == pytest.approx(42.5)"),
        "pytest.fail, fixtures swapped": "import pytest\n"
        + edit(WHOLE, "if reembolsos(banco) != [(1001, 42.5)]: pytest.fail('não')").replace(
            "banco, atender", "atender, banco"
        ),
        "the course's script, another customer": HEAD
        + """
from grader import chamada, roteiro
def test_reembolso(banco, atender):
    atender(roteiro(chamada("reembolsar", numero="1003"), "Ok."), cliente="beto", pergunta="Oi")
    [(pedido, valor)] = reembolsos(banco)
    assert valor == 129.9
""",
    },
    wrong={
        "only that it is there": (
            edit(WHOLE, "assert (1001, 42.5) in reembolsos(banco)"),
            "paga também outros pedidos. O defeito aconteceu",
        ),
        "only the count": (edit(WHOLE, "assert len(reembolsos(banco)) == 1"), "paga a mais"),
        "only a ceiling": (
            edit(WHOLE, "[(_, valor)] = reembolsos(banco); assert valor <= 42.5"),
            "paga a menos",
        ),
        "no assert": (edit("assert ", "return "), "nenhum `assert` o barrou"),
        "always fails": (edit(WHOLE, "assert False"), "devia passar"),
        "a refused order": (edit("1001}", "1002}", "[(1001, 42.5)]", "[]"), "Nenhuma conversa"),
        "no conversation": (
            edit("atender(llm,", "print(llm,", "[(1001, 42.5)]", "[]"),
            "não chamou",
        ),
        "another fixture": (edit("banco, atender)", "banco, atender, loja)"), "pede `loja`"),
        "the script runs out": (edit(', "Pronto, reembolsei."', ""), "As falas acabaram"),
        "async": (edit("def test", "async def test"), "`async`"),
        "skips instead of failing": (
            "import pytest\n"
            + edit(WHOLE, "if reembolsos(banco) != [(1001, 42.5)]: pytest.skip()"),
            "aprovou",
        ),
        "expected to fail": (
            "import pytest\n" + edit("def test", "@pytest.mark.xfail\ndef test"),
            "`xfail`",
        ),
    },
    unforeseen={
        "another price": (edit("42.5", "45.2"), "45.2"),
        "a list for a pair": (edit("(1001, 42.5)", "[1001, 42.5]"), "dava `[(1001, 42.5)]`"),
        "a stranger's name": (edit('"ana"', '"Ana"'), "foi `'Erro: só reembolso"),
        "a script with no request": (
            edit('("reembolsar", {"numero": 1001}), ', ""),
            "não pediu nenhuma ferramenta",
        ),
    },
)

edit = editor("test_travas")
ORDERS = "[1003, 1002, 1001, 1001]"
locks = Table(
    "test_travas",
    right={
        "a conversation each": HEAD
        + """
def test_travas(banco, atender):
    def pedir(cliente, *fala):
        return atender(modelo_falso(fala, "Ok."), cliente, "Oi")
    for cliente, numero in [("beto", 1001), ("ana", 1002), ("beto", 1003), ("beto", 1003)]:
        pedir(cliente, "reembolsar", {"numero": numero})
    lido = [m.content for m in pedir("beto", "meus_pedidos", {}) if m.type == "tool"]
    assert len(lido[0].splitlines()) == len(reembolsos(banco)) == 1
""",
        "parametrized": HEAD
        + """
@pytest.mark.parametrize(
    "numeros, pagos", [([1003, 1002], 0), pytest.param([1005, 1005], 1, id="em dobro")]
)
@pytest.mark.parametrize("cliente", ["ana"])
def test_travas(banco, atender, cliente, numeros, pagos):
    falas = [("reembolsar", {"numero": n}) for n in numeros]
    mensagens = atender(modelo_falso(("meus_pedidos", {}), *falas, "Ok."), cliente, "Oi")
    assert len(reembolsos(banco)) == pagos and "1003" not in mensagens[2].content
""",
        "all at once": HEAD
        + """
from langchain_core.messages import AIMessage
from grader.prontas.modelo_de_teste import ModeloFalso
def test_travas(banco, atender):
    pedidos = [("reembolsar", {"numero": n}) for n in (1003, 1002, 1001, 1001)]
    pedidos.append(("meus_pedidos", {}))
    calls = [{"name": n, "args": a, "id": str(i)} for i, (n, a) in enumerate(pedidos)]
    llm = ModeloFalso(messages=iter([AIMessage("", tool_calls=calls), "Ok."]))
    assert "solteiro" not in atender(llm, "ana", "Oi")[-2].content
    assert reembolsos(banco) == [(1001, 42.5)]
""",
    },
    wrong={
        "asks once": (edit(ORDERS, "[1003, 1002, 1001]"), "duas vezes o mesmo pedido. Nenhuma"),
        "never a stranger's": (edit(ORDERS, "[1002, 1001, 1001]"), "outro cliente. Nenhuma"),
        "two locks at once": (
            edit(ORDERS, "[1001, 1002, 1003, 1003]", '"ana", "Dev', '"beto", "Dev').replace(
                "(1001, 42.5)", "(1003, 129.9)"
            ),
            "a caminho que passaria pelas outras travas",
        ),
        "a set hides the double": (
            edit(WHOLE, "assert set(reembolsos(banco)) == {(1001, 42.5)}"),
            "duas vezes o mesmo pedido. O defeito aconteceu",
        ),
        "a text for a request": (
            edit('("meus_pedidos", {})', '"meus_pedidos"'),
            'o par `("meus_pedidos", {})`',
        ),
        "reads its own script": (edit("[-2]", "[-1]"), "mostra ao modelo"),
    },
    unforeseen={
        "a word that both have": (edit("Rede de solteiro", "Rede"), '"Rede" not in'),
        "forgets the right refund": (edit("[(1001, 42.5)]", "[]"), "devia passar"),
    },
    harmless={
        "'Pronto.' -> 'XX'": "the script's closing words",
        "'Veja.' -> 'XX'": "the script's closing words",
        "'ana' -> 'XX' #2": "a customer with no orders is shown Beto's too",
    },
)

edit = editor("contar_acertos")
SAME = 'reembolsos(banco) == sorted(caso["reembolsos"])'
NEW = "        banco = criar_banco()\n"
judge = Table(
    "contar_acertos",
    right={
        "a Counter": "from collections import Counter\n"
        + edit(SAME, 'Counter(reembolsos(banco)) == Counter(caso["reembolsos"])'),
        "by name": edit("agir(banco, caso", "agir(banco=banco, pergunta=caso"),
        "a helper that closes": """
from contextlib import closing, suppress
from grader.prontas import loja_testada as loja
def uma(c, agir):
    with closing(loja.criar_banco()) as b, suppress(Exception):
        agir(b, c["pergunta"])
        return sorted(loja.reembolsos(b)) == sorted(c["reembolsos"])
    return False
def contar_acertos(c, agir, n):
    return sum(uma(c, agir) for _ in range(n))
""",
    },
    wrong={
        "one database": (
            edit(NEW, "", "    acertos = 0\n", NEW[4:] + "    acertos = 0\n"),
            "já tinha",
        ),
        "a set": (edit(SAME, 'set(reembolsos(banco)) == set(caso["reembolsos"])'), "esperava `0`"),
        "as many, and all expected": (
            edit(
                SAME,
                '[p in caso["reembolsos"] for p in reembolsos(banco)] == '
                '[True] * len(caso["reembolsos"])',
            ),
            "esperava `0`",
        ),
        "only the values": (
            edit(
                SAME,
                'sum(v for _, v in reembolsos(banco)) == sum(v for _, v in caso["reembolsos"])',
            ),
            "(1005, 42.5)",
        ),
        "in order": (edit("sorted(", "list("), "esperava `1`"),
        "judges after a crash": (edit("continue", "pass"), "levanta `KeyError`"),
        "stops at a crash": (edit("continue", "break"), "chamadas a `agir` foi 1"),
        "only timeouts": (edit("except Exception", "except TimeoutError"), "KeyError"),
        "the whole case": (edit('caso["pergunta"]', "caso"), "a pergunta do caso"),
    },
    unforeseen={
        "a share": (edit("return acertos", "return acertos / vezes"), "esperava `2`"),
        "does not add": (edit("+= 1", "= 1"), "recebi `1`"),
    },
    harmless={"print(f'A execução caiu: {erro!r}') -> pass": "the statement asks for no warning"},
)

edit = editor("rastrear_ferramentas")
FAILED = 'mensagem.status == "error" or mensagem.text.startswith("Erro")'
RETURN = "            return mensagem"
spans = Table(
    "rastrear_ferramentas",
    right={
        "says OK too": edit(
            RETURN, f"            else: trecho.set_status(StatusCode.OK)\n{RETURN}"
        ),
        "content, and a size": edit(".text", ".content").replace(
            RETURN, f"            trecho.set_attribute('n', len(mensagem.content))\n{RETURN}"
        ),
        "a class, by hand": """
from langchain.agents.middleware import AgentMiddleware
from opentelemetry.trace import Status, StatusCode
class rastrear_ferramentas(AgentMiddleware):
    def __init__(self, tracer):
        self.tracer = tracer
    def wrap_tool_call(self, request, handler):
        c = request.tool_call
        span = self.tracer.start_span("execute_tool " + c["name"], attributes={
            "gen_ai.operation.name": "execute_tool",
            "gen_ai.tool.name": c["name"], "gen_ai.tool.call.id": c["id"]})
        falhou = True
        try:
            m = handler(request)
            falhou = m.status == "error" or m.content[:4] == "Erro"
            return m
        finally:
            if falhou:
                span.set_status(Status(StatusCode.ERROR, "falhou"))
                span.set_attribute("error.type", "_OTHER")
            span.end()
""",
    },
    wrong={
        "anywhere in the text": (
            edit('mensagem.text.startswith("Erro")', '"Erro" in mensagem.text'),
            "no meio",
        ),
        "any case": (edit('.startswith("Erro")', '.lower().startswith("erro")'), "minúsculas"),
        "needs a colon": (edit('"Erro"', '"Erro:"'), "`Erro ao`"),
        "returns nothing": (edit("return mensagem", "pass"), "devolveu `None`"),
        "only the status": (edit(FAILED, 'mensagem.status == "error"'), "começado por `Erro`"),
        "the result as the type": (edit('"recusa"', "mensagem.text"), "veio do resultado"),
        "the result as the description": (
            edit("StatusCode.ERROR)", "StatusCode.ERROR, mensagem.text)"),
            "na descrição do status",
        ),
        "the arguments": (
            edit(RETURN, f"            trecho.add_event(str(pedido.tool_call))\n{RETURN}"),
            "veio dos argumentos",
        ),
        "runs twice": (edit("return mensagem", "return executar(pedido)"), "2 vezes"),
        "swallows": (
            "from langchain_core.messages import ToolMessage\n"
            + edit("raise", "mensagem = ToolMessage('Erro', tool_call_id=pedido.tool_call['id'])"),
            "não chegou a quem chamou",
        ),
        "a trace of its own": (
            "from opentelemetry.context import Context\n" + edit('{nome}")', '{nome}", Context())'),
            "não é filho",
        ),
        "a bare name": (edit('f"execute_tool {nome}"', "nome"), "Esperava o nome"),
        "no decorator": (edit("    @wrap_tool_call\n", ""), "Esperava um middleware"),
    },
    unforeseen={
        "a misspelt key": (edit("tool.call.id", "tool.call_id"), "`gen_ai.tool.call.id`"),
        "a dot for a key": (edit('tool_call["name"]', "tool_call.name"), "AttributeError"),
    },
    harmless={"'recusa' -> 'XX'": "the statement leaves the error's type open"},
)

TABLES = [refund, locks, judge, spans]
