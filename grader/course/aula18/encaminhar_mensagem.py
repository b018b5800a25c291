from contextlib import suppress
from typing import Any

from grader.checking import (
    Check,
    Crash,
    Exercise,
    Mistake,
    criterion,
    expect,
    is_function,
    listed,
    show,
)
from grader.course.aula18._speakers import SYMPTOMS, Speakers

_SECTORS = ["entregas", "devoluções", "nota fiscal", "loja.com"]
_HUMAN = "humano"
_MESSAGE = "Oi! Preciso de ajuda com a Rede de casal."


def _expect_route(answer: Any, reply: str | Exception, due: str) -> None:
    speakers = Speakers()
    classify = speakers.add("classificar", [reply])
    sectors = {name: speakers.add(name, [f"Resposta de {name}."]) for name in _SECTORS}
    human = speakers.add(_HUMAN, [f"Resposta de {_HUMAN}."])
    did = f"respondendo {show(reply)}" if isinstance(reply, str) else "levantando uma exceção"
    context = f"Com os setores {listed(_SECTORS)} e `classificar` {did}"
    result = speakers.run(context, answer, classify, sectors, human, _MESSAGE)
    asked = speakers.read_by("classificar")
    if len(asked) != 1 or _MESSAGE not in asked[0]:
        raise Mistake(
            f"Esperava uma chamada a `classificar`, com a mensagem {show(_MESSAGE)}. "
            f"O que chegou a essa função: {show(asked)}."
        )
    if (served := [name for name, _ in speakers.log if name != "classificar"]) != [due]:
        who = f"quem atendeu foi {listed(served)}" if served else "ninguém foi chamado"
        raise Mistake(f"{context}, a mensagem era para `{due}`, e {who}.")
    if (read := speakers.read_by(due)[0]) != _MESSAGE:
        raise Mistake(f"O cliente escreveu {show(_MESSAGE)}, e `{due}` recebeu {show(read)}.")
    expect(result, f"Resposta de {due}.", context)


def _routes(label: str, routes: dict[str | Exception, str], passive: bool = True) -> Check:
    @criterion(label, passive=passive)
    def check(answer: Any) -> None:
        for reply, due in routes.items():
            _expect_route(answer, reply, due)

    return check


@criterion("Chama só o escolhido, mesmo que ele falhe", passive=True)
def _does_not_reroute(answer: Any) -> None:
    speakers = Speakers()
    classify = speakers.add("classificar", ["entregas"])
    sectors = {"entregas": speakers.add("entregas", [KeyError("pedido 2041")])}
    human = speakers.add(_HUMAN, [f"Resposta de {_HUMAN}."])
    context = "Com o setor escolhido, `entregas`, levantando um `KeyError`"
    # The statement leaves open whether the sector's exception gets out.
    with suppress(Crash):
        speakers.run(context, answer, classify, sectors, human, _MESSAGE)
    if (called := [name for name, _ in speakers.log])[1:2] == ["entregas"] and called[2:]:
        raise Mistake(
            f"{context}, houve mais uma chamada, a `{called[2]}`.",
            "O setor pode ter agido antes de falhar. Deixe a chamada a ele fora do `try`.",
        )


EXERCISE = Exercise(
    id="encaminhar_mensagem",
    title="Um fluxo fixo que aguenta qualquer resposta",
    starter="""
def encaminhar_mensagem(classificar, setores, humano, mensagem):
    escolha = classificar(mensagem)
    return setores[escolha](mensagem)
""",
    checks=[
        is_function("classificar", "setores", "humano", "mensagem"),
        _routes(
            "Entrega a mensagem ao setor escolhido, com ou sem enfeites no nome",
            {
                **{name: name for name in _SECTORS},
                "Entregas": "entregas",
                "entregas.": "entregas",
                " nota fiscal\n": "nota fiscal",
                "**DEVOLUÇÕES**": "devoluções",
                "\n**Nota fiscal.** \n": "nota fiscal",
                "**entregas**.": "entregas",
                "* Entregas": "entregas",
            },
            passive=False,
        ),
        _routes(
            "Uma resposta fora da lista vai para `humano`",
            dict.fromkeys(
                ["vagas", "", "Não é entregas.", "entregas ou devoluções", "nota", "entregas?"],
                _HUMAN,
            ),
        ),
        _routes(
            "Se `classificar` falha, a mensagem vai para `humano`",
            dict.fromkeys([TimeoutError("sem resposta"), RuntimeError("erro 500")], _HUMAN),
        ),
        _does_not_reroute,
    ],
    symptoms=SYMPTOMS,
    hints=[
        "São três cuidados: a chamada a `classificar` pode falhar, a resposta pode vir enfeitada e "
        "o nome pode não estar em `setores`.",
        '`texto.strip(" \\n.*")` tira das pontas qualquer mistura desses caracteres. E '
        "`setores.get(nome, humano)` dá `humano` quando a chave não existe.",
    ],
    why="O modelo só sugere um nome, e o dicionário decide. Tudo o que não é exatamente um setor "
    "cai no mesmo lugar seguro, sem adivinhar o que ele quis dizer.",
)
