"""Um projeto de mentira, guardado num dicionário, e a busca que a aula 01 oferece ao modelo."""

ARQUIVOS = {
    "carrinho.py": "total = sum(precos)\ntotal += frete",
    "cliente.py": "nome = 'Ana'\ncep = '50030-230'",
    "entrega.py": "prazo = 5\npeso = 2\nfrete = 12 * peso",
}


def search_files(pattern: str) -> str:
    """Procura um texto em `ARQUIVOS` e devolve o arquivo e a linha de cada ocorrência."""
    achados = [
        f"{nome}, linha {numero}"
        for nome, texto in ARQUIVOS.items()
        for numero, linha in enumerate(texto.splitlines(), 1)
        if pattern in linha
    ]
    return "; ".join(achados) or f"Não achei {pattern} em nenhum arquivo."
