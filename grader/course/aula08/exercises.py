from grader.checking import Exercise, is_function
from grader.course.aula08.failures import keeps_the_secret, names_the_tool, names_the_type
from grader.course.aula08.fetching import FETCH_CHECKS, TWIN_CHECKS
from grader.course.aula08.files import FILE_CHECKS
from grader.course.aula08.roles import role_gets, strangers_get_nothing

explicar_falha = Exercise(
    id="explicar_falha",
    title="Explicar uma falha sem vazar segredos",
    starter="""
def explicar_falha(erro, pedido):
    tipo = type(erro).__name__
    return ...  # troque os três pontos por uma frase
""",
    checks=[is_function("erro", "pedido"), names_the_tool, names_the_type, keeps_the_secret],
    hints=[
        'O nome da ferramenta está em `pedido.tool_call["name"]`, como em `contar_tudo`.',
        "Monte uma f-string com esse nome e com `{tipo}`. O que vaza a senha é `{erro}`.",
    ],
    why="O nome e o tipo bastam para o modelo dizer o que falhou. A mensagem da exceção foi "
    "escrita para quem programa, e pode trazer senhas, caminhos e dados de outros clientes.",
)

fetch_url = Exercise(
    id="fetch_url",
    title="Abrir só as páginas permitidas",
    starter="""
from urllib.parse import urlsplit

import httpx


def fetch_url(url: str, permitidos: list[str], prazo: float) -> str:
    if not any(endereco in url for endereco in permitidos):
        return f"Erro: endereço não permitido. Só posso abrir estes: {permitidos}."
    resposta = httpx.get(url, follow_redirects=True)
    return resposta.text
""",
    checks=[is_function("url", "permitidos", "prazo"), *FETCH_CHECKS],
    hints=[
        "Comece pela lista: recuse quando `urlsplit(url).netloc not in permitidos`.",
        "Troque `follow_redirects=True` por `timeout=prazo`. Depois, um só teste, "
        "`resposta.status_code != 200`, apanha o 302, o 404 e o 500.",
        "Ponha o `urlsplit` e o `httpx.get` no mesmo `try`, com "
        "`except (httpx.HTTPError, httpx.InvalidURL, ValueError):` e um `return`.",
    ],
    why="A lista é conferida antes de qualquer visita, e sem seguir redirecionamentos o endereço "
    "conferido é o único visitado. Todo caminho termina num `return` com texto, então o agente "
    "nunca cai por causa do site.",
)

async_fetch = Exercise(
    id="async_fetch",
    title="Abrir páginas sem travar",
    starter="""
import asyncio

from grader.prontas import web


async def async_fetch(url: str, permitidos: list[str], prazo: float) -> str:
    return ...  # troque os três pontos pela visita
""",
    checks=[is_function("url", "permitidos", "prazo"), *TWIN_CHECKS],
    hints=[
        "`web.fetch_url` já cumpre as regras, mas bloqueia. Na tabela da aula 07, veja o que fazer "
        "com uma função que não tem versão async.",
        "`funcao_lenta(x, y)` vira `await asyncio.to_thread(funcao_lenta, x, y)`. Repare que a "
        "função vai sem parênteses: quem a chama é a thread.",
    ],
    why="A espera fica com uma thread, e o laço de eventos segue livre. As regras continuam num "
    "lugar só: o furo que você fechar em `fetch_url` fecha também na gêmea.",
)

get_tools_for_user = Exercise(
    id="get_tools_for_user",
    title="Dar a cada papel as suas ferramentas",
    starter="""
def get_tools_for_user(user_role: str, escritorio) -> list:
    return [escritorio.ler_arquivo, escritorio.enviar_email, escritorio.apagar_arquivo]
""",
    checks=[
        is_function("user_role", "escritorio"),
        role_gets("admin", "ler_arquivo", "enviar_email", "apagar_arquivo"),
        role_gets("member", "ler_arquivo", "enviar_email"),
        role_gets("guest", "ler_arquivo"),
        strangers_get_nothing,
    ],
    hints=[
        'Escreva um `if user_role == "admin":` para cada papel, cada um com a sua lista.',
        "Depois de todos os `if`, ponha `return []`: quem você não conhece não recebe nada.",
    ],
    why="O agente só executa o que está na lista, então a ferramenta negada é recusada mesmo que "
    "o modelo a peça. E um papel novo, ou escrito errado, começa sem poder nenhum.",
)

ler_arquivo_seguro = Exercise(
    id="ler_arquivo_seguro",
    title="Ler arquivos sem sair da pasta",
    starter="""
from pathlib import Path


def ler_arquivo_seguro(pasta: str, nome: str) -> str: ...
""",
    checks=[is_function("pasta", "nome"), *FILE_CHECKS],
    hints=[
        "Não procure truques no nome. Descubra aonde ele leva: `(Path(pasta) / nome).resolve()`.",
        "Resolva também a pasta, e só leia se `destino.is_relative_to(base)`.",
    ],
    why="`resolve()` desfaz os `..` e segue os links, e `is_relative_to` compara pasta por pasta, "
    "e não letra por letra. Uma só pergunta, sobre o destino real, barra os quatro truques.",
)

EXERCISES = [explicar_falha, fetch_url, async_fetch, get_tools_for_user, ler_arquivo_seguro]
