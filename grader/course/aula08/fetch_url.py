from grader.checking import Exercise, is_function
from grader.course.aula08._fetch_rules import RULES, SYMPTOMS, opens

EXERCISE = Exercise(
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
    checks=[is_function("url", "permitidos", "prazo"), opens, *RULES],
    symptoms=SYMPTOMS,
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
