"""An agent built for one customer: her tools, her instructions and her limit."""

from grader.checking import STATE_SYMPTOMS, is_function
from grader.course.familias._desks import DESKS, Desk
from grader.course.familias._dry_run import DryRun
from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._snippets import function
from grader.course.familias._source import Code, code
from grader.course.familias._wording import Returned, Rule, statement

_IMPORTS = """from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain.agents.middleware.model_call_limit import ModelCallLimitExceededError


"""
_Customer = dict[str, object]

# fmt: off
_PROMPTS = [
    Rule('`Você atende Ana.`, com `cliente["nome"]` no lugar de Ana',
         "f\"Você atende {cliente['nome']}.\""),
    Rule("`Use apenas: ` seguido dos nomes das ferramentas do agente, na ordem de `ferramentas`, "
         "separados por vírgula e espaço", '"Use apenas: " + ", ".join(f.name for f in dele)'),
    Rule("`Suas chamadas: 3`, com o limite deste cliente no lugar do 3",
         '"Suas chamadas: " + str(limite)'),
]
# Each with two customers whose limit is under 3 and one whose limit is 3.
_LIMITS: list[tuple[Rule, _Customer, _Customer, _Customer]] = [
    (Rule('`cliente["creditos"]`, mas nunca mais de 3', 'min(cliente["creditos"], 3)'),
     {"creditos": 2}, {"creditos": 1}, {"creditos": 7}),
    (Rule('3, se `cliente["plano"]` for `"ouro"`, e 2 em qualquer outro plano',
          '3 if cliente["plano"] == "ouro" else 2'),
     {"plano": "prata"}, {"plano": "avulso"}, {"plano": "ouro"}),
    (Rule('o que sobra de 8, descontado `cliente["gastas"]`, mas nunca menos de 2',
          'max(8 - cliente["gastas"], 2)'), {"gastas": 9}, {"gastas": 6}, {"gastas": 5}),
]
_RETURNS = [
    Returned("a lista dos nomes das ferramentas executadas, na ordem, com as repetições",
             '[m.name for m in mensagens if m.type == "tool"]', "nomes"),
    Returned("quantas chamadas ao modelo sobraram do limite",
             'limite - len([m for m in mensagens if m.type == "ai"])', "sobra"),
    Returned("um dicionário que liga o nome de cada ferramenta executada ao texto do último "
             "resultado dela",
             '{m.name: m.content for m in mensagens if m.type == "tool"}', "ultimos"),
]
# fmt: on


def _choice(draw: Draw, desk: Desk) -> tuple[Rule, _Customer, _Customer]:
    """The rule, a customer who gets every tool and one who does not."""
    action, some = desk.action, draw.sample(desk.tools, 2)
    # fmt: off
    options: list[tuple[Rule, _Customer, _Customer]] = [
        (Rule(f'todas, mas `{action}` só entra se `cliente["cadastrado"]` for verdadeiro',
              f'cliente["cadastrado"] or f.name != "{action}"'),
         {"cadastrado": True}, {"cadastrado": False}),
        (Rule('só as que têm o nome na lista `cliente["liberadas"]`, que pode citar nomes que não '
              "existem", 'f.name in cliente["liberadas"]'),
         {"liberadas": sorted(desk.tools)}, {"liberadas": [*some, "dar_brinde"]}),
        (Rule('todas, menos as que têm o nome na lista `cliente["bloqueadas"]`, que pode faltar no '
              "dicionário", 'f.name not in cliente.get("bloqueadas", [])'),
         {}, {"bloqueadas": some}),
    ]
    # fmt: on
    return draw.pick(options)


def _write(draw: Draw) -> Variant:
    desk = draw.pick(DESKS)
    name = f"agente_da_{desk.id}"
    heading = f"def {name}(llm, ferramentas, pergunta, cliente)"
    choice, trusted, restricted = _choice(draw, desk)
    limit, short, also_short, long = draw.pick(_LIMITS)
    prompt, second = draw.pick(_PROMPTS), draw.pick(_RETURNS)
    notice = draw.pick(["Vou chamar um atendente.", "Seu limite acabou.", "Tente mais tarde."])
    source = function(
        heading,
        f"dele = [f for f in ferramentas if {choice.source}]",
        f"limite = {limit.source}\ninstrucoes = {prompt.source}",
        'freio = ModelCallLimitMiddleware(run_limit=limite, exit_behavior="error")',
        "agente = create_agent(llm, dele, system_prompt=instrucoes, middleware=[freio])",
        'try:\n    mensagens = agente.invoke({"messages": pergunta})["messages"]',
        f'except ModelCallLimitExceededError:\n    return "{notice}", None',
        f"return mensagens[-1].content, {second.source}",
    )
    dry = DryRun(draw, desk, name, source, "llm", ("texto", second.name))

    def scene(conduct: str, plot: str, fields: _Customer) -> tuple[str, str, _Customer]:
        customer = {"nome": draw.pick(["Bia", "Caio", "Iara", "Davi", "Zeca", "Lia"])} | fields
        return f"Com `cliente={customer}` e um modelo que {conduct}", plot, customer

    def criteria() -> list[Code]:
        return [
            dry.criterion(
                "Monta o agente deste cliente", scene("responde logo", "", restricted | also_short)
            ),
            dry.criterion(
                "Aceita a resposta dada na última chamada permitida",
                scene("responde na chamada 3", "a0 x1 | a2", trusted | long),
            ),
            dry.criterion(
                "Para no limite, com o aviso",
                *(
                    scene("não para de pedir", "a0 | b1 | c2", trusted | each)
                    for each in (short, also_short, long)
                ),
            ),
        ]

    return Variant(
        id=name,
        title=f"Um agente para cada cliente da {desk.place}",
        statement=statement(
            f"Numa {desk.place}, cada cliente é atendido por um agente montado sob medida, a "
            "partir do dicionário `cliente`:",
            f"- **Ferramentas**: da lista `ferramentas`, entram {choice.words}.\n"
            f"- **Instruções**, numa mensagem de sistema: {prompt.words}.\n"
            f"- **Limite** de chamadas ao modelo: {limit.words}.",
            subject=f"a função `{heading[4:]}`",
            demands=[
                "faz a `pergunta`, uma vez só, a um agente com esse `llm`, essas ferramentas e o "
                "texto exato das instruções, sem alterar a lista recebida",
                "nunca passa do limite, e aceita a resposta que vier na última chamada permitida",
                f"devolve o par `(texto, {second.name})`, em que `texto` é o da resposta final e "
                f"`{second.name}` é {second.words}",
                f'devolve `("{notice}", None)` se as chamadas acabarem sem resposta',
            ],
        ),
        starter=f"{_IMPORTS}{heading}: ...",
        answer=_IMPORTS + source,
        contract=[code(is_function, "llm", "ferramentas", "pergunta", "cliente")],
        visible=criteria(),
        concealed=criteria(),
        symptoms=STATE_SYMPTOMS,
        hints=[
            "Calcule primeiro três variáveis: a lista de ferramentas, o limite e as instruções. O "
            "nome de uma ferramenta está em `.name`.",
            "`create_agent` recebe as instruções em `system_prompt` e o freio em `middleware`. Com "
            '`exit_behavior="error"`, o freio levanta `ModelCallLimitExceededError`.',
        ],
        why="O que o cliente não pode usar nem chega ao agente, e o limite fica no middleware. "
        "Nenhum dos dois depende de o modelo obedecer às instruções.",
    )


FAMILY = Family("06", "montagem de agentes", _write)
