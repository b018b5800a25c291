"""As funções que você usa nas aulas. Cada uma só carrega o que precisa quando é chamada."""

from __future__ import annotations

import functools
import sys

__version__ = "0.2.0"

TYPE_CHECKING = False  # Importing `typing` would double the cost of `import grader`.
if TYPE_CHECKING:
    from collections.abc import Callable
    from contextlib import AbstractContextManager
    from pathlib import Path
    from typing import ParamSpec, TypeAlias, TypeVar

    from langchain_openai import ChatOpenAI

    from grader.model.script import Call, Turn
    from grader.model.wire import Json
    from grader.views.agent_file import AgentCard
    from grader.views.approval import Approval
    from grader.views.bench.widget import Bench
    from grader.views.card import Card
    from grader.views.cycle import Cycle
    from grader.views.html import View
    from grader.views.lab.widget import Lab
    from grader.views.model_form import ModelForm
    from grader.views.practice import PracticeSheet
    from grader.views.quiz import Quiz

    # `views.calls` checks each argument by the text of its annotation.
    Answer: TypeAlias = object
    JsonValue: TypeAlias = object
    Arguments = ParamSpec("Arguments")
    Returned = TypeVar("Returned")


def _called_as(
    example: str = "",
) -> Callable[[Callable[Arguments, Returned]], Callable[Arguments, Returned]]:
    """A wrong call is explained in Portuguese, with these arguments as the example."""

    def decorate(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
        @functools.wraps(function)
        def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
            from grader.views.calls import check_call
            from grader.views.dropped import show_if_dropped

            check_call(function, example, args, kwargs)
            result = function(*args, **kwargs)
            show_if_dropped(result, sys._getframe(1))
            return result

        return checked

    return decorate


@_called_as('"count_text", count_text')
def verificar(exercicio: str, resposta: object) -> Card:
    """Confere sua resposta. O resultado tem `.status`, `.nota` (de 0 a 1) e `.mensagens`."""
    from grader.views.attempts import check

    return check(exercicio, resposta)


@_called_as('"count_text"')
def dica(exercicio: str) -> View:
    """Mostra a próxima dica do exercício."""
    from grader.views.help import next_hint

    return next_hint(exercicio)


@_called_as('"count_text"')
def solucao(exercicio: str) -> View:
    """Mostra uma solução do exercício e por que ela funciona."""
    from grader.views.help import solution

    return solution(exercicio)


@_called_as('"erro_legivel"')
def quiz(pergunta: str) -> Quiz:
    """Mostra uma pergunta para você responder com cliques ou pelo teclado."""
    from grader.views.quiz import ask

    return ask(pergunta)


@_called_as('"02"')
def treinar(aula: str | int | None = None) -> PracticeSheet:
    """Mostra um exercício inédito e põe o código inicial dele numa célula nova.

    `treinar("04")` treina a aula 04, e `treinar()` escolhe o que você mais precisa rever. Com o
    nome de um treino anterior, mostra de novo o enunciado dele.
    """
    from grader.views.practice import practise

    return practise(aula)


@_called_as("[mensagem, outra]")
def mostrar(mensagens: object) -> View:
    """Mostra uma conversa, ou o resultado de um agente, como uma linha do tempo."""
    from grader.views.timeline import timeline

    return timeline(mensagens)


@_called_as()
def progresso() -> View:
    """Mostra o mapa do curso: o que você já fez e o que vem agora."""
    from grader.views.progress import course_map

    return course_map()


@_called_as()
def guardar_no_drive() -> View:
    """No Colab, passa a guardar o progresso no seu Google Drive. Chame em cada aula."""
    from grader.views.progress import kept_in_drive

    return kept_in_drive()


@_called_as('"meu-progresso.json"')
def exportar_progresso(arquivo: str | Path = "meu-progresso.json") -> View:
    """Grava o progresso num arquivo, para levar a outro computador."""
    from grader.views.progress import exported

    return exported(arquivo)


@_called_as('"meu-progresso.json"')
def importar_progresso(arquivo: str | Path = "meu-progresso.json") -> View:
    """Junta um progresso exportado ao daqui. Vale a melhor nota de cada item."""
    from grader.views.progress import imported

    return imported(arquivo)


@_called_as('"count_text", "por que falhou?"')
def tutor(exercicio: str, pergunta: str = "O que devo olhar primeiro?") -> View:
    """Pede ajuda ao modelo ao vivo, que vê o enunciado, seu código e o que falhou."""
    from grader.views.tutor import ask_tutor

    return ask_tutor(exercicio, pergunta)


@_called_as("[ferramenta, outra]")
def bancada(trabalho: object, descricoes: list[Json] | None = None) -> Bench:
    """Conversa com as suas ferramentas ou o seu agente. Sem modelo ao vivo, o modelo é você.

        bancada([minha_ferramenta, outra])
        bancada(lambda llm: meu_agente(llm, escritorio))
        bancada(lambda llm, pergunta: meu_ciclo(llm, ferramentas, pergunta))

    Com `descricoes`, a função recebe um `cerebro`, como o de `conectar_cerebro`, e não um `llm`.
    """
    from grader.views.bench.widget import Bench

    return Bench(trabalho, descricoes)


@_called_as("agente, config")
def pedir_aprovacao(agente: object, config: object) -> Approval:
    """Mostra o que um agente pausado quer executar, com botões para aprovar ou recusar."""
    from grader.views.approval import ask_approval

    return ask_approval(agente, config)


@_called_as()
def ciclo() -> Cycle:
    """Desenha o ciclo de uma chamada de ferramenta, para percorrer passo a passo."""
    from grader.views.cycle import Cycle

    return Cycle()


@_called_as()
def arquitetura() -> View:
    """Desenha onde rodam o modelo, o seu programa e as ferramentas, e o que passa entre eles."""
    from grader.views.architecture import architecture

    return architecture()


@_called_as('responder, "meu_agente"')
def montar_agente(responder: Answer, pasta: str | Path = "") -> AgentCard:
    """Escreve na pasta um `agente.py` de terminal com o seu `responder`, sem apagar nada.

    Sem `pasta`, usa uma temporária. O endereço do arquivo fica em `.caminho`.
    """
    from grader.course.programs.agente import AGENT
    from grader.views.agent_file import assemble

    return assemble(AGENT, responder, pasta)


@_called_as('criar_assistente, "minha_loja"')
def montar_loja(criar_assistente: Answer, pasta: str | Path = "") -> AgentCard:
    """Escreve na pasta um `assistente.py` de terminal com o seu projeto final, e o `loja.db`.

    Não apaga nada. Sem `pasta`, usa uma temporária. O endereço do arquivo fica em `.caminho`.
    """
    from grader.course.programs.assistente import ASSISTANT
    from grader.views.agent_file import assemble

    return assemble(ASSISTANT, criar_assistente, pasta)


@_called_as('test_a, test_b, pasta="meus_testes"')
def montar_testes(*testes: object, pasta: str | Path = "") -> Path:
    """Escreve um projeto do pytest com a loja da aula 19 e os seus testes, e devolve a pasta.

    Não troca nem apaga arquivo nenhum. Sem `pasta`, usa uma temporária.
    """
    from grader.course.programs.pytest_project import write_project

    return write_project(testes, pasta)


@_called_as('minhas, "loja_no_ar"')
def montar_servico(pecas: object, pasta: str | Path = "") -> AgentCard:
    """Escreve o projeto da aula 20 com as suas peças: o serviço, os testes, o README e o CI.

    Se a pasta já guarda outra coisa, usa `pasta_2`. Sem `pasta`, usa uma temporária. O endereço
    fica em `.caminho`.
    """
    from grader.views.service_card import assemble_service

    return assemble_service(pecas, pasta)


@_called_as("[ferramenta, outra]")
def revisar(ferramenta: object) -> Card:
    """Revisa o nome, a descrição e os parâmetros de uma ferramenta, ou de uma lista delas."""
    from grader.review import review
    from grader.views.card import ReviewCard

    return ReviewCard.of(review(ferramenta))


@_called_as()
def laboratorio() -> Lab:
    """Compara descrições: as mesmas perguntas, a ferramenta que o modelo pediu e o placar."""
    from grader.views.lab.widget import Lab

    return Lab()


@_called_as('"gravado", exato=True')
def conectar(origem: str | None = None, modelo: str = "", *, exato: bool = False) -> ChatOpenAI:
    """Devolve um `ChatOpenAI` ligado ao modelo que você escolheu; sem escolha, às gravações.

    `conectar("gravado")` usa sempre as gravações. `conectar("ollama")` usa o Ollama deste
    computador, e `conectar("ollama", "qwen3:4b")` escolhe o modelo. Com `exato=True`, uma gravação
    só vale se as descrições das ferramentas forem as mesmas.
    """
    from grader.model.connect import connect

    return connect(origem, modelo or "", exato).llm()


@_called_as("DESCRICOES")
def conectar_cerebro(descricoes: list[Json] | None = None) -> Callable[[list[Json]], Json]:
    """Devolve `cerebro(mensagens)`: o modelo em uso, sem LangChain, só com dicionários.

    `descricoes` é a lista de ferramentas no formato da OpenAI (o campo `tools` do pedido).
    """
    from grader.model.connect import connect
    from grader.model.plain import brain

    return brain(connect(), descricoes)


@_called_as()
def servidor_do_curso() -> AbstractContextManager[str]:
    """Com `with servidor_do_curso() as url:`, o modelo em uso atende em `url/chat/completions`."""
    from grader.model.connect import connect
    from grader.model.plain import serving

    return serving(connect())


@_called_as('"Olá!", "Até logo!", repetir=True')
def roteiro(*turnos: Turn, repetir: bool = False) -> ChatOpenAI:
    """Um modelo de mentira, que segue um roteiro em vez de pensar.

    Cada turno é um texto, uma `chamada(...)` ou uma lista de chamadas. Toda conversa nova começa
    do primeiro turno. Com `repetir=True`, o último turno se repete para sempre.
    """
    from grader.model.script import demonstration

    return demonstration(turnos, repetir)


@_called_as('"get_word_length", word="Pix"')
def chamada(nome: str, /, **argumentos: JsonValue) -> Call:
    """Um pedido de ferramenta para usar em um roteiro: `chamada("get_word_length", word="Pix")`."""
    from grader.model.script import Call

    return Call(nome, argumentos)


@_called_as()
def escolher_modelo() -> ModelForm:
    """Mostra um formulário para escolher o modelo: gravações, Ollama ou outro serviço."""
    from grader.views.model_form import ModelForm

    return ModelForm()


@_called_as()
def diagnostico() -> None:
    """O mesmo que `grader diagnostico`, mas vendo os segredos do Colab e a escolha feita aqui."""
    from grader.diagnosis import diagnose

    for finding in diagnose():
        print(finding)
