"""A hand-written loop that words each kind of error, and gives up after too many."""

from grader.checking import is_function
from grader.course.aula05._calls import SYMPTOMS
from grader.course.familias._desks import DESKS
from grader.course.familias._dry_run import DryRun
from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._snippets import block, function, quoted_lines
from grader.course.familias._source import Code, code
from grader.course.familias._wording import Returned, Rule, statement

_IMPORTS = "import json\n\n\n"
_RUN = "return str(ferramentas[nome](**argumentos))"
_CAUGHT = 'except Exception as erro:\n    return f"Erro: {erro}"'
_ERROR = "`Erro: ` seguido da mensagem da exceção"

# fmt: off
_UNKNOWN = [
    Rule("`Erro: não conheço ` seguido do nome pedido.", '"Erro: não conheço " + nome'),
    Rule("`Erro: escolha entre ` seguido dos nomes das que existem, em ordem alfabética, separados "
         "por vírgula e espaço.", '"Erro: escolha entre " + ", ".join(sorted(ferramentas))'),
]
_EXCEPTIONS = [
    Rule(f"{_ERROR}. Se for um `TimeoutError`, tente antes mais uma vez, na hora, e fique com o "
         "que a segunda tentativa der.",
         f"try:\n    try:\n        {_RUN}\n    except TimeoutError:\n        {_RUN}\n{_CAUGHT}"),
    Rule(f"{_ERROR}. Dali até o fim da conversa, essa ferramenta não roda mais, e as chamadas a "
         "ela recebem `Erro: fora do ar.`",
         f'if nome in desligadas:\n    return "Erro: fora do ar."\ntry:\n    {_RUN}\n'
         'except Exception as erro:\n    desligadas.append(nome)\n    return f"Erro: {erro}"'),
    Rule(f"{_ERROR}, se for um `ValueError`. As outras podem trazer detalhes internos, e recebem "
         "só `Erro: falha interna.`",
         f'try:\n    {_RUN}\nexcept ValueError as erro:\n    return f"Erro: {{erro}}"\n'
         'except Exception:\n    return "Erro: falha interna."'),
]
_GIVING_UP = [
    Rule("a conversa já soma 3 erros ou mais", "len(erros) >= 3"),
    Rule("houve algum erro nesta rodada e também na anterior",
         '{rodada - 1, rodada} <= {e["rodada"] for e in erros}'),
    Rule("todas as chamadas desta rodada deram erro",
         '[e["rodada"] for e in erros].count(rodada) == len(mensagem["tool_calls"])'),
    Rule("um mesmo nome de ferramenta já soma 2 erros ou mais na conversa",
         'len({e["nome"] for e in erros}) < len(erros)'),
]
_RETURNS = [
    Returned("o número de chamadas que deram erro", "len(erros)", "total_de_erros"),
    Returned("a lista dos ids das chamadas que deram erro, na ordem",
             '[e["id"] for e in erros]', "ids"),
    Returned("o número de vezes que o `cerebro` foi chamado", "rodada", "rodadas"),
]
# fmt: on


def _write(draw: Draw) -> Variant:
    desk = draw.pick(DESKS)
    name = f"plantao_da_{desk.id}"
    heading = f"def {name}(pedido, cerebro, ferramentas, max_rodadas)"
    unknown, raised = draw.pick(_UNKNOWN), draw.pick(_EXCEPTIONS)
    giving_up, second = draw.pick(_GIVING_UP), draw.pick(_RETURNS)
    notice = draw.pick(
        ["Vou chamar um atendente.", "Tente mais tarde.", "O sistema está instável."]
    )
    fields = {'"id"': 'chamada["id"]', '"nome"': "nome", '"rodada"': "rodada"}
    read = [f"{key}: {fields[key]}" for key in fields if key in giving_up.source + second.source]
    noted = "{" + ", ".join(read) + "}" if read else "chamada"
    source = function(
        heading,
        'mensagens, erros = [{"role": "user", "content": pedido}], []',
        "desligadas = []" if "desligadas" in raised.source else "",
        "\ndef atender(nome, texto_json):",
        block(
            f"if nome not in ferramentas:\n    return {unknown.source}\n"
            "try:\n    argumentos = json.loads(texto_json)\n"
            f'except ValueError:\n    return "Erro: JSON inválido."\n{raised.source}\n'
        ),
        "for rodada in range(1, max_rodadas + 1):",
        block(
            "mensagem = cerebro(mensagens)\nmensagens.append(mensagem)\n"
            f'if not mensagem.get("tool_calls"):\n    return mensagem["content"], {second.source}\n'
            'for chamada in mensagem["tool_calls"]:\n    nome = chamada["function"]["name"]\n'
            '    texto = atender(nome, chamada["function"]["arguments"])\n'
            '    mensagens.append({"role": "tool", "tool_call_id": chamada["id"], '
            '"content": texto})\n    if texto.startswith("Erro"):\n'
            f"        erros.append({noted})\n"
            f'if {giving_up.source}:\n    return "{notice}", {second.source}'
        ),
        f'return "Acabaram as rodadas.", {second.source}',
    )
    dry = DryRun(draw, desk, name, source, "cerebro", ("texto", second.name))

    def criteria() -> list[Code]:
        return [
            dry.criterion(
                "Conversa até a resposta final ou até o limite",
                ("Com um modelo que responde sem pedir nada", "", 1),
                ("Com `max_rodadas=3` e a resposta na rodada 3", "a0 c1 | b1", 3),
                ("Com `max_rodadas=2` e um modelo que não para", "a0 | b1 | c2", 2),
            ),
            dry.criterion(
                "Explica ao modelo o que ele pediu errado",
                ("Com uma ferramenta que não existe", "u0 a1", 6),
                ("Com um JSON cortado, para uma ferramenta que não existe", "a1 u0{", 6),
                ("Com um JSON cortado", "a0{ b1 | c0 | a0", 6),
            ),
            dry.criterion(
                "Trata a ferramenta que levanta uma exceção",
                ("Com um `ValueError` na primeira tentativa", "a0? b1", 6),
                ("Com uma `Exception` genérica", "b0 a0*", 6),
                ("Com um `TimeoutError` na primeira tentativa", "a0t b1 | c0 | a1 b2", 6),
                ("Com um `TimeoutError` em toda tentativa", "a0T b1", 6),
                ("Com um JSON cortado, para uma ferramenta que já falhou", "a0! a1{ b1", 6),
            ),
            dry.criterion(
                "Desiste na hora certa",
                ("Com a palavra `Erro` no meio de resultados normais", "a0n a1n | b0n", 6),
                ("Com 2 erros da mesma ferramenta, nas rodadas 1 e 3", "a0! c0 | c1 | a1! c2", 6),
                (
                    "Com erros de nomes diferentes nas rodadas 1, 2 e 3",
                    "u0 c0 | a0{ c1 | b0! c2",
                    6,
                ),
                ("Com uma rodada de 2 chamadas, as duas com erro", "c0 | a0! b0! | c1", 6),
                ("Com 4 erros e um acerto na mesma rodada", "u0 u1 a0{ b0! c0 | c1", 6),
                ("Com `max_rodadas=2` e um erro só, sem resposta final", "u0 c0 | c1 | c2", 2),
                ("Com `max_rodadas=2`, um erro na rodada 1 e 3 na 2", "u0 c0 | u1 a0{ b0!", 2),
            ),
        ]

    return Variant(
        id=name,
        title=f"Um loop que sabe desistir, para a {desk.place}",
        statement=statement(
            f"De madrugada, o agente de uma {desk.place} atende sozinho, e nenhum erro pode "
            "derrubá-lo. Escreva o loop dele só com dicionários, como na aula 05. `ferramentas` "
            "liga cada nome a uma função, que recebe os argumentos pelo nome. Cada chamada recebe "
            "o resultado, passado por `str`, ou o primeiro destes erros que se aplicar:",
            f"1. A ferramenta não existe: {unknown.words}\n"
            "2. O JSON dos argumentos está quebrado: `Erro: JSON inválido.`\n"
            f"3. A ferramenta levanta uma exceção: {raised.words}",
            "Conta como um erro cada chamada que recebe um desses textos. Depois de atender a "
            f"todas as chamadas de uma rodada, desista se {giving_up.words}.",
            subject=f"a função `{heading[4:]}`",
            demands=[
                "começa uma conversa nova, com o `pedido` numa mensagem `user`, e a passa inteira "
                "ao `cerebro` a cada rodada",
                "põe na conversa a mensagem do modelo e, na ordem, a resposta de cada chamada, com "
                "o id dela e o texto exato",
                "chama o `cerebro` no máximo `max_rodadas` vezes, e atende também às chamadas da "
                "última rodada",
                f"devolve sempre o par `(texto, {second.name})`, em que `{second.name}` é "
                f"{second.words}",
                f"dá como `texto` o `content` da mensagem sem `tool_calls`, ou `{notice}` se "
                "desistir, ou `Acabaram as rodadas.` se chegar ao limite sem resposta e sem "
                "desistir",
            ],
        ),
        starter=f"{_IMPORTS}{heading}: ...",
        answer=_IMPORTS + source,
        contract=[code(is_function, "pedido", "cerebro", "ferramentas", "max_rodadas")],
        visible=criteria(),
        concealed=criteria(),
        symptoms=SYMPTOMS,
        hints=[
            "Separe em duas partes: uma função que recebe uma chamada e devolve o texto dela, e o "
            "loop, que só guarda mensagens e conta erros.",
            "Use um `try` para o `json.loads` e outro para a ferramenta: com um só, não dá para "
            "saber quem falhou. Anote o id, o nome e a rodada de cada erro numa lista.",
            f"A execução pode ficar assim:\n{quoted_lines(raised.source)}",
        ],
        why="Cada erro vira um texto diferente, para o modelo saber o que corrigir. A desistência "
        "é conferida só no fim da rodada, quando todas as chamadas já têm resposta.",
    )


FAMILY = Family("05", "erros no loop", _write)
