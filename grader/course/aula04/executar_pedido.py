import itertools
from typing import Any

from grader.checking import (
    CallCase,
    Check,
    Exercise,
    Mistake,
    call,
    carries,
    during,
    expect,
    is_function,
    is_langchain_tool,
    show,
)
from grader.course.aula04._requests import SYMPTOMS, as_request
from grader.prontas.agencia_postal import FREIGHT, SEVERAL, PostOffice


def _tools() -> list[Any]:
    """With two whose names hold, or are held in, that of the freight."""
    tools = PostOffice().tools()
    return tools + [
        tools[0].model_copy(update={"name": name, "func": lambda **_: "É outra ferramenta."})
        for name in ("calcular", "calcular_frete_expresso")
    ]


def _runs(label: str, *cases: CallCase) -> Check:
    """The result may come bare, as text or in a ToolMessage."""

    def run(answer: Any) -> None:
        for case, step in itertools.product(cases, (1, -1)):
            context = f"Com um pedido de `{case.name}` e os argumentos {show(case.arguments)}"
            with during(context):
                received = call(answer, as_request(case), _tools()[::step])
            text = getattr(received, "content", received)
            if isinstance(text, str) and carries(text, case.result):
                continue
            if is_langchain_tool(received):
                raise Mistake(
                    f"{context}, recebi a própria ferramenta, e não o resultado.",
                    "Falta executá-la, com o método `invoke` e os argumentos do pedido.",
                )
            if isinstance(received, dict) and received in (case.arguments, as_request(case)):
                raise Mistake(
                    f"{context}, recebi de volta o que o modelo mandou, e não o resultado."
                )
            if isinstance(text, str):
                raise Mistake(f"{context}, esperava {show(case.result)} e recebi {show(text)}.")
            expect(received, case.result, context)

    return Check(label, run)


EXERCISE = Exercise(
    id="executar_pedido",
    title="Executar o pedido do modelo",
    starter="""
def executar_pedido(pedido, ferramentas):
    por_nome = {ferramenta.name: ferramenta for ferramenta in ferramentas}
    return ...  # ache a ferramenta pedida e execute-a
""",
    checks=[
        is_function("pedido", "ferramentas"),
        _runs("Executa o pedido com os argumentos dele", FREIGHT),
        _runs("Escolhe a ferramenta pelo nome", *SEVERAL),
    ],
    symptoms=SYMPTOMS,
    hints=[
        'O nome está em `pedido["name"]`, e `por_nome[...]` dá a ferramenta que tem esse nome.',
        'Uma ferramenta roda com `.invoke` e um dicionário. O pedido traz um, em `pedido["args"]`.',
    ],
    why="O modelo só escreve um nome. O dicionário liga esse nome a uma das ferramentas que você "
    "ofereceu, sem um `if` para cada uma, e o Pydantic confere os argumentos no `.invoke`.",
)
