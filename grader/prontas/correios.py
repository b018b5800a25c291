"""Faz o papel de um serviço de CEP: conhece só quatro endereços e não usa a internet."""

import asyncio

ENDERECOS = {
    "01310-100": "Avenida Paulista, São Paulo",
    "22021-001": "Avenida Atlântica, Rio de Janeiro",
    "50030-230": "Cais do Apolo, Recife",
    "70150-900": "Praça dos Três Poderes, Brasília",
}
# What the service has learnt since the table was made. A check fills it for a moment.
_renamed: dict[str, str] = {}


async def consultar_cep(cep: str) -> str | None:
    """Devolve o endereço, ou `None` se não conhece o CEP."""
    await asyncio.sleep(0.001)
    return _renamed.get(cep, ENDERECOS.get(cep))
