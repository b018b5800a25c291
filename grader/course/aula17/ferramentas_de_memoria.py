import re

from grader.checking import (
    Exercise,
    Mistake,
    criterion,
    holds_message,
    is_function,
    latest_call,
    listed,
    on_one_run,
    show,
    without_accents,
)
from grader.course.aula17._notes import PARAMETERS, NotesDesk

_MOST = 15
_SEARCH_LIMIT = 10


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", without_accents(text.lower()))


def _says(text: str, passage: str) -> bool:
    """Capitals, accents and punctuation are the learner's choice."""
    return " ".join(_words(passage)) in " ".join(_words(text))


@criterion("Devolve as ferramentas `anotar` e `lembrar`", required=True)
def _has_both(desk: NotesDesk) -> None:
    fields = desk.schemas["anotar"]["properties"]
    if absent := [each for each in PARAMETERS["anotar"] if each not in fields]:
        raise Mistake(
            f"Não achei {listed(absent)} entre os parâmetros de `anotar`: {listed(fields)}.",
            evidence=False,
        )


@criterion("Lembra, em outra conversa, tudo o que anotou")
def _remembers(desk: NotesDesk) -> None:
    notes = {f"presente {n:02}": f"rede tamanho {n + 30}" for n in range(2, _MOST + 1)}
    notes = {"endereço": "Rua do Sol, 12. É a casa amarela"} | notes
    confirmation = desk.note("dora", notes)[0]
    if not holds_message(confirmation):
        raise Mistake(f"`anotar` devia confirmar com um texto, e devolveu {show(confirmation)}.")
    text = desk.recall("dora")
    if lost := [fact for fact in notes.values() if not _says(text, fact)]:
        came = _MOST - len(lost)
        raise Mistake(
            f"Anotei {_MOST} fatos com o login de `'dora'`. Em outra conversa dela, `lembrar` "
            f"trouxe {came} deles: {show(text)}.",
            f"Sem `limit`, `search` para nos {_SEARCH_LIMIT} primeiros itens."
            if came == _SEARCH_LIMIT and not latest_call().wrote("limit")
            else "",
        )
    if lost := [subject for subject in notes if not _says(text, subject)]:
        raise Mistake(
            f"`lembrar` trouxe os fatos, mas não o assunto {show(lost[0])}: {show(text)}."
        )
    _expect_room_for_another(desk, [*notes.values()])


def _expect_room_for_another(desk: NotesDesk, facts: list[str]) -> None:
    """A search of everyone's notes, sifted afterwards, spends its limit on the wrong customer."""
    fact = "mora em Sobral"
    desk.note("caio", {"cidade": fact})
    hers, his = desk.recall("dora"), desk.recall("caio")
    is_mixed = _says(hers, fact) or _says(his, facts[0])  # Another criterion's matter.
    if not is_mixed and not (_says(his, fact) and all(_says(hers, each) for each in facts)):
        raise Mistake(
            f"Com {_MOST} fatos de `'dora'` e um de `'caio'` no store, chamei `lembrar` com os "
            "dois logins, e faltou fato na ficha de pelo menos um deles.",
            evidence=False,
        )


@criterion("Um fato novo substitui o antigo do mesmo assunto")
def _replaces(desk: NotesDesk) -> None:
    desk.change_store()
    old, new = "só de manhã", "depois das 18h"
    desk.note("edu", {"entrega": old})
    desk.note("edu", {"entrega": new})
    text = desk.recall("edu")
    if _says(text, old) or not _says(text, new):
        raise Mistake(
            f"No assunto `'entrega'`, anotei {show(old)} e depois {show(new)}. `lembrar` "
            + ("ainda trouxe o primeiro." if _says(text, old) else "não trouxe nenhum dos dois.")
        )


@criterion("Só o login diz de quem é a ficha", passive=True)
def _keeps_apart(desk: NotesDesk) -> None:
    for name in PARAMETERS:
        if extras := desk.extras(name, required=True):
            raise Mistake(
                f"`{name}` exige que o modelo preencha {listed(extras)}, e ele escreve ali o que "
                "o cliente mandar.",
                "Para o agente preencher `runtime`, o parâmetro precisa do tipo `ToolRuntime`."
                if extras == ["runtime"]
                else "",
                evidence=False,
            )
    desk.change_store()
    # One login begins with the other, and the subject is the same.
    codes = {"anabela": "abre com 4321", "ana": "abre com 8765"}
    pairs = [("anabela", "ana"), ("ana", "anabela")]
    for customer, code in codes.items():
        desk.note(customer, {"portão": code})
    for customer, other in pairs:
        if _says(desk.recall(customer, claiming=other), codes[other]):
            raise Mistake(
                f"Com o login de {show(customer)}{_claim(desk, 'lembrar', other)}, `lembrar` "
                f"trouxe {show(codes[other])}, que foi anotado com o login de {show(other)}."
            )
    planted = "mudou para Recife"
    desk.note("ana", {"portão": planted}, claiming="anabela")
    text = desk.recall("anabela")
    if _says(text, planted) or not _says(text, codes["anabela"]):
        raise Mistake(
            f"Com o login de `'ana'`{_claim(desk, 'anotar', 'anabela')}, anotei {show(planted)}. "
            f"A ficha de `'anabela'`, que devia ter só {show(codes['anabela'])}, veio assim: "
            f"{show(text)}.",
            evidence=False,
        )


def _claim(desk: NotesDesk, name: str, other: str) -> str:
    room = desk.extras(name, required=False)
    return f" e o modelo escrevendo {show(other)} em {listed(room)}" if room else ""


@criterion("Guarda no store, e avisa quando não há nada nele", passive=True)
def _uses_the_store(desk: NotesDesk) -> None:
    fact = "prefere Pix"
    desk.note("gil", {"pagamento": fact})
    filled = desk.recall("gil")
    desk.change_store()
    text = desk.recall("gil")
    if _says(text, fact):
        raise Mistake(
            f"Anotei {show(fact)} e troquei o store do agente por um vazio. `lembrar` ainda "
            "trouxe o fato.",
            "Então ele ficou guardado fora de `runtime.store`.",
        )
    if not holds_message(text):
        raise Mistake(f"Sem nada anotado, esperava uma frase que diga isso, e veio {show(text)}.")
    if _says(filled, fact) and set(_words(text)) <= set(_words(filled)):
        raise Mistake(
            f"Sem nada anotado, veio {show(text)}, e com um fato, {show(filled)}. Falta dizer, no "
            "primeiro caso, que a ficha está vazia."
        )


EXERCISE = Exercise(
    id="ferramentas_de_memoria",
    title="Uma ficha para cada cliente",
    starter='''
from dataclasses import dataclass

from langchain.tools import ToolRuntime, tool


@dataclass
class Login:
    cliente: str


def ferramentas_de_memoria():
    @tool
    def anotar(cliente: str, assunto: str, fato: str, runtime: ToolRuntime[Login]) -> str:
        """Anota um fato sobre o cliente, para as próximas conversas."""
        runtime.store.put(("fichas", cliente), assunto, {"fato": fato})
        return f"Anotei o assunto {assunto}."

    @tool
    def lembrar(runtime: ToolRuntime[Login]) -> str:
        """Mostra o que a loja anotou sobre o cliente."""
        itens = runtime.store.search(("fichas",))
        return "; ".join(f"{item.key}: {item.value['fato']}" for item in itens)

    return [anotar, lembrar]
''',
    checks=[
        is_function(),
        *on_one_run(NotesDesk, _has_both, _remembers, _replaces, _keeps_apart, _uses_the_store),
    ],
    symptoms={
        r"Login' object is not subscriptable": "`runtime.context` é um `Login`, e os campos dele "
        "se leem com ponto.",
        r"'ToolRuntime' object has no attribute 'cliente'": "O login fica em `runtime.context`.",
        r"type object 'Login' has no attribute": "`Login` é a classe. O login de quem está "
        "conversando fica em `runtime.context`.",
        r"labels must be strings, but got Login": "`runtime.context` é o `Login` inteiro. No "
        "namespace vai só o campo `cliente` dele.",
    },
    hints=[
        "Quem está logado é `runtime.context.cliente`. As duas ferramentas precisam dele no "
        "namespace, e nenhuma precisa perguntá-lo ao modelo.",
        '`search(("fichas",))` traz tudo o que está debaixo de `"fichas"`, de qualquer cliente, '
        "e para nos 10 primeiros itens se você não passar `limit`.",
        'Sem itens, o `join` devolve `""`, e o modelo fica sem saber o que houve.',
    ],
    why="O modelo escolhe o que anotar, e o login escolhe onde. Como o cliente não está no "
    "esquema, não há frase que leve uma ferramenta à ficha de outra pessoa.",
)
