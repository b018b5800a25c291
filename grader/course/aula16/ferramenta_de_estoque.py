import json
import re
from typing import Any

from grader.checking import (
    Exercise,
    Mistake,
    call,
    definition_of,
    during,
    invoke_tool,
    is_error_text,
    is_function,
    is_langchain_tool,
    kind_of,
    listed,
    show,
)
from grader.course.aula16._feira import (
    SYMPTOMS,
    FeiraRun,
    at_the_feira,
    expect_error_text,
    expect_no_token,
    expect_status,
)
from grader.prontas.feira_dados import TOKEN, ficha_de_produto

_LONGEST = 100
# No accents, which `json.dumps` would escape.
_PRODUCTS = [(52, "Bolsa de couro", 37), (9, "Panela de barro", 140), (6, "Cesto de palha", 0)]


def _tool(run: FeiraRun, token: str = TOKEN) -> Any:
    from grader.prontas.sites import without_root_certificates

    with during("Ao criar a ferramenta"), without_root_certificates():
        tool = call(run.answer, run.feira.url, token)
    if not is_langchain_tool(tool):
        raise Mistake(f"Esperava que sua função devolvesse uma ferramenta, e veio {kind_of(tool)}.")
    return tool


def _ask(tool: Any, code: int, context: str) -> str:
    from grader.prontas.sites import without_root_certificates

    with during(context), without_root_certificates():
        return str(invoke_tool(tool, {"codigo": code}))


@at_the_feira("Informa o nome e o estoque, sem o token no resultado nem no esquema")
def _informs(run: FeiraRun) -> None:
    tool = _tool(run)
    for code, name, stock in _PRODUCTS:
        # The link comes first, so that cutting the record short does not happen to drop it.
        run.feira.rotas[f"/produtos/{code}"] = {"foto": ""} | ficha_de_produto(code, name, stock)
        context = f"Com `codigo={code}`"
        text = _ask(tool, code, context)
        if any(each.desfecho == 401 for each in run.feira.atendimentos):
            raise Mistake(
                f"{context} e um token válido, a Feira respondeu 401.",
                "Ela só aceita o cabeçalho `Authorization` com a palavra `Bearer`, um espaço e o "
                "token que a função recebeu.",
            )
        expect_no_token(text, f"{context}, o resultado")
        # A stock of zero may be told in words.
        told = re.search(rf"\b{stock}\b", text) if stock else not is_error_text(text)
        if name.lower() not in text.lower() or not told:
            raise Mistake(
                f"{context}, esperava o nome, `{name}`, e o estoque, {stock}. Recebi {show(text)}."
            )
        if len(text) > _LONGEST:
            raise Mistake(f"{context}, o resultado tem {len(text)} caracteres: {show(text)}.")
    definition = definition_of(tool)
    expect_no_token(json.dumps(definition, ensure_ascii=False), "O esquema", evidence=False)
    if list(parameters := definition["parameters"]["properties"]) != ["codigo"]:
        seen = f"O modelo só devia escolher `codigo`, e o esquema tem {listed(parameters)}."
        raise Mistake(seen, evidence=False)


@at_the_feira("Explica as falhas, sem o token", passive=True)
def _explains(run: FeiraRun) -> None:
    tool = _tool(run)
    for fault, context in (
        (401, "Com o token vencido (401)"),
        (404, "Com um produto que não existe (404)"),
        (500, "Com a Feira fora do ar (500)"),
        ("queda", "Com a conexão caindo"),
    ):
        run.feira.rewind([fault] * 9)
        text = _ask(tool, 1, context)
        expect_error_text(text, context)
        if isinstance(fault, int):
            expect_status(run, text, fault, context)
    run.feira.rewind([])
    context = "Com uma quebra de linha no fim do token"
    expect_no_token(_ask(_tool(run, TOKEN + "\n"), 1, context), f"{context}, o que você devolve")


EXERCISE = Exercise(
    id="ferramenta_de_estoque",
    title="Usar um token que o modelo nunca vê",
    starter='''
import httpx
from langchain_core.tools import tool


def ferramenta_de_estoque(url, token):
    @tool
    def consultar_estoque(codigo: int, token: str = token) -> str:
        """Informa o nome e o estoque de um produto, pelo código."""
        cabecalhos = ...  # complete
        try:
            resposta = httpx.get(f"{url}/produtos/{codigo}", headers=cabecalhos, timeout=5)
            resposta.raise_for_status()
        except httpx.HTTPStatusError as erro:
            return f"Erro {erro.response.status_code} na Feira: {erro.response.text}"
        except httpx.HTTPError as erro:
            return f"Erro: não consegui falar com a Feira ({erro})."
        return resposta.text

    return consultar_estoque
''',
    checks=[is_function("url", "token"), _informs, _explains],
    symptoms=SYMPTOMS,
    hints=[
        'Os cabeçalhos são um dicionário: `{"Authorization": f"Bearer {token}"}`. A função de '
        "dentro enxerga o `token` da de fora, sem precisar de parâmetro.",
        "Há um vazamento na linha do `def` e um em cada `return` da ferramenta. Da ficha, tire "
        "dois campos de `resposta.json()`; das falhas, só o código ou `type(erro).__name__`.",
    ],
    why="Tudo o que a ferramenta devolve é uma frase sua, com campos que você escolheu. Se amanhã "
    "a Feira puser um segredo novo na ficha ou no erro, ele não tem por onde chegar ao modelo.",
)
