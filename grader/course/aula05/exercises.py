from grader.checking import Exercise, is_function, no_eval
from grader.course.aula04.post_office import FREIGHT
from grader.course.aula05.errands import BAD_JSON, FAILING, UNKNOWN, VARIED
from grader.course.aula05.loop import LOOP
from grader.course.aula05.pieces import executes, reads

ler_chamada = Exercise(
    id="ler_chamada",
    title="Ler uma chamada sem o LangChain",
    starter="""
import json


def ler_chamada(chamada):
    funcao = chamada["function"]
    return funcao["name"], ...  # troque os três pontos pelos argumentos
""",
    checks=[
        is_function("chamada"),
        no_eval,
        reads("Devolve o nome e os argumentos", FREIGHT),
        reads("Entende qualquer objeto JSON", *VARIED),
    ],
    hints=[
        'Os argumentos estão em `funcao["arguments"]`, mas ainda como texto.',
        "`json.loads(texto)` devolve o dicionário que está escrito no texto.",
    ],
    why="`json.loads` só lê dados. O `eval` executaria o que o modelo escrevesse, e ainda "
    "tropeçaria em `true` e `null`, que existem em JSON e não em Python.",
)

atender_chamada = Exercise(
    id="atender_chamada",
    title="Responder a toda chamada, mesmo à que dá errado",
    starter="""
import json


def atender_chamada(chamada, ferramentas):
    funcao = ferramentas[chamada["function"]["name"]]
    resultado = funcao(**chamada["function"]["arguments"])
    return {"role": "tool", "content": resultado}
""",
    checks=[
        is_function("chamada", "ferramentas"),
        executes("Devolve o resultado como texto, com o id", FREIGHT, *VARIED),
        executes("Explica a ferramenta desconhecida", *UNKNOWN),
        executes("Explica o JSON quebrado", *BAD_JSON),
        executes("Explica a exceção da ferramenta", *FAILING),
    ],
    hints=[
        "Comece pelo caso feliz: os argumentos ainda são texto, falta o id, e `content` nem "
        "sempre é texto.",
        "Os três erros são exceções. Um só `try`, em volta da busca, da conversão e da execução, "
        "pega todos.",
        'No `except Exception as erro:`, faça `resultado = f"Erro: {erro!r}"` e deixe a função '
        "seguir até o mesmo `return`.",
    ],
    why="Dando certo ou errado, sai uma mensagem com o id da chamada. O `!r` inclui o tipo da "
    "exceção: sem ele, um `KeyError` mostraria só o nome procurado.",
)

responder = Exercise(
    id="responder",
    title="O loop do agente",
    starter="""
import json


def responder(pedido, cerebro, ferramentas, max_rodadas=5): ...
""",
    checks=[is_function("pedido", "cerebro", "ferramentas"), *LOOP],
    hints=[
        "Crie a lista com a mensagem do usuário e abra um "
        "`for rodada in range(1, max_rodadas + 1):`.",
        "Em cada volta: chame `cerebro`, guarde a mensagem na lista e, se ela não tiver "
        "`tool_calls`, devolva o texto e a rodada.",
        "Se tiver, um segundo `for` põe na lista o `atender_chamada` de cada uma. O `return` do "
        "aviso fica depois dos dois laços.",
    ],
    why="O `for` de fora é o limite: não há como esquecer de contar. O de dentro responde a cada "
    "chamada, com o resultado ou com o erro, antes de o modelo ser chamado de novo.",
)

EXERCISES = [ler_chamada, atender_chamada, responder]
