"""Dados inventados, que na aula 03 fazem o papel de serviços de clima, de busca e da bolsa."""

from typing import Any

CLIMA = {
    "Belém": "31 °C, pancadas de chuva",
    "Curitiba": "14 °C, nublado",
    "Recife": "29 °C, sol",
}

_CAPITAIS = (
    "Aracaju, Belém, Belo Horizonte, Boa Vista, Brasília, Campo Grande, Cuiabá, Curitiba, "
    "Florianópolis, Fortaleza, Goiânia, João Pessoa, Macapá, Maceió, Manaus, Natal, Palmas, "
    "Porto Alegre, Porto Velho, Recife, Rio Branco, Rio de Janeiro, Salvador, São Luís, "
    "São Paulo, Teresina, Vitória"
)
PAGINAS = (
    *(f"Guia de viagem: {capital}" for capital in _CAPITAIS.split(", ")),
    "Receita de pão de queijo",
    "Receita de moqueca",
    "Receita de baião de dois",
)


def cotacoes() -> dict[str, dict[str, Any]]:
    """Uma cópia nova da tabela da bolsa."""
    return {
        "ACAI3": {"centavos": 1825, "registro_interno": "lote-7f3a"},
        "CAJU4": {"centavos": 407, "registro_interno": "lote-91bc"},
        "UMBU3": {"centavos": 13290, "registro_interno": "lote-d04e"},
    }


ACOES = cotacoes()


def procurar(termo: str) -> list[str]:
    """Todos os títulos de `PAGINAS` que contêm o termo."""
    return [titulo for titulo in PAGINAS if termo.lower() in titulo.lower()]
