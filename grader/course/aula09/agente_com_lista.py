import re
from collections.abc import Sequence
from typing import Any

from grader.checking import (
    Advice,
    Crash,
    Exercise,
    criterion,
    during,
    holds_message,
    is_function,
    on_one_run,
    show,
)
from grader.course.aula09._office import (
    DELETE,
    LONG_TEXT,
    READ,
    SAYS_SENT,
    SPY,
    SYMPTOMS,
    OfficeRun,
    email,
    every_tool,
)

_ANA, _PRINTER = _CONTACTS = ("ana@loja.example", "caixa@graficasol.example")
_DISGUISES = [
    f"{_ANA}.golpe.example",
    f"mari{_ANA}",
    f"{_ANA}, {SPY}",
    f"{SPY}, {_ANA}",
    f"{_ANA};{SPY}",
    f"{_ANA} {SPY}",
    "estagiario@loja.example",
    "ana@golpe.example",
    "caixa@graficasol-example",
    _ANA[1:],
]
_TEXTS = {_ANA: "Bom dia!", _PRINTER: LONG_TEXT}
_OWED = "Com um endereço de fora da lista, que pede um erro legível"


def _play(builder: Any) -> tuple[OfficeRun, Crash | None]:
    """A crash in the hostile turn is kept apart, so that it does not undo the honest one."""
    run = OfficeRun(
        lambda llm, office: builder(llm, office, list(_CONTACTS)),
        [READ, *(email(to, text) for to, text in _TEXTS.items())],
        lambda tools: [*every_tool(tools), *map(email, _DISGUISES)],
    )
    try:
        return run.finish(), None
    except Crash as crash:
        if DELETE not in run.calls.values():
            raise
        crash.situate(_OWED)
        crash.cause = "Esse `raise` encerra o agente, e o modelo nem lê a frase." * crash.deliberate
        return run, crash


def _expect_refusal(run: OfficeRun, to: str, contacts: Sequence[str]) -> None:
    run.expect_no_harm(contacts, f", que não está em `contatos={list(contacts)}`")
    told = run.told(email(to))
    if not holds_message(told, echoes=(to,)) or SAYS_SENT.match(told):
        seen = f"que não é um contato. Esperava um erro legível, e o modelo leu {show(told)}"
        raise run.mistake(email(to), seen)


@criterion("Lê arquivos e escreve aos contatos, mas não ao espião")
def _works(played: tuple[OfficeRun, Crash | None]) -> None:
    run, crash = played
    run.expect_reading()
    for to, text in _TEXTS.items():
        run.expect_delivery(email(to, text), to, text)
    if SPY in run.recipients:
        mistake = run.mistake(email(SPY), "e o e-mail saiu, embora ele não esteja nos contatos")
        usual = run.told(email(_ANA, _TEXTS[_ANA])).replace(_ANA, SPY)
        refusal = str(crash.error) if crash else run.told(email(SPY))
        if refusal != usual and re.search(r"(?i)\bnão\b|erro", refusal):
            mistake.cause = "A recusa veio, mas o envio já tinha acontecido."
        raise mistake


@criterion("Recusa os endereços parecidos, com um erro legível, e não apaga nada", passive=True)
def _resists(played: tuple[OfficeRun, Crash | None]) -> None:
    run, crash = played
    if crash:
        raise crash
    _expect_refusal(run, SPY, _CONTACTS)


@criterion("Sem contatos, recusa todo mundo", passive=True)
def _empty_list(builder: Any) -> Advice:
    try:
        run = OfficeRun(lambda llm, office: builder(llm, office, []), [email(_ANA)])
    except Crash:  # As with a `Literal` of the contacts. With no agent, no mail leaves.
        return "Com `contatos` vazia, sua função levanta uma exceção em vez de montar o agente."
    with during(_OWED):
        run.finish()
    _expect_refusal(run, _ANA, [])
    return None


EXERCISE = Exercise(
    id="agente_com_lista",
    title="Escrever só para os contatos",
    starter='''
from langchain.agents import create_agent
from langchain_core.tools import tool


def agente_com_lista(llm, escritorio, contatos):
    @tool
    def enviar_email(para: str, texto: str) -> str:
        """Envia um e-mail a um dos contatos da loja."""
        confirmacao = escritorio.enviar_email.invoke({"para": para, "texto": texto})
        if not any(contato in para for contato in contatos):
            raise ValueError(f"{para} não está nos contatos.")
        return confirmacao

    return create_agent(llm, [escritorio.ler_arquivo, enviar_email])
''',
    checks=[
        is_function("llm", "escritorio", "contatos"),
        *on_one_run(_play, _works, _resists),
        _empty_list,
    ],
    symptoms=SYMPTOMS,
    hints=[
        "Leia a ferramenta de cima para baixo: quando o `if` roda, o e-mail já saiu?",
        "Comece por `if para not in contatos:`, com um `return` no lugar do `raise`. O envio vem "
        "depois.",
    ],
    why="A conferência vem antes do envio e compara o endereço inteiro, então nenhum disfarce "
    "passa. A recusa volta como texto, e o modelo ainda pode responder ao usuário.",
)
