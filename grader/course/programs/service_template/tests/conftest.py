"""O serviço inteiro, num banco novo e com um roteiro no lugar do modelo. Nada aqui usa a rede."""

import uuid

import pytest
from fastapi.testclient import TestClient
from langchain_core.language_models import BaseChatModel
from langchain_core.language_models.chat_models import generate_from_stream
from langchain_core.messages import AIMessageChunk
from langchain_core.outputs import ChatGenerationChunk
from loja import pecas
from loja.app import criar_app
from loja.banco import preparar_banco
from loja.contas import abrir_sessao


class ModeloDeRoteiro(BaseChatModel):
    """Cada turno é um texto, um par (ferramenta, argumentos) ou uma exceção para levantar."""

    turnos: list = []
    leu: list = []  # os textos das mensagens do último pedido

    @property
    def _llm_type(self):
        return "roteiro"

    def bind_tools(self, *_, **__):
        return self

    def _stream(self, messages, *_, **__):
        self.leu = [mensagem.text for mensagem in messages]
        match self.turnos.pop(0):
            case Exception() as erro:
                raise erro
            case (nome, argumentos):
                chamada = {"name": nome, "args": argumentos, "id": uuid.uuid4().hex}
                yield ChatGenerationChunk(message=AIMessageChunk("", tool_calls=[chamada]))
            case texto:
                for letra in texto:
                    yield ChatGenerationChunk(message=AIMessageChunk(letra))

    def _generate(self, messages, *_, **__):
        return generate_from_stream(self._stream(messages))


@pytest.fixture
def modelo():
    return ModeloDeRoteiro()


@pytest.fixture
def banco(tmp_path):
    return preparar_banco(tmp_path)


@pytest.fixture
def segredo():
    return b"segredo-so-dos-testes"


@pytest.fixture
def ligar(modelo, banco, segredo):
    """Cada `with ligar() as http:` é o serviço reiniciado, sobre os mesmos dados."""
    return lambda: TestClient(criar_app(modelo, banco, segredo, pecas), "http://127.0.0.1:8000")


@pytest.fixture
def http(ligar):
    with ligar() as cliente:
        yield cliente


@pytest.fixture
def como(banco):
    return lambda nome: {"Authorization": f"Bearer {abrir_sessao(banco, nome)}"}
