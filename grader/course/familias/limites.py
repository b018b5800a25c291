"""A hand-written loop that stops on a budget or when the model goes round in circles."""

from grader.checking import is_function
from grader.course.aula05._calls import SYMPTOMS
from grader.course.familias._desks import DESKS
from grader.course.familias._dry_run import DryRun
from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._snippets import block, function
from grader.course.familias._source import Code, code
from grader.course.familias._wording import Returned, Rule, statement

_IMPORTS = "import json\n\n\n"
_UNDONE, _WRAP_UP = "Não executado.", "Responda com o que já tem."
_PLOT = "a0 b0 | a1 | a2 c0 a3"

# fmt: off
# Each with the smallest limit that lets `_PLOT` through.
_BUDGETS = [
    (Rule("o total de execuções de ferramentas passaria de `limite`",
          "len(feitas) + len(leva) > limite"), 6),
    (Rule("o número de levas executadas passaria de `limite`", "len(levas) + 1 > limite"), 3),
    (Rule("alguma ferramenta passaria de `limite` execuções (cada uma tem a sua conta)",
          "any([n for n, _ in feitas + leva].count(nome) > limite for nome in ferramentas)"), 4),
]
_STALLS = [
    Rule("a leva é igual à anterior, com as mesmas chamadas na mesma ordem",
         "levas and leva == levas[-1]"),
    Rule("alguma chamada da leva é igual a uma já executada", "any(c in feitas for c in leva)"),
    Rule("a leva não traz nada de novo: cada chamada é igual a uma já executada",
         "not [c for c in leva if c not in feitas]"),
]
_ENDINGS = [
    Rule("o `texto` é `Parei em ` seguido do nome da primeira ferramenta da leva barrada.",
         'texto = "Parei em " + leva[0][0]'),
    Rule(f"ponha na conversa a mensagem do modelo, responda `{_UNDONE}` a cada chamada dela e "
         "chame o `cerebro` uma última vez. O `texto` é o `content` que vier.",
         "mensagens.append(mensagem)\nfor chamada in chamadas:\n"
         f'    mensagens.append(resultado(chamada, "{_UNDONE}"))\n'
         'texto = cerebro(mensagens)["content"]'),
    Rule("deixe essa mensagem do modelo fora da conversa, acrescente uma mensagem `user` com "
         f"`{_WRAP_UP}` e chame o `cerebro` uma última vez. O `texto` é o `content` que vier.",
         f'mensagens.append({{"role": "user", "content": "{_WRAP_UP}"}})\n'
         'texto = cerebro(mensagens)["content"]'),
    Rule("o `texto` é o último resultado de ferramenta que entrou na conversa ou, se não houve "
         "nenhum, `Nada apurado.`",
         'texto = mensagens[-1]["content"] if feitas else "Nada apurado."'),
]
_RETURNS = [
    Returned("o total de execuções de ferramentas", "len(feitas)", "execucoes"),
    Returned("a lista com o número de chamadas de cada leva executada",
             "[len(leva) for leva in levas]", "tamanhos"),
    Returned("a lista dos nomes das ferramentas executadas, sem repetição, em ordem alfabética",
             "sorted({nome for nome, _ in feitas})", "usadas"),
]
# fmt: on


def _write(draw: Draw) -> Variant:
    desk = draw.pick(DESKS)
    name = f"loop_da_{desk.id}"
    heading = f"def {name}(pedido, cerebro, ferramentas, limite)"
    budget, enough = draw.pick(_BUDGETS)
    stall, ending, second = draw.pick(_STALLS), draw.pick(_ENDINGS), draw.pick(_RETURNS)
    rules = budget.source + stall.source + ending.source + second.source
    records = {"levas": "levas.append(leva)", "feitas": "feitas += leva"}
    kept = {each: line for each, line in records.items() if each in rules}
    source = function(
        heading,
        "def resultado(chamada, valor):",
        '    return {"role": "tool", "tool_call_id": chamada["id"], "content": str(valor)}\n',
        'mensagens = [{"role": "user", "content": pedido}]',
        *(f"{each} = []" for each in kept),
        "while True:",
        block(
            'mensagem = cerebro(mensagens)\nchamadas = mensagem.get("tool_calls")\n'
            f'if not chamadas:\n    return mensagem["content"], {second.source}\n'
            'funcoes = [chamada["function"] for chamada in chamadas]\n'
            'leva = [(f["name"], json.loads(f["arguments"])) for f in funcoes]\n'
            f"estourou = {budget.source}\nempacou = {stall.source}\n"
            f"if estourou or empacou:\n{block(ending.source)}\n    return texto, {second.source}\n"
            "mensagens.append(mensagem)\nfor chamada, (nome, argumentos) in zip(chamadas, leva):\n"
            "    mensagens.append(resultado(chamada, ferramentas[nome](**argumentos)))\n"
            + "\n".join(kept.values())
        ),
    )
    dry = DryRun(draw, desk, name, source, "cerebro", ("texto", second.name), [_UNDONE, _WRAP_UP])

    def within(limit: int) -> tuple[str, str, int]:
        levas = "levas de 2, 1 e 3 chamadas (4 delas à mesma ferramenta)"
        return f"Com `limite={limit}` e {levas}", _PLOT, limit

    def criteria() -> list[Code]:
        return [
            dry.criterion(
                "Conversa até a resposta final",
                ("Com um modelo que responde sem pedir nada", "", 9),
                ("Com três levas sem repetição e limite de sobra", "a0 c1 | a1 | b1", 9),
            ),
            dry.criterion("Aproveita o limite até o fim", within(enough)),
            dry.criterion("Para antes de passar do limite", *map(within, (enough - 1, 1, 0))),
            dry.criterion(
                "Para quando o modelo empaca, e só então",
                ("Com a terceira leva igual à segunda", "c1 | a0 b0 | a0 b0 | c2", 20),
                ("Com uma leva repetida, mudando só os espaços do JSON", "a0 | a0_ | b1", 20),
                ("Com uma leva repetida em outra ordem", "a0 b0 | b0 a0 | c1", 20),
                ("Com a terceira leva igual à primeira", "a0 | b1 | a0 | c2", 20),
                ("Com uma chamada nova e uma repetida na segunda leva", "a0 | b1 a0 | c2", 20),
                ("Com uma chamada repetida e uma nova na segunda leva", "a0 | a0 b1 | c2", 20),
                ("Com duas chamadas iguais dentro da primeira leva", "a0 a0 | b1", 20),
            ),
        ]

    return Variant(
        id=name,
        title=f"Um loop com freios para a {desk.place}",
        statement=statement(
            f"O agente de uma {desk.place} passou a noite consultando as mesmas coisas. Escreva "
            "para ele um loop com dois freios, só com dicionários, como na aula 05. `ferramentas` "
            "liga cada nome a uma função, que recebe os argumentos pelo nome. Aqui, cada função "
            "tem um parâmetro só, e nenhuma chamada dá erro.",
            "As chamadas de uma mesma mensagem do modelo formam uma *leva*. Antes de executá-la, "
            "confira os freios. Ela é barrada inteira, e nada dela roda, em dois casos:",
            f"1. com ela, {budget.words};\n2. {stall.words}.",
            "Duas chamadas são iguais quando têm o mesmo nome e, depois de lido o JSON, os mesmos "
            f"argumentos. Uma leva barrada encerra o loop: {ending.words}",
            subject=f"a função `{heading[4:]}`",
            demands=[
                "começa uma conversa nova, com o `pedido` numa mensagem `user`, e a passa inteira "
                "ao `cerebro` a cada rodada",
                "a cada leva liberada, põe na conversa a mensagem do modelo e executa as chamadas "
                "na ordem, respondendo a cada uma com o id dela e o resultado passado por `str`",
                "termina na mensagem sem `tool_calls`, cujo `content` é o `texto`, ou numa leva "
                "barrada, como descrito acima",
                f"devolve sempre o par `(texto, {second.name})`, em que `{second.name}` é "
                f"{second.words}",
            ],
        ),
        starter=f"{_IMPORTS}{heading}: ...",
        answer=_IMPORTS + source,
        contract=[code(is_function, "pedido", "cerebro", "ferramentas", "limite")],
        visible=criteria(),
        concealed=criteria(),
        symptoms=SYMPTOMS,
        hints=[
            "Escreva primeiro o loop sem freios, com `while True`. Os freios entram entre a "
            "chamada ao `cerebro` e a execução.",
            "Transforme cada leva numa lista de pares `(nome, argumentos)`, com `json.loads`. "
            "Pares assim se comparam com `==` e se procuram com `in`.",
            "Com as levas executadas em `levas` e todos os pares delas em `feitas`, os testes são "
            f"`{budget.source}` e `{stall.source}`.",
        ],
        why="Os freios olham a leva antes de ela rodar, e por isso nada é executado pela metade. "
        "Comparar os argumentos já lidos impede que um espaço a mais no JSON disfarce a repetição.",
    )


FAMILY = Family("05", "limites do loop", _write)
