from grader.checking import Exercise, is_function
from grader.course.aula06 import building, limit, reading

agente_de_bolso = Exercise(
    id="agente_de_bolso",
    title="Montar um agente com duas ferramentas",
    starter="""
from langchain.agents import create_agent

from grader.prontas.basicas import calculate, get_time


def agente_de_bolso(llm):
    return ...  # troque os três pontos pelo agente
""",
    checks=[is_function("llm"), *building.TWO_TOOLS],
    hints=[
        "`create_agent` recebe duas coisas: o modelo e uma lista de ferramentas.",
        "Na lista vão as próprias ferramentas, sem aspas e sem parênteses. Devolva o agente sem "
        "chamar `invoke`: quem faz as perguntas é o corretor.",
    ],
    why="`create_agent` apresenta as ferramentas ao modelo e guarda quem executa cada uma. Como o "
    "modelo chega por parâmetro, a mesma função serve para a gravação, o roteiro e o ao vivo.",
)

perguntar_ao_agente = Exercise(
    id="perguntar_ao_agente",
    title="Ler a resposta e as ferramentas usadas",
    starter="""
def perguntar_ao_agente(agente, pergunta):
    mensagens = agente.invoke({"messages": pergunta})["messages"]
    nomes = [mensagens[2].name]
    return mensagens[3].content, nomes
""",
    checks=[is_function("agente", "pergunta"), *reading.READING],
    hints=[
        "A conversa pode ter 2, 4, 6 ou mais mensagens. Qual índice aponta sempre para a última?",
        'Percorra todas as mensagens e guarde o `.name` daquelas em que `.type == "tool"`.',
    ],
    why="O tamanho da conversa depende do que o modelo decide, então nenhuma posição fixa serve. "
    "A resposta é sempre a última mensagem, e cada execução deixa uma mensagem do tipo `tool`.",
)

ampliar_agente = Exercise(
    id="ampliar_agente",
    title="Acrescentar a sua ferramenta",
    starter="""
from langchain.agents import create_agent

from grader.prontas.basicas import convert_temperature


def ampliar_agente(llm, ferramentas, instrucoes):
    agente = create_agent(llm, ferramentas)
    ferramentas.append(convert_temperature)
    return agente
""",
    checks=[is_function("llm", "ferramentas", "instrucoes"), *building.ONE_MORE_TOOL],
    hints=[
        "O agente fica com as ferramentas que estavam na lista quando ele foi criado.",
        "`append` altera a lista de quem chamou. `lista + [item]` cria outra, com um item a mais.",
        "As instruções entram em `create_agent` pela opção `system_prompt`.",
    ],
    why="O `+` cria uma lista nova antes de o agente nascer. A lista original fica como estava, e "
    "outro agente montado com ela não ganha uma ferramenta sem você saber.",
)

responder_com_limite = Exercise(
    id="responder_com_limite",
    title="Pôr um limite no agente",
    starter="""
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain.agents.middleware.model_call_limit import ModelCallLimitExceededError


def responder_com_limite(llm, ferramentas, pergunta, limite): ...
""",
    checks=[is_function("llm", "ferramentas", "pergunta", "limite"), *limit.LIMIT],
    hints=[
        "São três passos: montar o agente com o middleware, perguntar, devolver o último texto.",
        'Com `ModelCallLimitMiddleware(run_limit=limite, exit_behavior="error")`, passar do '
        "limite levanta uma exceção.",
        "Ponha o `invoke` num `try` e devolva o aviso em `except ModelCallLimitExceededError:`.",
    ],
    why="O middleware só age quando o agente tenta uma chamada além do limite, então a resposta "
    "dada na última chance vale. O `except` pega apenas essa exceção: outro defeito não se esconde "
    "atrás do aviso.",
)

EXERCISES = [agente_de_bolso, perguntar_ao_agente, ampliar_agente, responder_com_limite]
