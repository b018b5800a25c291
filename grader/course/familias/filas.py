"""One agent for many customers: which questions wait for which, and what a failure becomes."""

from functools import partial

from grader.checking import STATE_SYMPTOMS, is_function
from grader.course.familias._desks import DESKS, Desk
from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._rushes import CLOCK, rush
from grader.course.familias._snippets import block, function
from grader.course.familias._source import Code, code
from grader.course.familias._timelines import Services, awaits
from grader.course.familias._wording import Rule, statement

_IMPORTS = "import asyncio\n\n\n"
_AGENT = ("agente",)
_BRIEFLY = "Seja breve: "

# fmt: off
# Each lists the lanes, as positions in `recados`.
_LANES = [
    Rule("Cada cliente tem a sua fila, com os recados dele",
         "[[i for i in posicoes if recados[i][0] == c] for c in dict(recados)]"),
    Rule("Há duas filas, e os recados se alternam entre elas: o 1º, o 3º, o 5º... numa, e os "
         "outros na outra", "[posicoes[::2], posicoes[1::2]]"),
    Rule("A pergunta que começa com `Urgente` ganha uma fila só para ela, e todas as outras "
         "dividem uma fila única",
         '[[i] for i in posicoes if recados[i][1].startswith("Urgente")]\n'
         'filas.append([i for i in posicoes if [i] not in filas])'),
]
_FAILURES = [
    Rule("faça a mesma pergunta mais uma vez, na hora", "[pergunta, pergunta]"),
    Rule(f"tente mais uma vez, na hora, com `{_BRIEFLY}` na frente da pergunta",
         f'[pergunta, "{_BRIEFLY}" + pergunta]'),
    Rule("tente mais uma vez, na hora, mas só se a pergunta começar com `Urgente`",
         '[pergunta, pergunta] if pergunta.startswith("Urgente") else [pergunta]'),
]
_TEXTS = [
    Rule("Se o agente não executou nenhuma ferramenta, ponha `Sem conferir: ` na frente",
         'final if nomes else "Sem conferir: " + final'),
    Rule("Na frente, ponha entre colchetes quantos resultados de ferramenta há na conversa, como "
         "em `[2] Sai por 40 reais`", 'f"[{len(nomes)}] {final}"'),
    Rule("Se o agente executou ferramentas, acrescente um espaço e, entre parênteses, o nome da "
         "última, como em `Sai por 40 reais (ver_preco)`",
         'f"{final} ({nomes[-1]})" if nomes else final'),
]
_RETURNS = [
    Rule("a lista dos textos, na ordem de `recados`", "[textos[i] for i in posicoes]"),
    Rule("um dicionário que liga cada cliente à lista dos textos dele, na ordem de `recados`",
         "{c: [textos[i] for i in posicoes if recados[i][0] == c] for c in dict(recados)}"),
    Rule("a lista dos pares `(cliente, texto)`, na ordem de `recados`",
         "[(recados[i][0], textos[i]) for i in posicoes]"),
]
# fmt: on


def _services(draw: Draw, desk: Desk, questions: list[str], failures: list[int]) -> Services:
    """The agent drops each question as many times as `failures` says."""
    services = {}
    for place, (question, drops) in enumerate(zip(questions, failures, strict=True)):
        # However the lanes are drawn, one of them gets ahead of another.
        seconds = (8, 2, 12, 4, 6, 10)[place] + draw.between(0, 1)
        used = draw.sample(desk.tools, (place + 2) % 3)
        # Two tools come in two rounds or, in the fourth question, in one.
        rounds = [used] if place == 3 else [[each] for each in used]
        reply = [*rounds, f"Sai por {draw.between(11, 99)} reais"]
        outcomes: list[object] = [*[("ConnectionError", "a linha caiu")] * drops, reply]
        services[f"agente({question!r})"] = (seconds, outcomes)
        if drops:
            services[f"agente({_BRIEFLY + question!r})"] = (seconds, outcomes[1:])
    return services


def _write(draw: Draw) -> Variant:
    desk = draw.pick(DESKS)
    name = f"recados_da_{desk.id}"
    heading = f"async def {name}(recados, agente)"
    lanes, failure = draw.pick(_LANES), draw.pick(_FAILURES)
    text, result = draw.pick(_TEXTS), draw.pick(_RETURNS)
    notice = draw.pick(["Já retornamos.", "Tente mais tarde.", "Ligue para nós."])
    source = function(
        heading,
        "async def responder(pergunta):",
        block(
            f"for tentativa in {failure.source}:\n    try:\n"
            '        resultado = await agente.ainvoke({"messages": tentativa})\n'
            "    except ConnectionError:\n        continue\n"
            '    nomes = [m.name for m in resultado["messages"] if m.type == "tool"]\n'
            f'    final = resultado["messages"][-1].content\n    return {text.source}\n'
            f'return "{notice}"\n'
        ),
        "async def andar(fila):\n    for i in fila:",
        "        textos[i] = await responder(recados[i][1])\n",
        f"textos, posicoes = {{}}, range(len(recados))\nfilas = {lanes.source}",
        "await asyncio.gather(*[andar(fila) for fila in filas])",
        f"return {result.source}",
    )
    owed = partial(rush, source, name, _AGENT)

    def of(drops: str, *failures: int) -> Code:
        people = draw.sample(["Ana", "Beto", "Caio", "Duda", "Iara"], 3)
        openings = ["Urgente: ", "", "", "Urgente: ", "Não é Urgente: ", ""]
        items = draw.sample(desk.items, len(failures))
        questions = [f"{openings[at]}{item}, quanto é?" for at, item in enumerate(items)]
        given = [(people[int("001021"[at])], each) for at, each in enumerate(questions)]
        services = _services(draw, desk, questions, list(failures))
        return owed(f"Com `recados={given}`{drops}", given, services)

    def criteria() -> list[Code]:
        calm = of("", 0, 0, 0, 0, 0, 0)
        failing = of(", uma queda no 1º e no 2º e duas no 3º e no 4º", 1, 1, 2, 2, 0)
        return [
            code(awaits, "Devolve o texto de cada recado", _AGENT, calm, of("")),
            code(awaits, "Trata a queda da conexão", _AGENT, failing),
            code(awaits, "Faz as filas andarem juntas", _AGENT, calm, failing, timed=True),
        ]

    return Variant(
        id=name,
        title=f"Responder aos recados da {desk.place}",
        statement=statement(
            f"Uma {desk.place} amanhece cheia de `recados`: uma lista de pares `(cliente, "
            "pergunta)`, que pode vir vazia. Mande cada pergunta ao `agente` numa conversa nova, "
            "sem o nome do cliente. Use `ainvoke`, o único método que o agente do corretor aceita.",
            f"**As filas.** {lanes.words}. Dentro de uma fila vale a ordem de `recados`, e um "
            "recado só começa quando o anterior termina. As filas andam ao mesmo tempo, e nenhuma "
            "espera pela outra.",
            f"**O texto** de um recado é o da resposta final. {text.words}.",
            f"**As quedas.** Se o agente levantar `ConnectionError`, {failure.words}. O recado que "
            f"ficar sem resposta tem como texto apenas `{notice}`, e a fila dele continua. O "
            "agente não levanta outras exceções.",
            CLOCK,
            subject=f"a função async `{heading[10:]}`",
            demands=[
                "pergunta ao agente só as vezes que as regras pedem",
                "começa cada pergunta assim que a fila dela permite, nem antes nem depois",
                f"devolve {result.words}",
            ],
        ),
        starter=f"{_IMPORTS}{heading}: ...",
        answer=_IMPORTS + source,
        contract=[code(is_function, "recados", *_AGENT)],
        visible=criteria(),
        concealed=criteria(),
        symptoms=STATE_SYMPTOMS,
        hints=[
            "São três camadas: uma função async que responde a uma pergunta, outra que percorre "
            "uma fila com `for` e `await`, e um `gather` com todas as filas.",
            "Ponha nas filas as posições dos recados, e guarde cada texto num dicionário, pela "
            "posição. Assim a ordem de chegada não bagunça o resultado.",
        ],
        why="O `await` dentro do `for` põe em sequência o que é da mesma fila, e o `gather` "
        "sobrepõe as filas. A queda é tratada em cada pergunta, e por isso não derruba as outras.",
    )


FAMILY = Family("07", "vários clientes ao mesmo tempo", _write)
