from typing import Any

from grader.checking import (
    Exercise,
    Mistake,
    call,
    criterion,
    during,
    expect,
    is_function,
    listed,
    show,
    show_arguments,
    wrong_kind,
)
from grader.course.aula11._clinic import CATALOG, Clinic, is_async, reply_to


def _ask(answer: Any, name: str, day: str) -> tuple[str, str]:
    """The text that the learner's client returns, and the opening of a sentence about it."""
    clinic = Clinic()
    context = show_arguments({"nome": name, "argumentos": {"dia": day}})
    blocks, failed = reply_to(name, day)
    if name in CATALOG:
        context += f" (o servidor responde {'com `isError` e ' * failed}os blocos {show(blocks)})"
    else:
        context += " (um nome fora do catálogo)"
    with during(context):
        text = call(clinic.attend, lambda session: answer(session, name, {"dia": day}))
    if not isinstance(text, str):
        raise Mistake(f"{context}, esperava um texto e recebi {show(text)}.", wrong_kind(text, ""))
    if name in CATALOG and len(clinic.ran) > 1:
        raise Mistake(f"{context}, a ferramenta rodou {len(clinic.ran)} vezes, em vez de uma.")
    return text, context


@criterion("Devolve o texto de todos os blocos")
def _joins_blocks(answer: Any) -> None:
    for name, day in [
        ("marcar", "terça"),
        ("ver_agenda", "segunda"),
        ("ver_agenda", "sexta"),
        ("ver_agenda", "quarta"),
    ]:
        text, context = _ask(answer, name, day)
        expect(text, "\n".join(reply_to(name, day)[0]), context)


def _expect_error(answer: Any, name: str, day: str, parts: list[str]) -> None:
    text, context = _ask(answer, name, day)
    if not text.startswith("Erro:"):
        raise Mistake(f"{context}, esperava `Erro:` no começo e recebi {show(text)}.")
    if missing := [part for part in parts if part not in text]:
        raise Mistake(f"{context}, recebi {show(text)}, sem {listed(missing)}.")


@criterion("Avisa quando o resultado é um erro")
def _marks_errors(answer: Any) -> None:
    _expect_error(answer, "marcar", "domingo", reply_to("marcar", "domingo")[0])


@criterion("Diz quais ferramentas existem quando o nome é desconhecido")
def _lists_the_catalog(answer: Any) -> None:
    for name in ("cancelar", "agenda"):
        _expect_error(answer, name, "terça", CATALOG)


EXERCISE = Exercise(
    id="chamar_no_servidor",
    title="Um cliente MCP cuidadoso",
    starter="""
async def chamar_no_servidor(sessao, nome, argumentos):
    resultado = await sessao.call_tool(nome, argumentos)
    return resultado.content[0].text
""",
    checks=[
        is_function("sessao", "nome", "argumentos"),
        is_async,
        _joins_blocks,
        _marks_errors,
        _lists_the_catalog,
    ],
    symptoms={
        r"method'? (object )?can't be (used in 'await'|awaited)": (
            "O método não chegou a ser chamado: faltam os parênteses depois do nome."
        ),
        r"'ListToolsResult'|'tuple' object has no attribute 'name'": (
            "O catálogo não é uma lista: as ferramentas estão no campo `.tools` dele."
        ),
        r"'Tool' object|, Tool found": "De cada ferramenta do catálogo, o nome está em `.name`.",
        r"'CallToolResult'|'tuple' object has no attribute 'text'": (
            "O resultado tem `.isError` e, em `.content`, a lista de blocos."
        ),
        r"'TextContent'|, TextContent found": "O texto de cada bloco está em `.text`.",
    },
    hints=[
        '`"\\n".join(lista_de_textos)` serve para vários blocos, para um e para nenhum.',
        "`catalogo = await sessao.list_tools()` traz `catalogo.tools`, e cada item tem `.name`.",
        "São três saídas: nome fora da lista (antes de chamar), `resultado.isError` e sucesso.",
    ],
    why="Um erro da ferramenta não vira exceção no cliente: quem não olha `isError` o toma por "
    "resultado. E o catálogo vem do servidor, então a função serve para qualquer um.",
)
