"""Um modelo roteirizado, feito só com peças do LangChain. Não depende do curso."""

from typing import Any

from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage

Pedido = tuple[str, dict[str, Any]]


class ModeloFalso(GenericFakeChatModel):
    def bind_tools(self, tools: Any, **opcoes: Any) -> "ModeloFalso":
        return self


def modelo_falso(*falas: str | Pedido | list[Pedido]) -> ModeloFalso:
    """Diz uma fala por vez: um texto, um pedido ou uma lista de pedidos simultâneos."""
    mensagens = []
    for vez, fala in enumerate(falas, 1):
        if isinstance(fala, str):
            mensagens.append(AIMessage(fala))
        else:
            pedidos = fala if isinstance(fala, list) else [fala]
            chamadas = [_chamada(pedido, f"c{vez}_{n}") for n, pedido in enumerate(pedidos, 1)]
            mensagens.append(AIMessage("", tool_calls=chamadas))
    return ModeloFalso(messages=iter(mensagens))


def _chamada(pedido: object, codigo: str) -> dict[str, Any]:
    match pedido:
        case (str(nome), dict(argumentos)):
            return {"name": nome, "args": argumentos, "id": codigo}
    raise ValueError(f'Um pedido é um par, como ("meus_pedidos", {{}}), e veio {pedido!r}.')
