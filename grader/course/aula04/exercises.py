from grader.checking import Exercise, is_function
from grader.course.aula04.checks import CYCLE, assembles, runs
from grader.course.aula04.post_office import FREIGHT, SEVERAL

executar_pedido = Exercise(
    id="executar_pedido",
    title="Executar o pedido do modelo",
    starter="""
def executar_pedido(pedido, ferramentas):
    por_nome = {ferramenta.name: ferramenta for ferramenta in ferramentas}
    return ...  # ache a ferramenta pedida e execute-a
""",
    checks=[
        is_function("pedido", "ferramentas"),
        runs("Executa o pedido com os argumentos dele", FREIGHT),
        runs("Escolhe a ferramenta pelo nome", *SEVERAL),
    ],
    hints=[
        'O nome está em `pedido["name"]`, e `por_nome[...]` dá a ferramenta que tem esse nome.',
        'Uma ferramenta roda com `.invoke` e um dicionário. O pedido traz um, em `pedido["args"]`.',
    ],
    why="O modelo só escreve um nome. O dicionário liga esse nome a uma das ferramentas que você "
    "ofereceu, sem um `if` para cada uma, e o Pydantic confere os argumentos no `.invoke`.",
)

montar_conversa = Exercise(
    id="montar_conversa",
    title="Devolver cada resultado ao seu pedido",
    starter="""
from langchain_core.messages import HumanMessage, ToolMessage


def montar_conversa(pergunta, resposta, resultados):
    mensagens = [HumanMessage(pergunta)]
    pedido = resposta.tool_calls[0]
    mensagens.append(ToolMessage(str(resultados[0]), tool_call_id=pedido["name"]))
    return mensagens
""",
    checks=[
        is_function("pergunta", "resposta", "resultados"),
        assembles("Monta a conversa de um pedido", [FREIGHT], "Quanto custa o frete?"),
        assembles("Monta a conversa de vários pedidos", SEVERAL),
    ],
    hints=[
        "São três defeitos: falta uma mensagem, o id não é o id, e só um pedido é atendido.",
        "A `resposta` entra na lista como está, logo depois da pergunta.",
        "`for pedido, resultado in zip(resposta.tool_calls, resultados):` anda pelas duas listas "
        "ao mesmo tempo.",
    ],
    why="O modelo só sabe o que está na lista. A `resposta` lembra o que ele pediu, e o id de cada "
    "`ToolMessage` diz a qual dos pedidos aquele resultado pertence.",
)

ciclo_manual = Exercise(
    id="ciclo_manual",
    title="O ciclo inteiro, à mão",
    starter="""
from langchain_core.messages import HumanMessage, ToolMessage


def ciclo_manual(llm, ferramentas, pergunta): ...
""",
    checks=[is_function("llm", "ferramentas", "pergunta"), *CYCLE],
    hints=[
        "Siga o desenho: `bind_tools`, primeiro `invoke`, executar os pedidos, segundo `invoke`.",
        "Logo depois do primeiro `invoke`, teste `if not resposta.tool_calls:` e devolva o texto.",
        "`executar_pedido` dá cada resultado, e `montar_conversa` dá a lista do segundo `invoke`. "
        "Do que ele devolver, fique só com `.content`.",
    ],
    why="O `if` cobre a resposta sem pedidos, e o `for` cobre um ou vários. A lista nasce dentro "
    "da função, então uma pergunta não se mistura com a anterior.",
)

EXERCISES = [executar_pedido, montar_conversa, ciclo_manual]
