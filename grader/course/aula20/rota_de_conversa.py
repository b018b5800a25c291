from functools import cached_property
from typing import Any

from grader.checking import Exercise, Mistake, criterion, is_function, on_one_run, show
from grader.course.aula20._routes import (
    SYMPTOMS,
    Post,
    WebApp,
    expect_body,
    expect_off_the_loop,
    expect_owner,
    expect_status,
)
from grader.course.aula20._scripts import ASKING, PLAIN, REFUNDS

_PATH, _LONGEST = "/conversa", 2000
_QUESTION = "A que horas vocês abrem?"
_CLAIMS = dict.fromkeys(["cliente", "conversa", "nome", "thread_id", "usuario"], "beto")


class _Chat(WebApp):
    @cached_property
    def paused(self) -> tuple[Any, Any]:
        """The response and the run of a request that two criteria look at."""
        context = f"Com {show(REFUNDS[1])}"
        response = self.expect(200, context, Post(_PATH, {"texto": REFUNDS[1]}, "edu"))
        return response, self.only_run(context)

    def texts(self, context: str) -> list[str]:
        """Those of the conversation that the latest request went to."""
        return [each.text for each in self.agents.messages(str(self.only_run(context).thread))]


@criterion("Devolve a resposta e diz se há uma pausa")
def _replies(chat: _Chat) -> None:
    context = f"Com {show(_QUESTION)}"
    response = chat.expect(200, context, Post(_PATH, {"texto": _QUESTION}, "dora"))
    expect_body(response, {"resposta": PLAIN, "aguardando": False}, context)
    context = "Com um pedido que pausa para aprovação"
    expect_body(chat.paused[0], {"resposta": ASKING, "aguardando": True}, context)


@criterion("O login escolhe o agente e a conversa")
def _follows_the_login(chat: _Chat) -> None:
    expect_owner(chat.paused[1], "edu", "Com o login de `edu`")
    chat.expect(401, "Sem login", Post(_PATH, {"texto": _QUESTION}))
    context = "Com o login de `flora` e um corpo que também trazia o nome `beto`"
    [response] = chat.send(context, Post(_PATH, {"texto": _QUESTION, **_CLAIMS}, "flora"))
    if response.status_code != 422 or chat.agents.runs:  # Refusing unknown fields is as safe.
        expect_status(response, 200, context)
        expect_owner(chat.only_run(context), "flora", context)


@criterion("Aceita até 2.000 caracteres")
def _limits_the_text(chat: _Chat) -> None:
    longest = "é" * _LONGEST
    chat.expect(422, "Com 2.001 caracteres", Post(_PATH, {"texto": f"{longest}?"}, "lia"))
    context, padded = "Com 2.000 caracteres e mais um espaço", f"{longest} "
    [response] = chat.send(context, Post(_PATH, {"texto": padded}, "otto"))
    # An answer may trim the text before it measures, if the trimmed one is what it sends.
    if response.status_code != 422 and any(padded in each for each in chat.texts(context)):
        expect_status(response, 422, context)
    context = "Com 2.000 caracteres"
    chat.expect(200, context, Post(_PATH, {"texto": longest}, "lia"))
    if not any(longest in each for each in chat.texts(context)):
        raise Mistake(f"{context}, o texto não chegou inteiro ao agente.")


@criterion("Não roda o agente no laço de eventos")
def _keeps_the_loop_free(chat: _Chat) -> None:
    expect_off_the_loop(chat.paused[1])


EXERCISE = Exercise(
    id="rota_de_conversa",
    title="Uma conversa para cada cliente",
    starter="""
from typing import Annotated

from fastapi import Depends
from pydantic import BaseModel, Field


def rota_de_conversa(app, agente_de, logado):
    class Fala(BaseModel):
        texto: str
        conversa: str = "principal"

    @app.post("/conversa")
    async def conversar(fala: Fala, usuario: Annotated[dict, Depends(logado)]):
        nome = usuario["nome"]
        conversa = {"configurable": {"thread_id": fala.conversa}}
        estado = agente_de(nome).invoke({"messages": fala.texto}, conversa)
        return {"resposta": estado["messages"][-1].text, "aguardando": "__interrupt__" in estado}
""",
    checks=[
        is_function("app", "agente_de", "logado"),
        *on_one_run(_Chat, _replies, _follows_the_login, _limits_the_text, _keeps_the_loop_free),
    ],
    symptoms={
        **SYMPTOMS,
        r"(?s)SchemaError.*'float' object": "O `max_length` pede um inteiro. Para o Python, "
        "`2.000` é dois: escreva `2000`.",
    },
    hints=[
        "Imagine três visitas: duas pessoas que não preenchem `conversa`, uma que cola um livro "
        "inteiro e uma que chega enquanto o modelo responde a outra.",
        "O `thread_id` sai de `usuario`, o teto vai num `Field` do `texto`, e sobra uma palavra "
        "na linha que define `conversar`.",
    ],
    why="O corpo só traz o que a pessoa tem o direito de escolher: o texto. O Pydantic barra o "
    "excesso antes de a rota começar, e o `def` deixa o laço livre para os outros clientes.",
)
