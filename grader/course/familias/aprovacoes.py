"""Taking an agent through its pauses: what is refused, what goes by itself, what a person sees."""

from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._paused_agent import PausedAgent, Request
from grader.course.familias._source import Code
from grader.course.familias._stub_draft import StubDraft
from grader.course.familias._stubs import Service
from grader.course.familias._wording import Rule, statement

# fmt: off
# The function, whose agent it is, the tool that moves money and who gets it, and another tool.
_DESKS = [
    ("conduzir_pagamentos", "de uma padaria paga fornecedores", "pagar_conta", "fornecedor",
     ["moinho", "granja", "laticínio"], "trocar_chave"),
    ("conduzir_estornos", "de uma loja devolve dinheiro a clientes", "estornar_compra", "cliente",
     ["ana", "beto", "caio"], "fechar_conta"),
    ("conduzir_diarias", "de uma construtora adianta diárias de viagem", "adiantar_diaria",
     "pessoa", ["dora", "edu", "gil"], "alterar_cadastro"),
]
_AFTERMATHS = [
    Rule("Cada resposta vale só para aquele pedido.", ""),
    Rule("Depois que a pessoa recusa um pedido, ela não é mais consultada: até o fim da conversa, "
         "o que iria para ela é recusado.", "disse_nao"),
]
_RESULTS = [
    Rule("o texto da resposta final do agente", "resposta"),
    Rule('um dicionário com o texto da resposta final, em `"resposta"`, e quantos pedidos foram '
         'recusados, em `"recusados"`',
         '{"resposta": resposta, "recusados": sum(not p for _, _, p in historico)}'),
    Rule('um dicionário com o texto da resposta final, em `"resposta"`, e a lista dos nomes das '
         'ferramentas aprovadas, uma por pedido e na ordem, em `"feitos"`',
         '{"resposta": resposta, "feitos": [n for n, _, p in historico if p]}'),
]
# fmt: on
_LOOP = """estado = agente.invoke({"messages": texto}, config)
while "__interrupt__" in estado:
    decisoes = []
    for pedido in estado["__interrupt__"][0].value["action_requests"]:
        nome, args = pedido["name"], pedido["args"]"""
_RESUME = """        if pode:
            decisoes.append({"type": "approve"})
        else:
            decisoes.append({"type": "reject", "message": "Pedido não autorizado."})
    estado = agente.invoke(Command(resume={"decisions": decisoes}), config)
resposta = estado["messages"][-1].content"""


def _write(draw: Draw) -> Variant:
    name, setting, pay, who, people, other = draw.pick(_DESKS)
    small, large, known = draw.between(5, 20) * 10, draw.between(9, 30) * 100, draw.pick(people)
    paying, value = f'nome == "{pay}"', 'args["reais"]'
    # fmt: off
    barred = draw.pick([
        Rule(f"um `{pay}` de mais de {large} reais", f"{paying} and {value} > {large}"),
        Rule(f"qualquer ferramenta que não seja `{pay}` nem `{other}`",
             f'nome not in ("{pay}", "{other}")'),
        Rule("um pedido igual, no nome e nos argumentos, a outro que já apareceu na conversa",
             "any(n == nome and a == args for n, a, _ in historico)"),
    ])
    free = draw.pick([
        Rule(f"um `{pay}` de até {small} reais", f"{paying} and {value} <= {small}"),
        Rule(f'um `{pay}` de menos de {small} reais com `{who}` igual a `"{known}"`',
             f'{paying} and {value} < {small} and args["{who}"] == "{known}"'),
        Rule(f"um `{pay}` de até {small} reais, se nada foi aprovado ainda na conversa",
             f"{paying} and {value} <= {small} and not any(p for _, _, p in historico)"),
    ])
    # fmt: on
    aftermath, result = draw.pick(_AFTERMATHS), draw.pick(_RESULTS)
    asking = 'perguntar(nome, args).strip().lower() in ("s", "sim")'
    if aftermath.source:
        asking = f"not disse_nao and {asking}\n            disse_nao = not pode"
    remembers = any("historico" in each.source for each in (barred, free, result))
    draft = StubDraft(
        name,
        ["agente", "texto", "config", "perguntar"],
        [
            "historico = []" * remembers,
            aftermath.source and "disse_nao = False",
            _LOOP,
            f"        if {barred.source}:\n            pode = False",
            f"        elif {free.source}:\n            pode = True",
            f"        else:\n            pode = {asking}",
            "        historico.append((nome, args, pode))" * remembers,
            _RESUME,
            f"return {result.source}",
        ],
        imports="from langgraph.types import Command",
    )

    def criteria() -> list[Code]:
        thread, text = str(draw.between(10, 99)), draw.pick(["Resolva tudo.", "Veja a fila."])
        reply, stranger = f"Fim do lote {thread}.", draw.pick([p for p in people if p != known])
        middle = draw.between(small + 2, large - 9)

        def money(amount: int, to: str = known) -> Request:
            return pay, {who: to, "reais": amount}

        def row(*pauses: list[Request], says: tuple[str, ...] = ("sim",)) -> list[object]:
            agent, person = (
                PausedAgent(text, thread, pauses, reply),
                Service(["nome", "args"], says),
            )
            return [agent, text, {"configurable": {"thread_id": thread}}, person]

        edit: Request = (other, {who: stranger})
        novel: Request = ("emitir_vale", {who: known, "reais": 1})
        usual, cheap = money(middle), money(draw.between(2, small - 2))
        answers = ["s", " SIM ", "não", "", "sem chance", "assim não"]
        return [
            draft.acts(
                "Pergunta à pessoa e retoma o agente com a decisão",
                row([usual]),
                row([edit], says=("não",)),
                row(),
            ),
            draft.acts(
                "Conduz várias pausas, com vários pedidos em cada uma",
                row([usual, edit], [money(middle + 1)], says=("sim", "não", "sim")),
                row([edit], [usual], [money(middle + 2)], says=("sim", "sim", "não")),
                slip=(
                    "Sua função só retoma a primeira pausa, e o agente pode pausar de novo.",
                    "while ",
                    "if ",
                ),
            ),
            draft.acts("Só aprova com um sim", *(row([usual], says=(each,)) for each in answers)),
            draft.acts(
                "Aprova sem perguntar só o que a regra 2 deixa",
                *(row([money(small + step)]) for step in (-1, 0, 1)),
                row([money(3, stranger)]),
                row([usual, cheap]),
                row([cheap], [money(1)]),
                row([edit, usual], [cheap], says=("não", "sim")),
                row([usual, cheap], says=("não",)),
                row([usual, edit], [cheap], says=("sim", "não")),
            ),
            draft.acts(
                "Recusa sem perguntar só o que a regra 1 manda",
                row([money(large), money(large + 1), usual]),
                row([novel, edit]),
                row([usual, (novel[0], usual[1])]),
                row([cheap, cheap], [cheap]),
                row([usual], [usual], says=("não", "sim")),
            ),
        ]

    return draft.variant(
        "Conduzir um agente que pede aprovação",
        statement(
            f"O agente {setting} e pausa antes de qualquer ferramenta. Cada pausa traz um ou mais "
            'pedidos em `resultado["__interrupt__"][0].value["action_requests"]`, como '
            f'`{{"name": "{pay}", "args": {{"{who}": "{known}", "reais": 80}}}}`. Outras '
            "ferramentas têm outros argumentos.",
            "Quem recebe cinquenta avisos por dia clica sem ler. Por isso, nem todo pedido vai a "
            "uma pessoa. Para cada um, vale a primeira regra que se aplicar:",
            f"1. Recuse, sem perguntar, {barred.words}.\n"
            f"2. Aprove, sem perguntar, {free.words}.\n"
            "3. Nos outros casos, chame `perguntar(nome, args)`, que devolve o que a pessoa "
            "digitou. Só `s` e `sim` aprovam, sem contar maiúsculas nem espaços nas pontas. "
            f"{aftermath.words}",
            "O `agente` do corretor é uma imitação, que só tem o método `invoke`.",
            subject=f"a função `{draft.signature}`",
            demands=[
                "envia `texto` ao agente e usa esse `config` em todo `invoke`",
                "decide os pedidos na ordem, perguntando no máximo uma vez por pedido",
                'retoma cada pausa com um `Command` que leva `{"type": "approve"}` ou '
                '`{"type": "reject", "message": "o motivo"}` para cada pedido',
                f"quando não há mais pausa, devolve {result.words}",
            ],
        ),
        criteria,
        hints=[
            "Depois de retomado, o agente pode pausar de novo: use um `while`, e dentro dele um "
            "`for` que monta a lista de decisões daquela pausa.",
            "As três regras são um `if`, um `elif` e um `else`. O que vale para a conversa toda "
            "fica em variáveis criadas antes do `while`.",
            'Para retomar: `agente.invoke(Command(resume={"decisions": decisoes}), config)`.',
        ],
        why="A recusa vem antes da aprovação automática, e a pessoa só vê o que sobra, com os "
        "argumentos de verdade. Qualquer resposta que não seja um sim recusa: na dúvida, o "
        "dinheiro fica.",
    )


FAMILY = Family("09", "aprovação humana", _write)
