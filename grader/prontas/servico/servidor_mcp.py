"""As ferramentas de consulta, por MCP. `reembolsar` fica de fora: aqui não há quem aprove."""

from collections.abc import Callable

from fastapi.concurrency import run_in_threadpool
from mcp.server import MCPServer
from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.auth.provider import AccessToken
from mcp.server.auth.settings import AuthSettings
from pydantic import AnyHttpUrl
from starlette.exceptions import HTTPException

from .assistente import buscar_produtos, rastrear_pedido


def criar_servidor_mcp(banco: str, dono_do_token: Callable[[str], dict[str, str]]) -> MCPServer:
    class Portaria:
        async def verify_token(self, token: str) -> AccessToken | None:
            try:
                usuario = await run_in_threadpool(dono_do_token, token)
            except HTTPException:
                return None
            return AccessToken(token=token, client_id="loja", scopes=[], subject=usuario["nome"])

    # O SDK exige o endereço de um emissor OAuth, mas os nossos tokens vêm de /login.
    acesso = AuthSettings(issuer_url=AnyHttpUrl("http://localhost"), resource_server_url=None)
    servidor = MCPServer("loja", token_verifier=Portaria(), auth=acesso, log_level="WARNING")

    @servidor.tool()
    def buscar(termo: str) -> str:
        """Busca produtos da loja por um pedaço do nome e informa os preços."""
        return buscar_produtos(banco, termo)

    @servidor.tool()
    def rastrear(numero: int) -> str:
        """Informa a situação de um pedido de quem fez login, pelo número."""
        sessao = get_access_token()
        assert sessao and sessao.subject
        return rastrear_pedido(banco, sessao.subject, numero)

    return servidor
