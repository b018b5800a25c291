"""One batch of requests, of which some are refused, some repeated and some fail."""

from grader.checking import is_function
from grader.course.aula04._requests import SYMPTOMS
from grader.course.familias._desks import DESKS, Desk
from grader.course.familias._dry_run import DryRun
from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._snippets import block, function, quoted_lines
from grader.course.familias._source import Code, code
from grader.course.familias._wording import Returned, Rule, statement

_IMPORTS = "from langchain_core.messages import ToolMessage\n\n\n"
_RUN = 'texto = str(por_nome[nome].invoke(pedido["args"]))'
_ATTEMPT = f'try:\n    {_RUN}\nexcept ValueError as erro:\n    texto = f"Erro: {{erro}}"'
_ERROR = "`Erro: ` seguido da mensagem da exceção"
_EARLIER = 'iguais = [f for f in feitos if f["name"] == nome and f["args"] == pedido["args"]]'

# fmt: off
# Each with the line that finds the equal requests.
_REPEATS = [
    (Rule("O pedido igual a um já executado não roda de novo: recebe o mesmo texto que aquele.",
          'iguais[0]["texto"]'), _EARLIER),
    (Rule("O pedido igual a um já executado não roda de novo: recebe `Veja ` seguido do id "
          "daquele, como em `Veja call_7`.", '"Veja " + iguais[0]["id"]'), _EARLIER),
    (Rule("O pedido igual a outro que vem mais adiante na lista não roda: recebe `Pedido "
          "repetido.`", '"Pedido repetido."'),
     'iguais = [p for p in pedidos[posicao + 1 :] if (p["name"], p["args"]) == (nome, '
     'pedido["args"])]'),
]
_FAILURES = [
    Rule(f"Se a ferramenta levantar `ValueError`, o texto é {_ERROR}, e a fila continua.",
         _ATTEMPT),
    Rule("Se a ferramenta levantar `ValueError`, tente mais uma vez, na hora. Se falhar de novo, "
         f"o texto é {_ERROR}, e a fila continua.",
         f"try:\n    {_RUN}\nexcept ValueError:\n{block(_ATTEMPT)}"),
    Rule(f"Se a ferramenta levantar `ValueError`, o texto é {_ERROR}, e todos os pedidos "
         "seguintes, quaisquer que sejam, recebem `Pedido cancelado.` sem rodar.",
         f"{_ATTEMPT}\n    falhou = True"),
]
_RETURNS = [
    Returned("a lista dos ids dos pedidos que não foram executados, na ordem",
             '[p["id"] for p in pedidos if p["id"] not in [f["id"] for f in feitos]]', "parados"),
    Returned("a lista dos nomes das ferramentas executadas, um por pedido executado, na ordem",
             '[f["name"] for f in feitos]', "nomes"),
    Returned("um dicionário que liga o id de cada pedido executado ao texto que ele recebeu",
             '{f["id"]: f["texto"] for f in feitos}', "registro"),
]
# fmt: on


def _refusal(draw: Draw, desk: Desk) -> tuple[Rule, list[tuple[str, str]]]:
    """The rule, and the scenes on each side of it."""
    action, most = desk.action, draw.between(4, 5)
    # fmt: off
    return draw.pick([
        (Rule(f"O pedido de `{action}` que não for o único da mensagem",
              f'nome == "{action}" and len(pedidos) > 1'),
         [(f"Com `{action}` e mais um pedido", "x0 a1"), (f"Com `{action}` sozinho", "x0"),
          (f"Com `{action}` entre outros dois pedidos", "b0 x0 a1"),
          (f"Com dois pedidos de `{action}`, e nenhum outro", "x0 x1")]),
        (Rule(f"O pedido de `{action}` que não for o último da mensagem",
              f'nome == "{action}" and posicao < len(pedidos) - 1'),
         [(f"Com `{action}` no meio e no fim", "a0 x0 x1"),
          (f"Com `{action}` no começo", "x0 b1")]),
        (Rule(f"Todo pedido que vier depois dos {most} primeiros da mensagem",
              f"posicao >= {most}"),
         [("Com 7 pedidos", "a0 b1 c2 a3 x4 b5 c0")]),
        (Rule(f"O pedido a uma ferramenta que já executou {most - 1} pedidos desta mensagem",
              f'[f["name"] for f in feitos].count(nome) >= {most - 1}'),
         [("Com 6 pedidos à mesma ferramenta e 2 a outra", "a0 b0 a1 a2 a3 a4 a5 b1"),
          ("Com 6 pedidos à mesma ferramenta, os dois primeiros iguais", "a0 a0 a1 a2 a3 a4"),
          ("Com 5 pedidos à mesma ferramenta, o primeiro falhando", "a0! a1 a2 a3 a4")]),
    ])
    # fmt: on


def _write(draw: Draw) -> Variant:
    desk = draw.pick(DESKS)
    name = f"pedidos_da_{desk.id}"
    heading = f"def {name}(resposta, ferramentas)"
    refusal, refused = _refusal(draw, desk)
    no = draw.pick(["Pedido recusado.", "Peça de novo depois.", "Agora não posso."])
    repeat, equals = draw.pick(_REPEATS)
    failure, second = draw.pick(_FAILURES), draw.pick(_RETURNS)
    cancels = 'if falhou:\n    texto = "Pedido cancelado."\nel' * ("falhou" in failure.source)
    kept = '{**pedido, "texto": texto}' if "texto" in repeat.source + second.source else "pedido"
    source = function(
        heading,
        "por_nome = {ferramenta.name: ferramenta for ferramenta in ferramentas}",
        "pedidos, mensagens, feitos = resposta.tool_calls, [], []",
        cancels and "falhou = False",
        "for posicao, pedido in enumerate(pedidos):",
        block(
            f'nome = pedido["name"]\n{equals}\n'
            f'{cancels}if {refusal.source}:\n    texto = "{no}"\n'
            f"elif iguais:\n    texto = {repeat.source}\n"
            f"else:\n{block(failure.source)}\n"
            f"    feitos.append({kept})\n"
            'mensagens.append(ToolMessage(texto, tool_call_id=pedido["id"]))'
        ),
        f"return mensagens, {second.source}",
    )
    dry = DryRun(draw, desk, name, source, "resposta", ("mensagens", second.name))

    def criteria() -> list[Code]:
        return [
            dry.criterion(
                "Responde a cada pedido",
                ("Com 3 pedidos diferentes", "a0 c0 a1"),
                ("Com uma resposta sem pedidos", ""),
            ),
            dry.criterion("Recusa o que a regra 1 manda, e só isso", *refused),
            dry.criterion(
                "Trata os pedidos repetidos",
                ("Com o primeiro pedido repetido no quarto", "a0 b0 a1 a0"),
                ("Com três pedidos iguais depois de um outro", "b1 c2 c2 c2"),
            ),
            dry.criterion(
                "Trata a ferramenta que falha",
                ("Com o segundo pedido falhando sempre", "a0 b1! c2 a3"),
                ("Com o primeiro pedido falhando só na primeira tentativa", "a0? b1"),
                ("Com várias regras valendo para os mesmos pedidos", "a0 x1 x1 b2! b2 a0 a0 x1"),
            ),
        ]

    return Variant(
        id=name,
        title=f"Atender aos pedidos do modelo na {desk.place}",
        statement=statement(
            f"O atendente virtual de uma {desk.place} faz vários pedidos de uma vez, e nem todos "
            "devem rodar. Sua função recebe a `resposta` do modelo (um `AIMessage`) e a lista "
            "`ferramentas`, e decide o texto de cada pedido, na ordem de `tool_calls`. Vale a "
            "primeira regra que se aplicar:",
            f"1. {refusal.words} não roda: recebe `{no}`\n2. {repeat.words}\n"
            f"3. Os outros são executados, e o texto é o resultado, passado por `str`. "
            f"{failure.words}",
            "A ferramenta pedida sempre existe, e tem um parâmetro só. Dois pedidos são iguais "
            "quando têm o mesmo nome e os mesmos argumentos. O pedido que rodou e falhou conta "
            "como executado.",
            subject=f"a função `{heading[4:]}` devolve o par `(mensagens, {second.name})`, e",
            demands=[
                "`mensagens` é uma lista com um `ToolMessage` para cada pedido (pode não haver "
                "nenhum), na ordem, com o id dele e o texto exato que as regras mandam",
                f"`{second.name}` é {second.words}",
                "nenhuma ferramenta roda mais vezes do que as regras pedem",
            ],
        ),
        starter=f"{_IMPORTS}{heading}: ...",
        answer=_IMPORTS + source,
        contract=[code(is_function, "resposta", "ferramentas")],
        visible=criteria(),
        concealed=criteria(),
        symptoms=SYMPTOMS,
        hints=[
            "Comece sem as regras: um `for` que executa cada pedido e guarda o `ToolMessage`. "
            "Depois acrescente uma regra por vez.",
            "Dentro do `for`, um `if`/`elif`/`else` só escolhe o `texto`. O `ToolMessage` é criado "
            "uma vez, depois dele. Guarde numa lista os pedidos que você executou.",
            f"A execução pode ficar assim:\n{quoted_lines(failure.source)}",
        ],
        why="As regras só escolhem o texto, e a mensagem é criada num lugar só, no fim de cada "
        "volta. Assim nenhum id fica sem resposta, nem mesmo o do pedido que não rodou.",
    )


FAMILY = Family("04", "pedidos do modelo", _write)
