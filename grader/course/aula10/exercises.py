from grader.checking import Exercise, is_function
from grader.course.aula10 import cost, form, memory, stream

pizza = Exercise(
    id="Pizza",
    title="Descrever a saída com Pydantic",
    starter='''
from typing import Literal

from pydantic import BaseModel, Field


class Pizza(BaseModel):
    """Um pedido de pizza."""

    sabor: str
    tamanho: str  # só valem três tamanhos
    quantidade: int  # faltam os limites e o valor padrão
''',
    checks=form.FORM,
    hints=[
        "`tamanho` é um cardápio fechado, como o campo `quando` da classe `Pix`.",
        "`Field` aceita `default`, `ge` (maior ou igual) e `le` (menor ou igual).",
    ],
    why="A classe serve duas vezes: vira o esquema que orienta o modelo e confere o que ele "
    "devolveu. Mesmo que o servidor ignore os limites, um pedido de 50 pizzas para no Pydantic.",
)

atender_cliente = Exercise(
    id="atender_cliente",
    title="Dar a cada cliente a sua memória",
    starter="""
def atender_cliente(agente, cliente, texto):
    conversa = {"configurable": {"thread_id": "cliente"}}
    resultado = agente.invoke({"messages": texto}, conversa)
    return resultado["messages"][1].content
""",
    checks=[is_function("agente", "cliente", "texto"), *memory.MEMORY],
    hints=[
        "Na segunda fala, o resultado já tem quatro mensagens. Qual delas é a resposta nova?",
        '`"cliente"`, entre aspas, é o mesmo texto para todo mundo. Sem aspas, é o parâmetro.',
    ],
    why="O `thread_id` é a única coisa que separa uma conversa da outra. Vindo do cliente, ele se "
    "repete para a mesma pessoa e muda de uma pessoa para outra.",
)

transmitir = Exercise(
    id="transmitir",
    title="Repassar a resposta aos pedaços",
    starter="""
def transmitir(llm, pergunta, ao_receber):
    texto = llm.invoke(pergunta).content
    ao_receber(texto)
    return texto
""",
    checks=[is_function("llm", "pergunta", "ao_receber"), *stream.STREAM],
    hints=[
        "Troque o `invoke` por um `for pedaco in llm.stream(pergunta):`.",
        'Comece com `texto = ""`. A cada volta, entregue `pedaco.content` e some-o a `texto`.',
    ],
    why="Dentro do `for`, cada pedaço segue para a tela antes de o próximo chegar. O texto "
    "completo, que você vai querer no histórico, sai da mesma chamada.",
)

custo_da_conversa = Exercise(
    id="custo_da_conversa",
    title="Calcular quanto custou uma conversa",
    starter="def custo_da_conversa(mensagens, preco_entrada, preco_saida): ...",
    checks=[is_function("mensagens", "preco_entrada", "preco_saida"), *cost.COST],
    examples=[1.4],
    hints=[
        'Percorra as mensagens e olhe só as que têm `.type == "ai"` e um `.usage_metadata` '
        "preenchido.",
        'De cada uma, some `uso["input_tokens"] * preco_entrada` e o equivalente da saída. No '
        "fim, divida por `1_000_000`.",
    ],
    why="Cada resposta do modelo é uma chamada cobrada, inclusive a que só pede uma ferramenta. A "
    "entrada de cada uma repete a conversa anterior, e você paga por ela de novo.",
)

EXERCISES = [pizza, atender_cliente, transmitir, custo_da_conversa]
