"""Reading an agent's result: the path that it took, what went wrong and how it ended."""

from types import SimpleNamespace
from typing import Any

from grader.checking import is_function
from grader.course.familias._desks import DESKS, Plot
from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._snippets import defined, function
from grader.course.familias._source import Code, code
from grader.course.familias._transcripts import reports
from grader.course.familias._wording import Returned, statement

_BRAKE = "Model call limits exceeded"

# fmt: off
_PATHS = [
    Returned("a lista dos nomes das ferramentas pedidas, sem repetição, na ordem da primeira vez",
        'usadas = list(dict.fromkeys(p["name"] for p in pedidos))', "usadas"),
    Returned("um dicionário que liga o nome de cada ferramenta pedida ao número de pedidos a ela",
        'nomes = [p["name"] for p in pedidos]\ncontagem = {n: nomes.count(n) for n in nomes}',
        "contagem"),
    Returned("uma lista que tem, para cada rodada, a lista dos nomes pedidos nela, na ordem",
        'caminho = [[p["name"] for p in m.tool_calls] for m in rodadas]', "caminho"),
    Returned("o nome da ferramenta mais pedida; no empate, a que apareceu primeiro; sem "
        "pedidos, `None`",
        'nomes = [p["name"] for p in pedidos]\n'
        "favorita = max(nomes, key=nomes.count, default=None)", "favorita"),
    Returned("quantos pedidos repetem o nome e os argumentos de algum pedido anterior",
        'pares = [(p["name"], p["args"]) for p in pedidos]\n'
        "repetidos = sum(par in pares[:i] for i, par in enumerate(pares))", "repetidos"),
]
_ERRORS = [
    Returned("a lista dos argumentos (o dicionário `args`) de cada pedido que deu erro, na ordem",
        'recusados = [p["args"] for p in pedidos if p["id"] in com_erro]', "recusados"),
    Returned("a lista, em ordem alfabética, das ferramentas cujo último pedido deu erro",
        'ultimos = {p["name"]: p["id"] for p in pedidos}\n'
        "pendentes = sorted(n for n in ultimos if ultimos[n] in com_erro)", "pendentes"),
    Returned("a lista dos números das rodadas com algum erro, em ordem, contando a partir de 1",
        "rodadas_com_erro = [\n    n for n, m in enumerate(rodadas, 1) "
        'if any(p["id"] in com_erro for p in m.tool_calls)\n]', "rodadas_com_erro"),
    Returned("quantos pedidos vieram depois do primeiro que deu erro, na mesma rodada ou nas "
        "seguintes; sem erros, `None`",
        'posicoes = [n for n, p in enumerate(pedidos, 1) if p["id"] in com_erro]\n'
        "depois_do_erro = len(pedidos) - posicoes[0] if posicoes else None", "depois_do_erro"),
]
_ENDINGS = [
    Returned("o texto da resposta final; se o agente foi freado, o último resultado que não é um "
        "erro ou, se não há nenhum, `None`",
        "bons = [m.content for m in resultados if m.tool_call_id not in com_erro]\n"
        "resposta = (bons[-1] if bons else None) if freado else mensagens[-1].content",
        "resposta"),
    Returned("a lista de todos os textos não vazios que o modelo escreveu, na ordem, com ou sem "
        "pedidos junto",
        "do_modelo = mensagens[:-1] if freado else mensagens\n"
        'falas = [m.content for m in do_modelo if m.type == "ai" and m.content]', "falas"),
    Returned("`freado`, se o agente foi freado; senão, `conferida`, se algum resultado não é um "
        "erro; senão, `chute`",
        'selo = "conferida" if len(resultados) > len(com_erro) else "chute"\n'
        'if freado:\n    selo = "freado"', "selo"),
    Returned("quantas vezes o modelo foi chamado",
        'chamadas = len([m for m in mensagens if m.type == "ai"])\nif freado:\n    chamadas -= 1',
        "chamadas"),
]
# The situation, its plot, and whether the limit ended it.
_SCENES = [
    ("com rodadas de 2, 3 e 1 pedidos, em que o 3º, o 4º e o 6º dão erro",
     "a0 b0 | b1e c1E b0 | a2e", False),
    ("sem pedidos", "", False),
    ("freada, com rodadas de 1, 2 e 2 pedidos, em que só o último dá erro",
     "a0n | c1 a0n | b2 c3E", True),
    ("com dois pedidos, os dois com erro", "c0e a1E", False),
    ("freada depois de um único pedido, que deu erro", "a0e", True),
    ("com o mesmo pedido em três rodadas, sem erros", "b1 | b1 | b1", False),
]
# fmt: on


def _messages(plot: Plot, braked: bool) -> list[dict[str, Any]]:
    messages: list[dict[str, Any]] = [{"type": "human", "content": plot.question}]
    for text, calls in plot.turns:
        requests = [{"id": id, "name": name, "args": arguments} for id, name, arguments in calls]
        messages.append({"type": "ai", "content": text, "tool_calls": requests})
        for id, name, arguments in calls:
            result = str(plot.outcomes[" ".join([name, *arguments.values()])][0])
            messages.append({"type": "tool", "content": result, "name": name, "tool_call_id": id})
    rounds = len(plot.turns)
    last = f"{_BRAKE}: run limit ({rounds}/{rounds})" if braked else plot.closing
    return [*messages, {"type": "ai", "content": last, "tool_calls": []}]


def _write(draw: Draw) -> Variant:
    desk = draw.pick(DESKS)
    name = f"relatorio_da_{desk.id}"
    heading = f"def {name}(resultado)"
    rules = [draw.pick(_PATHS), draw.pick(_ERRORS), draw.pick(_ENDINGS)]
    source = function(
        heading,
        'mensagens = resultado["messages"]',
        'rodadas = [m for m in mensagens if m.type == "ai" and m.tool_calls]',
        "pedidos = [pedido for m in rodadas for pedido in m.tool_calls]",
        'resultados = [m for m in mensagens if m.type == "tool"]',
        'com_erro = [m.tool_call_id for m in resultados if m.content.startswith("Erro")]',
        f'freado = mensagens[-1].content.startswith("{_BRAKE}")',
        *(rule.source for rule in rules),
        "return {" + ", ".join(f'"{rule.name}": {rule.name}' for rule in rules) + "}",
    )
    answer = defined(source, name)

    def criteria() -> list[Code]:
        read = []
        for situation, shorthand, braked in _SCENES:
            messages = _messages(Plot(draw, desk, shorthand), braked)
            report = answer({"messages": [SimpleNamespace(**each) for each in messages]})
            read.append((situation, messages, report))
        return [*code(reports, *read)]

    return Variant(
        id=name,
        title=f"Ler o que o agente da {desk.place} fez",
        statement=statement(
            f"A gerente de uma {desk.place} quer um resumo de cada atendimento do agente. Sua "
            "função recebe o `resultado` de um `agente.invoke(...)` com uma pergunta só, e lê a "
            "conversa que está nele.",
            "Chame de *rodada* cada mensagem do modelo que traz pedidos; pode haver várias, uma só "
            "ou nenhuma. Um pedido *deu erro* se o resultado dele, a mensagem `tool` com o mesmo "
            "id em `.tool_call_id`, começa com `Erro`. O agente foi *freado* se a última mensagem "
            f"começa com `{_BRAKE}`: ela tem o tipo `ai`, mas quem a escreveu foi o middleware.",
            subject=f"a função `{heading[4:]}` devolve um dicionário com estas chaves",
            demands=[f"`{rule.name}`: {rule.words}" for rule in rules],
        ),
        starter=f"{heading}: ...",
        answer=source,
        contract=[code(is_function, "resultado")],
        visible=criteria(),
        concealed=criteria(),
        symptoms={
            r"'(Human|Tool)Message' object has no attribute 'tool_calls'": "Só as mensagens do "
            'tipo `"ai"` têm `tool_calls`. Confira o `.type` antes.',
            r"'dict' object has no attribute '(name|args|id)'": "Um pedido é um dicionário: os "
            "campos dele se leem com colchetes, e não com ponto.",
        },
        hints=[
            "Separe primeiro as mensagens pelo `.type`. Os pedidos estão em `.tool_calls`, nas do "
            'tipo `"ai"`; os resultados são as do tipo `"tool"`.',
            "Monte a lista de todos os pedidos e a dos ids que deram erro. Cada chave sai delas em "
            "uma ou duas linhas. Depois pense na conversa que não tem pedido nenhum.",
        ],
        why="O pedido sabe o nome e os argumentos, e o resultado sabe o que aconteceu: é o id que "
        "liga os dois. Separadas as listas, nenhuma conta depende da posição de uma mensagem.",
    )


FAMILY = Family("06", "leitura do resultado de um agente", _write)
