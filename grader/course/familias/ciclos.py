"""One manual cycle, with a shortcut past the second call and rules on what that call carries."""

from grader.checking import is_function
from grader.course.aula04._requests import SYMPTOMS
from grader.course.familias._desks import DESKS, Desk
from grader.course.familias._dry_run import DryRun
from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._snippets import function
from grader.course.familias._source import Code, code
from grader.course.familias._wording import Returned, Rule, statement

_IMPORTS = "from langchain_core.messages import HumanMessage, ToolMessage\n\n\n"

# fmt: off
_OFFERS = [
    Rule("não leva ferramenta nenhuma", "llm"),
    Rule("leva só as ferramentas que o modelo acabou de pedir",
         "llm.bind_tools([f for f in ferramentas if f.name in nomes])"),
    Rule("leva só as ferramentas que o modelo ainda não pediu (sempre sobra alguma)",
         "llm.bind_tools([f for f in ferramentas if f.name not in nomes])"),
]
_REMINDERS = [
    Rule("a pergunta outra vez, igual à primeira", "pergunta"),
    Rule("`Já consultei: ` seguido dos nomes das ferramentas pedidas, um por pedido, na ordem, "
         "separados por vírgula e espaço", '"Já consultei: " + ", ".join(nomes)'),
    Rule("`Resultados enviados: 3`, com o número de pedidos no lugar do 3",
         '"Resultados enviados: " + str(len(nomes))'),
]
_RETURNS = [
    Returned("a lista dos nomes das ferramentas executadas, um por pedido, na ordem",
             "nomes", "nomes"),
    Returned("o número de pedidos executados", "len(textos)", "quantos"),
    Returned("um dicionário que liga o id de cada pedido executado ao resultado dele, em texto",
             '{p["id"]: t for p, t in zip(resposta.tool_calls, textos)}', "resultados"),
]
# fmt: on


def _shortcut(draw: Draw, desk: Desk) -> tuple[Rule, list[tuple[str, str]]]:
    """The rule, whose source lists the results that end the cycle, and the scenes that try it."""
    action = desk.action
    # fmt: off
    return draw.pick([
        (Rule(f"Se algum pedido foi de `{action}`, o `texto` é o resultado do primeiro deles",
              f'[t for n, t in zip(nomes, textos) if n == "{action}"]'),
         [(f"Com dois pedidos de `{action}` entre outros", "a0 x1 x2 b0")]),
        (Rule("Se algum resultado começa com `Erro`, o `texto` é o primeiro desses erros",
              '[t for t in textos if t.startswith("Erro")]'),
         [("Com dois resultados de erro entre outros", "a0 b1e a2E b3"),
          ("Com `Erro` no meio de um resultado", "c0n")]),
        (Rule("Se todos os pedidos foram à mesma ferramenta (um pedido só também conta), o `texto` "
              "é o resultado do primeiro", "textos if len(set(nomes)) == 1 else []"),
         [("Com dois pedidos à mesma ferramenta", "a0 a1"), ("Com um pedido só", "b2")]),
    ])
    # fmt: on


def _write(draw: Draw) -> Variant:
    desk = draw.pick(DESKS)
    name = f"ciclo_da_{desk.id}"
    heading = f"def {name}(llm, ferramentas, pergunta)"
    shortcut, scenes = _shortcut(draw, desk)
    offer, reminder, second = draw.pick(_OFFERS), draw.pick(_REMINDERS), draw.pick(_RETURNS)
    notice = draw.pick(["Vou chamar um atendente.", "Faça uma pergunta por vez.", "Não concluí."])
    source = function(
        heading,
        "por_nome = {ferramenta.name: ferramenta for ferramenta in ferramentas}",
        "resposta = llm.bind_tools(ferramentas).invoke([HumanMessage(pergunta)])",
        "mensagens, nomes, textos = [HumanMessage(pergunta), resposta], [], []",
        "for pedido in resposta.tool_calls:",
        '    resultado = str(por_nome[pedido["name"]].invoke(pedido["args"]))',
        '    mensagens.append(ToolMessage(resultado, tool_call_id=pedido["id"]))',
        '    nomes.append(pedido["name"])\n    textos.append(resultado)',
        f"atalhos = {shortcut.source}",
        "if not nomes:\n    texto = resposta.content",
        "elif atalhos:\n    texto = atalhos[0]",
        f"else:\n    mensagens.append(HumanMessage({reminder.source}))",
        f"    final = {offer.source}.invoke(mensagens)",
        f'    texto = "{notice}" if final.tool_calls else final.content',
        f"return texto, {second.source}",
    )
    dry = DryRun(draw, desk, name, source, "llm", ("texto", second.name))

    def criteria() -> list[Code]:
        return [
            dry.criterion("Sem pedidos, fica na primeira resposta", ("Sem pedidos", "")),
            dry.criterion("Monta a segunda chamada", ("Com 3 pedidos", "a0 c1 a2")),
            dry.criterion("Usa o atalho quando ele vale", *scenes),
            dry.criterion(
                "Não atende a uma segunda leva",
                ("Com um modelo que pede de novo na segunda resposta", "b0 c0 | a1"),
            ),
        ]

    return Variant(
        id=name,
        title=f"Um ciclo econômico para a {desk.place}",
        statement=statement(
            f"Uma {desk.place} paga por chamada ao modelo e quer fazer no máximo duas por "
            "pergunta. Escreva à mão o ciclo que vai da `pergunta` ao `texto` que o cliente lê. "
            "As ferramentas pedidas sempre existem e não levantam exceções.",
            "1. Envie a `pergunta`, numa conversa nova, com todas as `ferramentas`. Se a resposta "
            "não traz pedidos, o `texto` é o dela.\n"
            "2. Se traz, execute todos, na ordem, uma vez cada, e passe cada resultado por `str`.\n"
            f"3. Há um atalho. {shortcut.words}, e o modelo não é chamado de novo.\n"
            "4. Fora do atalho, reenvie a pergunta, a resposta do modelo e os resultados, cada um "
            f"com o seu id, e feche com mais uma mensagem do usuário: {reminder.words}. Essa "
            f"segunda chamada {offer.words}.\n"
            "5. O `texto` é o da segunda resposta. Se ela ainda trouxer pedidos, não os execute: o "
            f"`texto` é `{notice}`",
            subject=f"a função `{heading[4:]}`",
            demands=[
                "segue os cinco passos, com os textos exatos, sem alterar a lista `ferramentas`",
                f"devolve sempre o par `(texto, {second.name})`, em que `{second.name}` é "
                f"{second.words}",
            ],
        ),
        starter=f"{_IMPORTS}{heading}: ...",
        answer=_IMPORTS + source,
        contract=[code(is_function, "llm", "ferramentas", "pergunta")],
        visible=criteria(),
        concealed=criteria(),
        symptoms=SYMPTOMS,
        hints=[
            "Enquanto executa os pedidos, guarde os nomes numa lista e os resultados em outra. O "
            "atalho e a segunda chamada saem delas.",
            "`bind_tools` devolve um modelo novo e não mexe no `llm`: cada chamada pode levar uma "
            f"lista diferente. Para a segunda, serve `{offer.source}`.",
        ],
        why="O modelo não guarda nada de uma chamada para a outra, nem as ferramentas. Por isso é "
        "o seu programa que decide o que vai na segunda, e se ela precisa acontecer.",
    )


FAMILY = Family("04", "ciclo manual", _write)
