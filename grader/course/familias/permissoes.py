"""Permission at the moment of running: by role, by whose data it is, by amount and by account."""

from typing import NamedTuple

from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._snippets import inline
from grader.course.familias._source import Code
from grader.course.familias._stub_draft import PEOPLE, StubDraft
from grader.course.familias._stubs import Toolbox
from grader.course.familias._wording import Rule, joined, statement


class _Place(NamedTuple):
    function: str
    where: str
    # From the least trusted to the most; and a tool that reads, one with an amount, a grave one.
    roles: str
    tools: str
    owner: str
    amount: str


# fmt: off
_PLACES = [
    _Place("executar_na_biblioteca", "de uma biblioteca", "leitor atendente chefe",
           "ver_emprestimos renovar_livro perdoar_multa", "titular", "dias"),
    _Place("executar_no_condominio", "de um condomínio", "morador porteiro sindico",
           "ver_boleto reservar_salao bloquear_acesso", "titular", "horas"),
    _Place("executar_na_academia", "de uma academia", "aluno instrutor gerente",
           "ver_treino trancar_plano cancelar_plano", "cliente", "dias"),
    _Place("executar_no_rh", "do RH de uma fábrica", "operador supervisor diretor",
           "ver_holerite marcar_folga encerrar_contrato", "pessoa", "horas"),
]
# fmt: on


def _refuse(condition: str, message: str) -> str:
    return f'if {condition}:\n    return "Erro: {message}."'


def _write(draw: Draw) -> Variant:
    place = draw.pick(_PLACES)
    low, middle, top = roles = place.roles.split()
    read, change, grave = tools = place.tools.split()
    owner, amount, most = place.owner, place.amount, draw.between(5, 20)
    table = {
        low: draw.pick([[read], [read, change]]),
        middle: draw.pick([[read, change], [change], [change, grave]]),
        top: tools,
    }
    theirs, asked = f'args["{owner}"]', f'nome == "{change}" and args["{amount}"]'
    # fmt: off
    stranger = draw.pick([
        Rule("não pode usar nenhuma", "tabela.get(papel, [])"),
        Rule(f"só pode usar `{read}`", f'tabela.get(papel, ["{read}"])'),
    ])
    scope = draw.pick([
        Rule(f'Quem tem o papel `"{low}"` só age sobre si: `{owner}` tem de ser o `nome` do '
             "usuário.",
             _refuse(f'papel == "{low}" and {theirs} != usuario["nome"]',
                     "você só pode agir sobre os seus próprios dados")),
        Rule(f'Para quem não é `"{top}"`, o `{owner}` do pedido é trocado pelo `nome` do usuário '
             "antes de executar, sem dar erro.",
             f'if papel != "{top}":\n    args = {{**args, "{owner}": usuario["nome"]}}'),
        Rule(f"Ninguém usa `{grave}` sobre si: nessa ferramenta, `{owner}` não pode ser o `nome` "
             "do usuário.",
             _refuse(f'nome == "{grave}" and {theirs} == usuario["nome"]',
                     "peça a outra pessoa que faça isso")),
    ])
    limit = draw.pick([
        Rule(f'Em `{change}`, `{amount}` vai até {most}. Só o papel `"{top}"` não tem limite.',
             _refuse(f'{asked} > {most} and papel != "{top}"', f"o limite é de {most} {amount}")),
        Rule(f"Em `{change}`, `{amount}` vai de 1 a {most}, para qualquer papel.",
             _refuse(f'nome == "{change}" and not 1 <= args["{amount}"] <= {most}',
                     f"peça de 1 a {most} {amount}")),
        Rule(f'Em `{change}`, `{amount}` vai até {most * 2} para o papel `"{top}"` e até {most} '
             "para os outros.",
             _refuse(f'{asked} > ({most * 2} if papel == "{top}" else {most})',
                     f"isso passa do seu limite de {amount}")),
    ])
    account = draw.pick([
        Rule("Uma conta suspensa não executa nada.",
             _refuse('usuario["suspenso"]', "a conta está suspensa")),
        Rule(f"Uma conta suspensa só executa `{read}`, desde que o papel permita.",
             _refuse(f'usuario["suspenso"] and nome != "{read}"', "a conta está suspensa")),
        Rule(f'Uma conta suspensa não executa nada, a não ser que o papel seja `"{top}"`.',
             _refuse(f'usuario["suspenso"] and papel != "{top}"', "a conta está suspensa")),
    ])
    # fmt: on
    if read in stranger.words:  # A role of the table can do more than an unknown one.
        table[low] = [read, change]
    entries = "".join(f'    "{role}": {each},\n' for role, each in table.items()).replace("'", '"')
    draft = StubDraft(
        place.function,
        ["usuario", "pedido", "ferramentas"],
        [
            f"tabela = {{\n{entries}}}",
            'papel, nome, args = usuario["papel"], pedido["name"], pedido["args"]',
            f"if nome not in {stranger.source}:",
            '    return f"Erro: seu papel não permite usar {nome}."',
            *(each.source for each in (account, limit, scope)),
            "return ferramentas[nome].invoke(args)",
        ],
    )

    def criteria() -> list[Code]:
        me, other = draw.sample(PEOPLE, 2)
        unknown, hidden = draw.pick(["admin", "visitante", "root"]), "exportar_tudo"
        box = Toolbox([*tools, hidden], f"Feito, protocolo {draw.between(100, 999)}.")

        def row(
            role: str, tool: str, of: str = me, size: int = 2, off: bool = False
        ) -> list[object]:
            arguments = {owner: of, amount: size} if tool == change else {owner: of}
            user = {"nome": me, "papel": role, "suspenso": off}
            return [user, {"name": tool, "args": arguments}, box]

        def usual(role: str, tool: str, off: bool = False) -> list[object]:
            """The rule on the owner has nothing against it."""
            return row(role, tool, other if tool == grave and grave in scope.words else me, off=off)

        allowed = [(role, tool) for role in roles for tool in table[role]]
        allowed += [(unknown, read)] * (read in stranger.words)
        denied = [(r, t) for r in (low, middle, unknown) for t in tools if (r, t) not in allowed]
        return [
            draft.acts("Executa o que o papel permite", *(usual(*each) for each in allowed)),
            draft.acts(
                "Recusa o que está fora da tabela, e cita a ferramenta",
                *(usual(*each) for each in [*denied, (top, hidden), (top, "apagar_tudo")]),
                quotes=[*tools, hidden, "apagar_tudo"],
                slip=(
                    "Sua função executa qualquer ferramenta que exista, seja qual for o papel.",
                    stranger.source,
                    "ferramentas",
                ),
            ),
            draft.acts(
                f"Cumpre a regra sobre `{owner}`",
                *(row(role, tool, other) for role, tool in allowed),
                *(row(role, grave) for role in (middle, top)),
            ),
            draft.acts(
                f"Cumpre o limite de `{amount}`",
                *(row(middle, change, size=each) for each in (most, most + 1, 1, 0)),
                *(row(top, change, size=each) for each in (most + 1, most * 2, most * 2 + 1)),
                row(low, change, size=most + 1),
                slip=("Um pedido bem no limite ainda vale: confira `>` e `>=`.", "] > ", "] >= "),
            ),
            draft.acts(
                "Cumpre a regra das contas suspensas",
                *(usual(role, tool, True) for role in roles for tool in (read, change)),
                usual(top, grave, True),
            ),
        ]

    rows = [f'| `"{role}"` | {joined(f"`{t}`" for t in each)} |' for role, each in table.items()]
    return draft.variant(
        "Conferir a permissão antes de executar",
        statement(
            f"O assistente {place.where} pode pedir qualquer ferramenta, até uma que você não "
            "mostrou a ele. Escreva a função que decide, na hora de executar, se o pedido vale.",
            f'O `usuario` vem do login: `{{"nome": "ana", "papel": "{low}", "suspenso": False}}`. '
            f'O `pedido` vem do modelo: `{{"name": "{read}", "args": {{"{owner}": "ana"}}}}`. '
            f"Todo pedido traz `{owner}`, e os de `{change}` trazem também `{amount}`, um inteiro. "
            "`ferramentas` é um dicionário que liga cada nome à sua ferramenta, e pode ter outras "
            "além das que aparecem nesta tabela:",
            "\n".join(["| Papel | Pode usar |", "|---|---|", *rows]),
            f"Qualquer outro papel {stranger.words}. Além da tabela, valem três regras:",
            f"1. {scope.words}\n2. {limit.words}\n3. {account.words}",
            subject=f"a função `{draft.signature}`",
            demands=[
                "se a tabela e as regras deixam, executa a ferramenta uma vez, com `.invoke` e o "
                "dicionário de argumentos, e devolve o resultado dela",
                "se não deixam, não executa nada e devolve um texto com `Erro:` no começo e o "
                "motivo",
                "quando é só a tabela que barra, cita no erro o nome da ferramenta pedida",
            ],
        ),
        criteria,
        hints=[
            "Escreva um `if` para cada motivo de recusa, cada um com o seu `return`. O `.invoke` "
            "fica na última linha, aonde só chega quem passou por todos.",
            f"Guarde a tabela num dicionário e consulte-o com `{stranger.source}`.",
            f"A regra 1 pode ficar assim: {inline(scope.source)}.",
        ],
        why="Há um único `.invoke`, depois de todas as conferências. E a tabela diz o que pode: "
        "uma ferramenta nova, de que ninguém se lembrou, já nasce proibida.",
    )


FAMILY = Family("08", "permissões", _write)
