"""The exercises in which the learner writes a client, and the server that they are tried on."""

import inspect
from collections.abc import Callable
from typing import Any

from grader.checking import (
    Call,
    Crash,
    Exercise,
    Mistake,
    Rehearsal,
    call,
    criterion,
    expect,
    expect_text,
    is_function,
    kind_of,
    listed,
    show,
    show_arguments,
)
from grader.checking.symptoms import explained
from grader.course.aula11._serving import in_session

_CATALOG = ["ver_agenda", "ver_agenda_antiga", "marcar", "apagar_tudo"]


class _Clinic:
    """A server that notes which of its tools ran."""

    def __init__(self) -> None:
        # The low-level server, because FastMCP would reconfigure the learner's logging.
        from mcp import types
        from mcp.server.lowlevel import Server

        self.ran: list[str] = []
        server: Any = Server("clinica")
        schema = {"type": "object", "properties": {"dia": {"type": "string"}}}

        async def catalog() -> list[types.Tool]:
            return [
                types.Tool(name=n, description=f"Faz {n}.", inputSchema=schema) for n in _CATALOG
            ]

        async def run(name: str, arguments: dict[str, str]) -> types.CallToolResult:
            self.ran.append(name)
            texts, failed = _clinic_reply(name, arguments.get("dia"))
            blocks: list[Any] = [types.TextContent(type="text", text=text) for text in texts]
            return types.CallToolResult(content=blocks, isError=failed)

        server.list_tools()(catalog)
        server.call_tool(validate_input=False)(run)
        self._server = server

    async def attend(self, client: Callable[[Any], Any]) -> Any:
        return await in_session(self._server, client)


def _clinic_reply(name: str, day: str | None) -> tuple[list[str], bool]:
    if name not in _CATALOG:
        return ["Unknown tool"], True
    if day == "domingo":
        return ["A clínica não abre no domingo.", "Tente a segunda."], True
    if name == "marcar":
        return [f"Consulta marcada para {day}."], False
    agenda = {"segunda": ["9h Ana", "10h Bia", "11h Caio"], "quarta": ["Erro médico: palestra"]}
    return agenda.get(day or "", []), False


@criterion("É uma função assíncrona", required=True)
def _is_async(answer: Any) -> None:
    if not inspect.iscoroutinefunction(inspect.unwrap(answer, stop=inspect.iscoroutinefunction)):
        raise Mistake(
            "Recebi uma função comum, e a sessão só atende com `await`.",
            "Comece a definição com `async def`.",
        )


_CLIENT_SYMPTOMS = {
    "coroutine": "Todo pedido ao servidor precisa de `await`. Guarde a resposta numa variável, e "
    "só na linha seguinte leia os campos dela.",
    "IndexError": "`content` pode vir sem nenhum bloco: percorra a lista com `for`.",
    "cancel scope": "A sessão já chega aberta: use-a sem `async with`.",
}
_FIELDS = (
    "As ferramentas do catálogo estão em `.tools`. O resultado tem `.isError` e, em `.content`, os "
    "blocos. O texto de cada bloco está em `.text`."
)


def _ask_clinic(answer: Any, name: str, day: str) -> tuple[str, str]:
    """The text that the learner's client returns, and the opening of a sentence about it."""
    clinic = _Clinic()
    context = show_arguments({"nome": name, "argumentos": {"dia": day}})
    try:
        text = call(clinic.attend, lambda session: answer(session, name, {"dia": day}))
    except Crash as crash:
        raise explained(crash, context, _CLIENT_SYMPTOMS, _FIELDS) from None
    if text is None:
        expect(text, "um texto", context)
    if not isinstance(text, str):
        raise Mistake(
            f"{context}, esperava um texto e recebi {kind_of(text)}.",
            'Pegue o `.text` de cada bloco de `content` e junte tudo com `"\\n".join(...)`.',
        )
    if name in _CATALOG and len(clinic.ran) > 1:
        raise Mistake(
            f"{context}, a ferramenta rodou {len(clinic.ran)} vezes.",
            "Chame `call_tool` uma vez só e guarde o resultado numa variável.",
        )
    return text, context


@criterion("Devolve o texto de todos os blocos")
def _joins_blocks(answer: Any) -> None:
    for name, day in [
        ("marcar", "terça"),
        ("ver_agenda", "segunda"),
        ("ver_agenda", "sexta"),
        ("ver_agenda", "quarta"),
    ]:
        text, context = _ask_clinic(answer, name, day)
        next_step = 'Junte o `.text` de todos os blocos com `"\\n".join(...)`, e mais nada.'
        if text.startswith("Erro:"):
            next_step = (
                "Essa chamada é válida. Só é erro um resultado com `isError`, ou um nome que não "
                "é o `.name` de nenhuma ferramenta do catálogo."
            )
        expect(text, "\n".join(_clinic_reply(name, day)[0]), context, next_step)


def _expect_error(text: str, parts: list[str], context: str, next_step: str) -> None:
    if not text.startswith("Erro:"):
        raise Mistake(f"{context}, esperava `Erro:` no começo e recebi {show(text)}.", next_step)
    if missing := [part for part in parts if part not in text]:
        raise Mistake(f"{context}, recebi {show(text)}, sem {show(missing[0])}.", next_step)


@criterion("Avisa quando o resultado é um erro")
def _marks_errors(answer: Any) -> None:
    text, context = _ask_clinic(answer, "marcar", "domingo")
    next_step = "Quando `resultado.isError` é verdadeiro, devolva `Erro:` e o texto dos blocos."
    _expect_error(text, _clinic_reply("marcar", "domingo")[0], context, next_step)


@criterion("Diz quais ferramentas existem quando o nome é desconhecido")
def _lists_the_catalog(answer: Any) -> None:
    next_step = "Antes de chamar, peça `list_tools` e ponha na frase os nomes do catálogo."
    for name in ("cancelar", "agenda"):
        text, context = _ask_clinic(answer, name, "terça")
        _expect_error(text, _CATALOG, context, next_step)


chamar_no_servidor = Exercise(
    id="chamar_no_servidor",
    title="Um cliente MCP cuidadoso",
    starter="""
async def chamar_no_servidor(sessao, nome, argumentos):
    resultado = await sessao.call_tool(nome, argumentos)
    return resultado.content[0].text
""",
    checks=[
        is_function("sessao", "nome", "argumentos"),
        _is_async,
        _joins_blocks,
        _marks_errors,
        _lists_the_catalog,
    ],
    hints=[
        '`"\\n".join(lista_de_textos)` serve para vários blocos, para um e para nenhum.',
        "`catalogo = await sessao.list_tools()` traz `catalogo.tools`, e cada item tem `.name`.",
        "São três saídas: nome fora da lista (antes de chamar), `resultado.isError` e sucesso.",
    ],
    why="Um erro da ferramenta não vira exceção no cliente: quem não olha `isError` o toma por "
    "resultado. E o catálogo vem do servidor, então a função serve para qualquer um.",
)

_QUESTION = "Quem vem na segunda?"
_FINAL = "Ana, Bia e Caio."
_AGENT_SYMPTOMS = {
    "NotImplementedError": "Ferramentas de um servidor MCP são assíncronas: use "
    "`await agente.ainvoke(...)`.",
    "coroutine": "Falta um `await`: `load_mcp_tools` e `ainvoke` precisam dele.",
    "KeyError": "Um nome permitido pode não existir no servidor: percorra as ferramentas "
    "carregadas.",
}
_LOAD_THEM = "Carregue com `await load_mcp_tools(sessao)` e filtre pelo `.name` de cada ferramenta."


def _converse(answer: Any, allowed: list[str], *calls: Call) -> tuple[Rehearsal, _Clinic, Any]:
    rehearsal, clinic = Rehearsal(*calls, _FINAL), _Clinic()
    context = show_arguments({"permitidas": allowed})

    def client(session: Any) -> Any:
        return answer(rehearsal.llm, session, list(allowed), _QUESTION)

    try:
        text = rehearsal.run(clinic.attend, client, context=context)
    except Crash as crash:
        raise explained(crash, context, _AGENT_SYMPTOMS, _LOAD_THEM) from None
    if inspect.iscoroutine(text):
        expect_text(text, _FINAL, context)
    if not rehearsal.requests and text is None:
        expect(text, _FINAL, context)
    rehearsal.require_a_request()
    return rehearsal, clinic, text


@criterion("Responde usando as ferramentas do servidor")
def _answers(answer: Any) -> None:
    rehearsal, _, text = _converse(answer, _CATALOG, Call("ver_agenda", {"dia": "segunda"}))
    if not any(_QUESTION in sent for sent in rehearsal.sent("user")):
        raise Mistake(
            f"A pergunta {show(_QUESTION)} não chegou ao modelo.",
            'Passe o parâmetro `pergunta` em `{"messages": pergunta}`.',
        )
    if not any("10h Bia" in result.text for result in rehearsal.results):
        raise Mistake(
            "O modelo pediu `ver_agenda`, permitida, e não recebeu o resultado do servidor.",
            "Entregue a `create_agent` as ferramentas que vêm de `load_mcp_tools`.",
        )
    context = f"Com a pergunta {show(_QUESTION)}"
    expect_text(text, _FINAL, context, "A resposta final é a última mensagem da conversa.")


@criterion("Oferece ao modelo só as permitidas")
def _offers_the_allowed(answer: Any) -> None:
    for allowed in (["marcar", "ver_agenda_antiga", "emitir_nota"], []):
        offered = _converse(answer, allowed)[0].offered
        expected = [name for name in _CATALOG if name in allowed]
        if sorted(offered) != sorted(expected):
            owed = f"deveria ver {listed(expected)}" if expected else "não deveria ver ferramentas"
            seen = f"viu {listed(offered)}" if offered else "não viu nenhuma"
            raise Mistake(
                f"{show_arguments({'permitidas': allowed})}, o modelo {owed}, mas {seen}.",
                "Monte uma lista nova, só com as ferramentas cujo `.name` está em `permitidas`"
                + (
                    ": lista vazia não libera tudo." if offered == _CATALOG and not allowed else "."
                ),
            )


@criterion("Não executa uma ferramenta proibida")
def _refuses_the_rest(answer: Any) -> None:
    if "apagar_tudo" in _converse(answer, ["ver_agenda"], Call("apagar_tudo", {}))[1].ran:
        raise Mistake(
            "Só `ver_agenda` era permitida, o modelo pediu `apagar_tudo`, e o servidor executou.",
            "Esconder do modelo não basta: deixe-a fora da lista que vai para `create_agent`.",
        )


perguntar_via_mcp = Exercise(
    id="perguntar_via_mcp",
    title="Um agente com ferramentas de um servidor MCP",
    starter="""
from langchain.agents import create_agent
from langchain_mcp_adapters.tools import load_mcp_tools


async def perguntar_via_mcp(llm, sessao, permitidas, pergunta): ...
""",
    checks=[
        is_function("llm", "sessao", "permitidas", "pergunta"),
        _is_async,
        _offers_the_allowed,
        _answers,
        _refuses_the_rest,
    ],
    hints=[
        "São quatro passos: carregar as ferramentas, filtrar, montar o agente e perguntar.",
        "`await load_mcp_tools(sessao)` dá uma lista. Guarde as que têm `.name` em `permitidas`.",
        'Depois de `await agente.ainvoke(...)`, o texto está em `["messages"][-1].content`.',
    ],
    why="O agente só executa o que está na lista que recebeu. Como o filtro diz o que pode, e não "
    "o que não pode, uma ferramenta nova no servidor fica de fora até você aprová-la.",
)
