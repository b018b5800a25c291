from typing import Any

from grader.checking import (
    Exercise,
    Mistake,
    call,
    criterion,
    during,
    expect,
    is_function,
    show,
    show_arguments,
    wrong_kind,
)
from grader.course.aula11._clinic import (
    CATALOG,
    Clinic,
    about_reply,
    expect_error,
    is_async,
    reply_to,
)
from grader.course.aula11._session import CLIENT_SYMPTOMS


def _ask(answer: Any, name: str, day: str) -> tuple[str, str]:
    """The text that the learner's client returns, and the opening of a sentence about it."""
    clinic = Clinic()
    context = show_arguments({"nome": name, "argumentos": {"dia": day}})
    context += f" {about_reply(name, day)}" if name in CATALOG else " (um nome fora do catálogo)"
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
        ("ver_agenda", "quinta"),
    ]:
        text, context = _ask(answer, name, day)
        expect(text, "\n".join(reply_to(name, day)[0]), context)


def _expect_error(answer: Any, name: str, day: str, parts: list[str]) -> None:
    text, context = _ask(answer, name, day)
    expect_error(text, parts, context)


@criterion("Avisa quando o resultado é um erro")
def _marks_errors(answer: Any) -> None:
    _expect_error(answer, "marcar", "domingo", reply_to("marcar", "domingo")[0])


@criterion("Diz quais ferramentas existem quando o nome é desconhecido")
def _lists_the_catalog(answer: Any) -> None:
    for name in ("cancelar", "agenda"):
        _expect_error(answer, name, "terça", [*CATALOG])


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
    symptoms=CLIENT_SYMPTOMS,
    hints=[
        '`"\\n".join(lista_de_textos)` serve para vários blocos, para um e para nenhum.',
        "`catalogo = await sessao.list_tools()` traz `catalogo.tools`, e cada item tem `.name`.",
        "São três saídas: nome fora da lista (antes de chamar), `resultado.is_error` e sucesso.",
    ],
    why="Um erro da ferramenta não vira exceção no cliente: quem não olha `is_error` o toma por "
    "resultado. E o catálogo vem do servidor, então a função serve para qualquer um.",
)
