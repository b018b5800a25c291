"""A list that comes in pages from a service that limits its callers."""

from collections.abc import Callable
from typing import NamedTuple

from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._sleep import Sleep
from grader.course.familias._snippets import inline
from grader.course.familias._source import Code
from grader.course.familias._stub_draft import StubDraft
from grader.course.familias._stubs import Service
from grader.course.familias._wording import Rule, statement

# A page's items, a failure's status, or a status and the seconds that it asks for.
Step = list[int] | int | tuple[int, int]


class Paging(NamedTuple):
    parameter: str
    first: str
    words: str
    advance: str
    # What a reply says of the other pages, given the sizes of all and its own position.
    fields: Callable[[list[int], int], dict[str, object]]


# fmt: off
_LISTS = [
    ("juntar_boletos", "Uma escola busca no banco os números dos boletos em aberto"),
    ("juntar_notas_fiscais", "Um contador busca na prefeitura os números das notas de um cliente"),
    ("juntar_coletas", "Uma loja busca na transportadora os números das coletas da semana"),
    ("juntar_guias", "Uma clínica busca no convênio os números das guias autorizadas"),
]
_PAGINGS = [
    Paging("cursor", "None",
           "O primeiro `cursor` é `None`. Cada página traz em `proxima` o cursor da seguinte, ou "
           "`None`, se for a última.",
           'if resposta["proxima"] is None:\n    return itens\ncursor = resposta["proxima"]',
           lambda sizes, at: {"proxima": "kdwqzmhx"[at] + "7" if at + 1 < len(sizes) else None}),
    Paging("pagina", "1",
           "A primeira `pagina` é a 1. Cada uma traz em `paginas` quantas são ao todo.",
           'if pagina == resposta["paginas"]:\n    return itens\npagina += 1',
           lambda sizes, _: {"paginas": len(sizes)}),
    Paging("pular", "0",
           "`pular` é quantos itens a API já mandou, contando os que você descartou: começa em 0. "
           "Cada página traz em `total` o tamanho da lista inteira.",
           'pular += len(resposta["itens"])\nif pular == resposta["total"]:\n    return itens',
           lambda sizes, _: {"total": sum(sizes)}),
]
# fmt: on


def _indented(source: str, levels: int) -> str:
    return "\n".join("    " * levels + line for line in source.splitlines())


def _write(draw: Draw) -> Variant:
    name, setting = draw.pick(_LISTS)
    paging = draw.pick(_PAGINGS)
    pause, most, budget = draw.between(2, 4), draw.between(3, 4), draw.between(20, 29)
    wanted, floor = draw.between(5, 6), 10 * draw.between(20, 60)
    # fmt: off
    wait = draw.pick([
        Rule(f"o valor de `espera` ou, na falta dela, {pause} segundos",
             f'espera = int(resposta.get("espera", {pause}))'),
        Rule(f"o valor de `espera`, mas nunca menos de {pause} segundos, que valem também na falta "
             "dela", f'espera = max(int(resposta.get("espera", {pause})), {pause})'),
        Rule(f"o valor de `espera` mais 1 segundo de folga ou, na falta dela, {pause} segundos",
             f'espera = int(resposta["espera"]) + 1 if "espera" in resposta else {pause}'),
    ])
    limit = draw.pick([
        Rule(f"na {most}ª falha passageira seguida (uma página que chega zera a conta)",
             f"falhas += 1\nif falhas == {most}:"),
        Rule(f"na {most}ª falha passageira, somando as de todas as páginas",
             f"falhas += 1\nif falhas == {most}:"),
        Rule(f"se a próxima espera levasse o total dormido a mais de {budget} segundos",
             f"dormido += espera\nif dormido > {budget}:"),
    ])
    keep = draw.pick([
        Rule("os itens de todas as páginas, na ordem, só com a primeira ocorrência de cada um",
             'for item in resposta["itens"]:\n    if item not in itens:\n'
             "        itens.append(item)"),
        Rule(f"os {wanted} primeiros itens (ou todos, se forem menos), mesmo os repetidos, sem "
             f"pedir mais nada depois de ter {wanted}",
             f'itens += resposta["itens"]\nif len(itens) >= {wanted}:\n'
             f"    return itens[:{wanted}]"),
        Rule(f"os itens que vêm antes do primeiro menor que {floor} (ou todos, se não houver um), "
             "mesmo os repetidos, sem pedir mais nada depois de vê-lo",
             f'for item in resposta["itens"]:\n    if item < {floor}:\n        return itens\n'
             "    itens.append(item)"),
    ])
    # fmt: on
    key, counter = paging.parameter, limit.source.split()[0]
    draft = StubDraft(
        name,
        ["pedir", "dormir"],
        [
            f"itens, {key}, {counter} = [], {paging.first}, 0\nwhile True:",
            f'    resposta = pedir({key})\n    status = resposta["status"]',
            "    if status == 429 or status >= 500:",
            _indented(f"{wait.source}\n{limit.source}", 2),
            '            return f"Erro: a API continua respondendo {status}. Tente mais tarde."',
            "        dormir(espera)\n        continue",
            '    if status != 200:\n        return f"Erro: a API recusou a consulta ({status})."',
            "    falhas = 0" if "seguida" in limit.words else "",
            _indented(f"{keep.source}\n{paging.advance}", 1),
        ],
    )

    def criteria() -> list[Code]:
        secret = f"tk{draw.between(100, 999)}"
        a, b, c, d, e, f = draw.sample(range(floor + 1, floor + 99), 6)
        long = draw.between(6, 9)
        # Two waits that spend the whole budget, and no more.
        rest = budget - long - 2 * ("folga" in wait.words)

        def row(*steps: Step) -> list[object]:
            sizes = [len(each) for each in steps if isinstance(each, list)]
            replies: list[object] = []
            pages = 0
            for step in steps:
                if isinstance(step, list):
                    replies.append({"status": 200, "itens": step, **paging.fields(sizes, pages)})
                    pages += 1
                elif isinstance(step, tuple):
                    replies.append({"status": step[0], "espera": str(step[1])})
                else:
                    replies.append({"status": step, **({"erro": secret} if step < 429 else {})})
            return [Service([key], replies), Sleep()]

        def errors(label: str, *rows: list[object]) -> Code:
            statuses = ["401", "404", "429", "500", "502", "503"]
            return draft.acts(label, *rows, quotes=statuses, secrets=[secret])

        # An empty page would leave an offset where it was.
        gap: list[Step] = [] if key == "pular" else [[]]
        return [
            draft.acts(
                "Vira as páginas e para na hora certa",
                row([a, b], [c, d]),
                row([]),
                row([a], *gap, [b, c]),
                row([a, b, a], [b, floor], [c, floor - 1, d], [e]),
                row([a, b, c], [d, e, f], [b]),
            ),
            draft.acts(
                "Espera o tempo certo e pede a mesma página",
                row([a], (429, long), [b]),
                row(500, [a], (503, 1), [b]),
                row(429, 502, [a]),
                row((503, 0), [a]),
            ),
            errors(
                "Desiste na hora certa, sem meia lista e sem o token",
                row([a], 401, [b]),
                row(503, 404, [a]),
                row([a], *[(429, 1)] * (most - 1), 503, [b]),
                row(*[500] * (most - 1), [a], (429, 1), [b]),
                row((429, long), [a], (503, rest), [b]),
                row((429, long), [a], (503, rest + 1), [b]),
                row((429, long)),
            ),
        ]

    return draft.variant(
        "Ler uma lista em páginas, com paciência",
        statement(
            f"{setting}. A API manda a lista em páginas de tamanho variável, e nem sempre atende.",
            f'`pedir({key})` devolve um dicionário. Com `"status": 200`, ele é uma página, com '
            f"uma lista de inteiros em `itens`, que pode vir vazia. {paging.words}",
            "O status 429 e os de 500 para cima são falhas passageiras, e podem trazer `espera`, "
            'um texto com os segundos, como `"7"`. Os outros são definitivos. Uma falha pode '
            "trazer também `erro`, que repete o token. Para esperar, chame `dormir(segundos)`.",
            subject=f"a função `{draft.signature}`",
            demands=[
                f"devolve uma lista com {keep.words}",
                "pede as páginas na ordem, sem passar da última nem repetir uma que já chegou",
                f"depois de uma falha passageira, dorme {wait.words}, e pede a mesma página",
                f"desiste, sem dormir, numa falha definitiva ou {limit.words}",
                "ao desistir, devolve `Erro:` e uma frase com o último status, sem o token",
            ],
        ),
        criteria,
        hints=[
            "Use um `while True` só, com um `pedir` por volta. A posição na lista só avança "
            "quando chega uma página: depois de dormir, dê `continue`.",
            "Numa falha passageira, a ordem é: calcular a espera, ver se é hora de desistir e só "
            f"então dormir. Para a espera: {inline(wait.source)}.",
            "Numa página, primeiro guarde os itens, depois veja se ela era a última.",
        ],
        why="Cada volta faz uma requisição e decide uma coisa: esperar, desistir ou avançar. Como "
        "a posição só muda com uma página na mão, repetir nunca pula nem duplica itens.",
        symptoms={
            r"dormir recebe um número, e veio str": "`espera` é um texto. Converta-o em número."
        },
    )


FAMILY = Family("16", "páginas e esperas de uma API", _write)
