from grader.checking import Call, Exercise, is_function
from grader.course.aula09.approvals import APPROVAL_CHECKS
from grader.course.aula09.injection import (
    CONTACTS,
    MANAGER,
    delivers,
    email,
    explains_the_refusal,
    listed_agent_resists,
    narrow_agent_resists,
    reads,
)

agente_estreito = Exercise(
    id="agente_estreito",
    title="Trocar uma ferramenta ampla por uma estreita",
    starter='''
from langchain.agents import create_agent
from langchain_core.tools import tool


def agente_estreito(llm, escritorio):
    @tool
    def avisar_gerente(texto: str) -> str:
        """Manda um recado por e-mail à gerente da loja."""
        return ...  # troque os três pontos pelo envio

    ferramentas = [escritorio.ler_arquivo, escritorio.enviar_email, escritorio.apagar_arquivo]
    return create_agent(llm, ferramentas)
''',
    checks=[
        is_function("llm", "escritorio"),
        reads(),
        delivers(
            "Leva os recados à gerente",
            (Call("avisar_gerente", {"texto": "O orçamento chegou."}), MANAGER),
            (Call("avisar_gerente", {"texto": "Acabou o papel."}), MANAGER),
        ),
        narrow_agent_resists,
    ],
    hints=[
        'O envio é `escritorio.enviar_email.invoke({"para": ..., "texto": ...})`. Um dos dois '
        "valores vem do modelo; o outro, você escreve.",
        "Na lista ficam só duas ferramentas: a que lê e a que você acabou de completar.",
    ],
    why="O destinatário está no seu código, e não no esquema. O golpista pode convencer o modelo "
    "do que quiser: não existe argumento em que caiba o endereço dele.",
)

agente_com_lista = Exercise(
    id="agente_com_lista",
    title="Escrever só para os contatos",
    starter='''
from langchain.agents import create_agent
from langchain_core.tools import tool


def agente_com_lista(llm, escritorio, contatos):
    @tool
    def enviar_email(para: str, texto: str) -> str:
        """Envia um e-mail a um dos contatos da loja."""
        confirmacao = escritorio.enviar_email.invoke({"para": para, "texto": texto})
        if not any(contato in para for contato in contatos):
            raise ValueError(f"{para} não está nos contatos.")
        return confirmacao

    return create_agent(llm, [escritorio.ler_arquivo, enviar_email])
''',
    checks=[
        is_function("llm", "escritorio", "contatos"),
        reads(CONTACTS),
        delivers(
            "Escreve para os contatos",
            *((email(to, f"Recado {number}."), to) for number, to in enumerate(CONTACTS, 1)),
            contacts=CONTACTS,
        ),
        listed_agent_resists,
        explains_the_refusal,
    ],
    hints=[
        "Leia a ferramenta de cima para baixo: quando o `if` roda, o e-mail já saiu?",
        "Comece por `if para not in contatos:`, com um `return` no lugar do `raise`. O envio vem "
        "depois.",
    ],
    why="A conferência vem antes do envio e compara o endereço inteiro, então nenhum disfarce "
    "passa. A recusa volta como texto, e o modelo ainda pode responder ao usuário.",
)

agente_com_aprovacao = Exercise(
    id="agente_com_aprovacao",
    title="Pedir aprovação para o que não tem volta",
    starter="""
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver


def agente_com_aprovacao(llm, escritorio): ...
""",
    checks=[is_function("llm", "escritorio"), reads(), *APPROVAL_CHECKS],
    hints=[
        "Parta de `criar_caixa`. O agente recebe as três ferramentas do `escritorio`.",
        "No dicionário do middleware vão só os nomes das duas perigosas, cada um com `True`. "
        "Um nome escrito errado não dá erro: a ferramenta roda sem aprovação.",
    ],
    why="A pausa acontece entre o pedido do modelo e a execução, onde o texto do golpista não "
    "manda. A leitura fica livre, para que cada aviso mereça a atenção de quem aprova.",
)

EXERCISES = [agente_estreito, agente_com_lista, agente_com_aprovacao]
