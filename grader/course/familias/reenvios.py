"""A batch of webhook deliveries, some forged and some repeated, each to take effect once."""

from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._source import Code
from grader.course.familias._stub_draft import StubDraft
from grader.course.familias._stubs import Raises, Service
from grader.course.familias._wording import Rule, statement

# fmt: off
# The function, who sends, the action, what that does, and the field that it takes.
_SENDERS = [
    ("tratar_avisos_de_pix", "Dois bancos avisam a sua loja de cada Pix recebido",
     "creditar", "lança o valor no caixa", "centavos"),
    ("tratar_avisos_de_carga", "Dois fornecedores avisam o seu depósito de cada carga entregue",
     "estocar", "soma as caixas ao estoque", "caixas"),
    ("tratar_avisos_de_venda", "Dois sites avisam o seu teatro de cada venda",
     "reservar", "tira os lugares da bilheteria", "lugares"),
    ("tratar_avisos_de_compra", "Dois postos avisam o seu clube de vantagens de cada compra",
     "pontuar", "soma os pontos ao saldo", "pontos"),
]
_ORIGINS = ["norte", "sul"]
_IDENTITIES = [
    Rule("têm o mesmo `id`, venham de que `origem` vierem", 'aviso["id"]'),
    Rule("têm o mesmo `id` e a mesma `origem`, pois cada uma numera os seus",
         '(aviso["origem"], aviso["id"])'),
    Rule("têm o mesmo `id`, sem contar a diferença entre maiúsculas e minúsculas nem a `origem`",
         'aviso["id"].lower()'),
]
_FAILURES = [
    Rule("o código é 503, e o aviso não conta como tratado, para o reenvio ter a sua chance",
         "return 503"),
    Rule("o código é 202, e o aviso conta como tratado: a ação pode ter acontecido, e uma pessoa "
         "vai conferir", "tratados[chave] = VALOR\nreturn 202"),
]
_RESULTS = [
    Rule("a lista dos códigos, um por entrega, na ordem", "return codigos"),
    Rule("um dicionário que liga cada código que apareceu a quantas vezes apareceu",
         "return {codigo: codigos.count(codigo) for codigo in codigos}"),
    Rule("a lista dos pares `[id, código]`, um por entrega, na ordem, com o `id` como chegou",
         'return [[aviso["id"], codigo] for aviso, codigo in zip(entregas, codigos)]'),
]
# fmt: on


def _write(draw: Draw) -> Variant:
    name, story, action, effect, field = draw.pick(_SENDERS)
    value, patience = f'aviso["{field}"]', draw.between(3, 9) * 60
    most = draw.between(6, 9) * 10
    # fmt: off
    gate = draw.pick([
        Rule(f"se a `idade` passa de {patience} segundos, o código é 400",
             f'if aviso["idade"] > {patience}:\n        return 400'),
        Rule(f"se `{field}` não está entre 1 e {most}, inclusive, o código é 422",
             f"if not 1 <= {value} <= {most}:\n        return 422"),
    ])
    repeat = draw.pick([
        Rule("o código é 200", "return 200"),
        Rule(f"o código é 200 se `{field}` é igual ao da entrega tratada, e 409 se mudou",
             f"return 200 if tratados[chave] == {value} else 409"),
    ])
    # fmt: on
    identity, failure, result = map(draw.pick, (_IDENTITIES, _FAILURES, _RESULTS))
    on_failure = failure.source.replace("VALOR", value).replace("\n", "\n        ")
    draft = StubDraft(
        name,
        ["entregas", action],
        [
            "tratados = {}\n\ndef tratar(aviso):",
            '    if not aviso["assinatura_confere"]:\n        return 401',
            f"    {gate.source}",
            f"    chave = {identity.source}",
            f"    if chave in tratados:\n        {repeat.source}",
            f"    try:\n        {action}({value})",
            f"    except TimeoutError:\n        {on_failure}",
            f"    tratados[chave] = {value}\n    return 201\n",
            "codigos = [tratar(aviso) for aviso in entregas]",
            result.source,
        ],
    )

    def criteria() -> list[Code]:
        first, second, third = (f"av-{n}" for n in draw.sample(range(10, 99), 3))
        amount, other = draw.sample(range(2, 50), 2)
        here, there = draw.sample(_ORIGINS, 2)

        def notice(notice_id: str, size: int = amount, **changes: object) -> dict[str, object]:
            usual = {"origem": here, field: size, "idade": 5, "assinatura_confere": True}
            return {"id": notice_id, **usual, **changes}

        def row(*notices: object, replies: tuple[object, ...] = (None,)) -> list[object]:
            return [list(notices), Service([field], list(replies))]

        one, forged = notice(first), notice(first, other, assinatura_confere=False)
        timeout = Raises(TimeoutError, "sem resposta")
        return [
            draft.acts(
                "Cumpre cada aviso novo", row(one, notice(second), notice(third, other)), row()
            ),
            draft.acts(
                "Reconhece o aviso repetido",
                row(one, notice(second, other), notice(first, idade=40)),
                row(one, notice(first, other), one),
                row(one, notice(first, origem=there)),
                row(one, notice(first.upper())),
            ),
            draft.acts(
                "Uma entrega recusada não conta como tratada",
                row(forged, one, forged),
                row(forged | {"idade": patience + 1, field: 0}),
                row(notice(first, idade=patience + 1), notice(first, idade=patience)),
                row(notice(first, most + 1), notice(first, most)),
                row(notice(first, 0), notice(first, 1), notice(first, 0, idade=patience + 1)),
            ),
            draft.acts(
                "Cumpre a regra para a ação que fica sem resposta",
                row(one, notice(second, other), one, one, replies=(timeout, None)),
            ),
        ]

    return draft.variant(
        "Tratar cada aviso uma vez só",
        statement(
            f"{story}, por webhook. Um aviso pode chegar mais de uma vez. `entregas` é a lista do "
            "que chegou, em ordem. Cada item é um dicionário com os textos `id` e `origem`, os "
            f"inteiros `{field}` e `idade` (em segundos) e o booleano `assinatura_confere`.",
            f"`{action}({field})` {effect}, e não confere nada. Duas entregas são do mesmo aviso "
            f"quando {identity.words}. Cada chamada da sua função começa sem nenhum aviso tratado.",
            f"Cada entrega ganha um código HTTP, pela primeira regra abaixo que servir, e só a "
            f"quarta chama `{action}`.",
            subject=f"a função `{draft.signature}` segue estas regras",
            demands=[
                "se a assinatura não confere, o código é 401",
                gate.words,
                f"se o aviso já foi tratado, {repeat.words}",
                f"senão, chama `{action}` uma vez: o aviso fica tratado, e o código é 201. Mas, se "
                f"ela levantar `TimeoutError`, {failure.words}",
                f"no fim, devolve {result.words}",
            ],
        ),
        criteria,
        hints=[
            "Escreva uma função interna que trata uma entrega e devolve o código dela, com um "
            "`return` para cada regra.",
            f"Guarde os avisos tratados num dicionário, com a chave `{identity.source}`. Uma "
            "entrega recusada não entra nele.",
        ],
        why="Um aviso só é anotado depois de passar pela portaria. Se uma entrega falsa pudesse "
        "ocupar o `id`, a verdadeira seria descartada como repetição.",
    )


FAMILY = Family("20", "avisos que chegam duas vezes", _write)
