"""A montagem: liga o banco, o assistente e as cinco peças da aula às rotas."""

import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Any

from fastapi import Body, Depends, FastAPI, Header, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.sse import EventSourceResponse
from langgraph.checkpoint.sqlite import SqliteSaver
from pydantic import BaseModel, Field, ValidationError

from .assistente import montar_assistente
from .banco import executar_sql
from .contas import abrir_sessao, senha_confere
from .servidor_mcp import criar_servidor_mcp

Usuario = dict[str, str]
Cracha = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
Texto = Annotated[str, Body(embed=True, min_length=1, max_length=2000)]


class AvisoDeEntrega(BaseModel, strict=True):
    id: str
    produto: str
    quantidade: int = Field(gt=0, le=1_000_000)


def conversa_de(nome: str) -> dict[str, Any]:
    return {"configurable": {"thread_id": nome}}


def criar_app(llm: Any, banco: str, segredo: bytes, pecas: Any) -> FastAPI:
    """`segredo` assina os webhooks, e `pecas` traz as funções dos cinco exercícios."""

    def dono_do_token(token: str) -> Usuario:
        usuario: Usuario = pecas.identificar_usuario(banco, token, time.time())
        return usuario

    servidor_mcp = criar_servidor_mcp(banco, dono_do_token)
    app_mcp = servidor_mcp.streamable_http_app(stateless_http=True, json_response=True)

    @asynccontextmanager
    async def enquanto_no_ar(app: FastAPI) -> AsyncIterator[None]:
        with SqliteSaver.from_conn_string(str(Path(banco).with_name("conversas.db"))) as memoria:
            app.state.memoria = memoria
            # O FastAPI não liga sozinho um app montado dentro dele.
            async with servidor_mcp.session_manager.run():
                yield

    app = FastAPI(title="Loja", lifespan=enquanto_no_ar)

    def agente_de(nome: str) -> Any:
        return montar_assistente(llm, banco, nome, app.state.memoria)

    def estado_de(nome: str) -> Any:
        return agente_de(nome).get_state(conversa_de(nome))

    def logado(cracha: Cracha) -> Usuario:
        if cracha is None:
            aviso = "Faça login e mande o token no cabeçalho Authorization: Bearer <token>."
            raise HTTPException(401, aviso, {"WWW-Authenticate": "Bearer"})
        return dono_do_token(cracha.credentials)

    def logado_e_sem_pausa(usuario: Annotated[Usuario, Depends(logado)]) -> Usuario:
        """Uma fala nova descartaria o pedido que espera aprovação."""
        if estado_de(usuario["nome"]).interrupts:
            raise HTTPException(409, "Aguarde: um atendente está analisando o seu pedido.")
        return usuario

    @app.exception_handler(Exception)
    def falhou(pedido: Request, erro: Exception) -> JSONResponse:
        """O erro inteiro vai só para o log do uvicorn."""
        aviso = "O serviço falhou, talvez depois de agir. Confira antes de repetir."
        # Depois de um erro, o uvicorn fecha a conexão. Sem saber, o cliente tentaria reusá-la.
        return JSONResponse({"detail": aviso}, 500, {"Connection": "close"})

    @app.exception_handler(RequestValidationError)
    def fora_do_formato(pedido: Request, erro: RequestValidationError) -> JSONResponse:
        """A resposta padrão repete o que chegou, e isso pode ser uma senha."""
        campos = ", ".join(".".join(map(str, cada["loc"])) for cada in erro.errors())
        return JSONResponse({"detail": f"Ausente, longo demais ou inválido: {campos}."}, 422)

    @app.post("/login")
    def login(nome: Texto, senha: Texto) -> dict[str, str]:
        if not senha_confere(banco, nome, senha):
            raise HTTPException(401, "Nome ou senha errados.")
        return {"token": abrir_sessao(banco, nome)}

    pecas.rota_de_conversa(app, agente_de, logado_e_sem_pausa)

    @app.get("/conversa")
    def historico(usuario: Annotated[Usuario, Depends(logado)]) -> list[dict[str, str]]:
        mensagens = estado_de(usuario["nome"]).values.get("messages", [])
        return [{"de": m.type, "texto": m.text} for m in mensagens if m.type != "tool" and m.text]

    @app.post("/conversa/eventos", response_class=EventSourceResponse)
    def eventos(
        texto: Texto, usuario: Annotated[Usuario, Depends(logado_e_sem_pausa)]
    ) -> Iterator[dict[str, Any]]:
        nome = usuario["nome"]
        yield from pecas.eventos_da_resposta(agente_de(nome), texto, conversa_de(nome))

    @app.get("/aprovacoes")
    def pendentes(usuario: Annotated[Usuario, Depends(logado)]) -> list[dict[str, Any]]:
        if usuario["papel"] != "atendente":
            raise HTTPException(403, "Só atendentes veem as aprovações.")
        return [
            {
                "rota": f"/aprovacoes/{nome}/{pausa.id}",
                "acoes": [[acao["name"], acao["args"]] for acao in pausa.value["action_requests"]],
            }
            for (nome,) in executar_sql(banco, "SELECT nome FROM usuarios")
            for pausa in estado_de(nome).interrupts
        ]

    pecas.rota_de_aprovacao(app, banco, agente_de, logado)

    @app.post("/webhooks/estoque")
    async def webhook(pedido: Request, x_assinatura: Annotated[str, Header()] = "") -> Any:
        corpo = await pedido.body()
        try:
            AvisoDeEntrega.model_validate_json(corpo)
        except ValidationError:
            raise HTTPException(422, "Mande id, produto e uma quantidade positiva.") from None
        return await run_in_threadpool(pecas.receber_aviso, banco, segredo, corpo, x_assinatura)

    # Por último, porque fica com todo caminho que sobrar. Ele atende em /mcp.
    app.mount("/", app_mcp)
    return app
