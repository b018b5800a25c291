import pytest
from langchain.agents.middleware.model_call_limit import ModelCallLimitExceededError
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from loja.assistente import SEM_RESULTADO, montar_assistente

CONVERSA = {"configurable": {"thread_id": "ana"}}


@pytest.fixture
def agente(modelo, banco):
    return montar_assistente(modelo, banco, "ana", InMemorySaver())


def test_uma_chamada_que_ficou_sem_resultado_nao_estraga_a_conversa(agente, modelo):
    aberta = AIMessage("", tool_calls=[{"name": "buscar", "args": {"termo": "rede"}, "id": "1"}])
    modelo.turnos = ["Estou aqui."]
    agente.invoke({"messages": ["Tem rede?", aberta, "Alô?"]}, CONVERSA)
    assert modelo.leu[-2:] == [SEM_RESULTADO, "Alô?"]


def test_um_modelo_que_nao_para_e_interrompido(agente, modelo):
    modelo.turnos = [("buscar", {"termo": "rede"})] * 7
    with pytest.raises(ModelCallLimitExceededError):
        agente.invoke({"messages": "Tem rede?"}, CONVERSA)
