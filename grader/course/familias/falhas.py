"""A service that fails: when to insist, when to ask the spare one, and what the model is told."""

from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._source import Code
from grader.course.familias._stub_draft import StubDraft
from grader.course.familias._stubs import Raises, Service
from grader.course.familias._wording import Rule, statement

# fmt: off
# The function, who wants what, the parameter, and a reply.
_SERVICES = [
    ("sondar_entrega", "Uma loja consulta a transportadora para saber onde está cada entrega",
     "rastreio", "Saiu do centro de distribuição de Recife e chega até sexta"),
    ("sondar_boleto", "Uma escola consulta o banco para saber se cada boleto foi pago",
     "boleto", "Pagamento recebido ontem, com baixa prevista para amanhã"),
    ("sondar_exame", "Uma clínica consulta o laboratório para saber se cada exame ficou pronto",
     "protocolo", "Amostra em análise, com laudo previsto para segunda-feira"),
    ("sondar_conserto", "Uma seguradora consulta a oficina para saber como vai cada conserto",
     "ordem", "Funilaria concluída, à espera do para-choque que vem de Betim"),
]
_RESERVES = [
    Rule("falhou, seja como for", "desfecho != 200"),
    Rule("levantou uma exceção", "isinstance(desfecho, str)"),
    Rule("falhou, e não foi com o status 404", "desfecho not in (200, 404)"),
]
# fmt: on
_ATTEMPT = """def tentar(servico):
    try:
        resposta = servico({0})
    except Exception as erro:
        return type(erro).__name__, ""
    return resposta["status"], resposta["texto"]
"""


def _write(draw: Draw) -> Variant:
    name, setting, key, reply = draw.pick(_SERVICES)
    size, tries, width = draw.between(5, 8), draw.between(2, 4), draw.between(24, 40)
    passing = draw.pick(["TimeoutError", "ConnectionError"])
    # fmt: off
    valid = draw.pick([
        Rule(f"tem exatamente {size} algarismos, e nada mais",
             f"not {key}.isdigit() or len({key}) != {size}"),
        Rule(f"tem de {size - 2} a {size} caracteres, todos algarismos",
             f"not ({key}.isdigit() and {size - 2} <= len({key}) <= {size})"),
        Rule(f"tem de 1 a {size} caracteres, todos algarismos, e não começa com zero",
             f'not {key}.isdigit() or len({key}) > {size} or {key}.startswith("0")'),
    ])
    retry = draw.pick([
        Rule(f"um `{passing}`", f'desfecho != "{passing}"'),
        Rule(f"um `{passing}` ou o status 503", f'desfecho not in ("{passing}", 503)'),
        Rule("um status de 500 para cima", "isinstance(desfecho, str) or desfecho < 500"),
    ])
    cut = draw.pick([
        Rule(f"cortado nos primeiros {width} caracteres", f"texto[:{width}]"),
        Rule(f"inteiro, se tiver até {width} caracteres; senão, os primeiros {width}, seguidos "
             "de `...`",
             f'texto if len(texto) <= {width} else texto[:{width}] + "..."'),
        Rule(f"sem os espaços das pontas e, depois, cortado nos primeiros {width} caracteres",
             f"texto.strip()[:{width}]"),
    ])
    # fmt: on
    reserve = draw.pick(_RESERVES)
    draft = StubDraft(
        name,
        [key, "principal", "reserva"],
        [
            _ATTEMPT.format(key),
            f'if {valid.source}:\n    return "Erro: código inválido. Confira com o cliente."',
            f"for _ in range({tries}):\n    desfecho, texto = tentar(principal)",
            f"    if {retry.source}:\n        break",
            f"if {reserve.source}:\n    desfecho, texto = tentar(reserva)",
            "if desfecho != 200:",
            '    return f"Erro: a consulta falhou ({desfecho}). Avise o cliente."',
            f"return {cut.source}",
        ],
    )

    def criteria() -> list[Code]:
        digits, secret = str(draw.between(10**8, 10**9 - 1)), f"jabuti{draw.between(10, 99)}"
        good, leak = digits[:size], f"senha={secret}"
        kinds = [TimeoutError, ConnectionError, draw.pick([KeyError, RuntimeError, ValueError])]
        statuses = [draw.pick([204, 302]), 404, 429, 500, 503]
        failures: list[object] = [Raises(kind, leak) for kind in kinds]
        failures += [{"status": each, "texto": leak} for each in statuses]
        names = [*(kind.__name__ for kind in kinds), *map(str, statuses)]

        brief = failures[-1] if "500" in retry.source else failures[names.index(passing)]

        def ok(text: str) -> object:
            return {"status": 200, "texto": text}

        def row(given: str, *replies: object, spare: object = ok("Em dia")) -> list[object]:
            return [given, Service([key], replies), Service([key], [spare])]

        texts = ["A caminho  ", f"  {reply}", reply[: width - 1] + ".", reply[:width] + "."]
        codes = [digits[:each] for each in (size + 1, size - 1, size - 2, size - 3, 0)]
        codes += [good[:-1] + "x", "0" + good[1:], good[:-1] + "0"]
        # What `int` and a regular expression's `$` let through.
        codes += ["-" + good[1:], good + "\n"]
        return [
            draft.acts(
                "Devolve o texto de uma consulta que dá certo",
                *(row(good, ok(each)) for each in texts),
            ),
            draft.acts(
                "Confere o código antes de consultar", *(row(each, ok("Feito")) for each in codes)
            ),
            draft.acts(
                "Insiste ou passa à reserva, conforme a falha",
                *(row(good, each, ok(reply), spare=ok(reply.upper())) for each in failures),
                row(good, *[brief] * (tries - 1), ok(reply)),
            ),
            draft.acts(
                "Desiste na hora certa, com um erro que cita a última falha e não vaza nada",
                *(row(good, each, spare=failures[at - 2]) for at, each in enumerate(failures)),
                row(good, brief, failures[4], spare=failures[2]),
                quotes=names,
                secrets=[secret],
                slip=(
                    f"O total de {tries} chamadas já inclui a primeira.",
                    f"range({tries})",
                    f"range({tries + 1})",
                ),
            ),
        ]

    return draft.variant(
        "Consultar um serviço que falha",
        statement(
            f"{setting}, e o serviço vive caindo. Escreva a função que a ferramenta do agente vai "
            "usar: aconteça o que acontecer, ela devolve um texto.",
            f"`principal({key})` e `reserva({key})` são duas funções que fazem a mesma consulta. "
            'Cada uma devolve um dicionário como `{"status": 200, "texto": "..."}` ou levanta uma '
            "exceção, de qualquer tipo. Só o status 200 é sucesso. Nas falhas, a mensagem da "
            "exceção e o `texto` podem trazer senhas.",
            subject=f"a função `{draft.signature}`",
            demands=[
                f"só consulta se o texto `{key}` {valid.words}; senão, devolve `Erro:` e o motivo",
                f"chama `principal` e, enquanto a falha for {retry.words}, chama de novo, sem "
                f"esperar, até o total de {tries} chamadas",
                f"chama `reserva`, uma vez, só se a última chamada a `principal` {reserve.words}",
                f"no sucesso de qualquer das duas, devolve o `texto` {cut.words}",
                "sem sucesso, devolve `Erro:` e uma frase com o status ou o tipo da exceção (como "
                "`TimeoutError`) da última chamada feita, sem a mensagem nem o `texto` da falha",
            ],
        ),
        criteria,
        hints=[
            "Uma chamada pode acabar de dois jeitos, com exceção ou com status. Escreva uma função "
            "auxiliar que chama um serviço e conta como acabou, e use-a para os dois.",
            "Depois vêm três passos: um `for` com `break` para `principal`, um `if` para "
            "`reserva` e a escolha entre o erro e o texto.",
            f"Na auxiliar, ponha `resposta = servico({key})` num `try`. No `except Exception as "
            'erro`, devolva `type(erro).__name__, ""`; se não houve exceção, devolva '
            '`resposta["status"], resposta["texto"]`.',
        ],
        why="`tentar` reduz exceções e status a um `desfecho` só, e joga fora a mensagem da "
        "exceção ali mesmo. O erro é montado apenas com o `desfecho`, e por isso não tem como "
        "levar uma senha ao modelo.",
    )


FAMILY = Family("08", "falhas de um serviço", _write)
