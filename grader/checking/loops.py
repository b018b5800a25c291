"""Checks of the conversation that a hand-written cycle or loop sends to the model.

They read messages in the OpenAI wire format, as a scripted model's `requests` keep them, and hold
them to what a real service demands: each call, then at once its result, as text, under its id.
Many slips leave the same conversation, so most of these say what is wrong with it and not why.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grader.engine.evidence import latest_call
from grader.engine.exercise import Mistake
from grader.engine.values import holds_message, is_number, kind_of, listed, show
from grader.model.matching import text_of

Message = dict[str, Any]

_ROLES = ("system", "developer", "user", "assistant", "tool")
_MOST_ROLES_SHOWN = 10


@dataclass(frozen=True)
class CallCase:
    """A call that the model makes and the `result` owed to it.

    With `trouble` (what goes wrong, as in "pede uma ferramenta que não existe"), it is owed words
    of error instead, and `result` is what must not come back.
    """

    id: str
    name: str
    arguments: dict[str, Any] | str
    result: object = None
    trouble: str = ""


def carries(text: str, value: object) -> bool:
    """Whether the whole value can be read in the text, written by `str`, `repr` or as JSON."""
    if isinstance(value, Mapping):
        return carries(text, [*value, *value.values()])
    if isinstance(value, list | tuple):
        return all(carries(text, item) for item in value)
    # Results may be very long, so the quick tests come first.
    if is_number(value):
        return any(digit in text for digit in "0123456789") and any(
            float(n) == value for n in re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?", text)
        )
    if isinstance(value, str) and len(value.strip()) > len(text):
        return False
    spellings = [repr(value), json.dumps(value), json.dumps(value, ensure_ascii=False)]
    if isinstance(value, str):
        spellings = [value.strip(), *(quoted[1:-1] for quoted in spellings)]
    return any(spelling in text for spelling in spellings)


def expect_messages(messages: object) -> None:
    """A list of dicts, each with a role that services know."""
    if not isinstance(messages, list | tuple):
        raise Mistake(f"O modelo recebeu {kind_of(messages)}, e esperava a lista de mensagens.")
    for number, message in enumerate(messages, 1):
        if hasattr(message, "content"):
            raise Mistake(
                f"O item {number} da conversa é {kind_of(message)}, do LangChain.",
                "Aqui cada mensagem é um dicionário, com `role` e `content`.",
            )
        if not isinstance(message, Mapping) or "role" not in message:
            raise Mistake(
                f"O item {number} da conversa é {show(message)}, e devia ser uma mensagem: um "
                "dicionário com `role` e `content`."
            )
        if message["role"] not in _ROLES:
            raise Mistake(
                f"A mensagem {number} da conversa tem `role` igual a {show(message['role'])}. "
                "Os papéis desta conversa são `user`, `assistant` e `tool`."
            )
        if message["role"] == "user" and not _is_text(message.get("content")):
            raise Mistake(f"A mensagem {number}, {show(message)}, não tem um texto em `content`.")


def expect_question(messages: Sequence[Message], question: str) -> None:
    """The user's question comes before anything that the model asked for."""
    for message in messages:
        if message["role"] == "user" and carries(text_of(message), question):
            return
        if message.get("tool_calls"):
            break
    asked = [text_of(message) for message in messages if message["role"] == "user"]
    raise Mistake(
        f"A conversa não começa pela pergunta, {show(question)}, numa mensagem do usuário. "
        + (f"Nela, o usuário diz {show(asked[0])}. " if asked else "")
        + _outline(messages)
    )


def expect_fresh_start(messages: Sequence[Message], earlier_question: str) -> None:
    if any(carries(str(message.get("content")), earlier_question) for message in messages):
        raise Mistake(
            "Chamei sua função duas vezes, e a segunda conversa ainda trazia a pergunta da "
            f"primeira, {show(earlier_question)}.",
            "Uma lista criada fora da função, ou como valor padrão de um parâmetro, sobrevive de "
            "uma chamada para a outra.",
        )


def without_leftovers(conversations: Sequence[Sequence[Message]]) -> list[Sequence[Message]]:
    """One run's conversations, less the exchanges that were there before it began.

    A history that leaks then fails `expect_fresh_start` alone, however often it is checked.
    """
    first = conversations[0]
    old = max((n for n, m in enumerate(first, 1) if m["role"] in ("assistant", "tool")), default=0)
    # A question under the wrong role is no leftover.
    old = old if any(message["role"] == "user" for message in first[old:]) else 0
    return [each[old:] if each[:old] == first[:old] else each for each in conversations]


def expect_results(messages: Sequence[Message], *rounds: Sequence[CallCase]) -> None:
    """Each round's calls are in the conversation, each followed by the result that it is owed."""
    cases = [case for each in rounds for case in each]
    results = [message for message in messages if message["role"] == "tool"]
    asked = [call_id for message in messages for call_id in _call_ids(message)]
    if any(case.id not in asked for case in cases):
        seen = "Na conversa falta a mensagem em que o modelo fez os pedidos, com os `tool_calls`."
        if all(case.id in asked for case in rounds[-1]):
            seen = "As mensagens das rodadas anteriores sumiram da conversa."
        raise Mistake(f"{seen} {_outline(messages)}")
    if len(asked) > len(set(asked)):
        raise Mistake(
            f"A mensagem do modelo entrou na conversa mais de uma vez. {_outline(messages)}"
        )
    _expect_known_ids(results, asked, cases)
    by_id = {result["tool_call_id"]: result for result in results}
    for each in rounds:
        _expect_all_answered(each, [case for case in each if case.id in by_id], messages)
    _expect_order(messages)
    for case in cases:
        expect_result(by_id[case.id], case, cases)


def expect_result(message: Message, case: CallCase, others: Sequence[CallCase] = ()) -> None:
    """The message answers this call, and none of the `others`."""
    _expect_known_ids([message], [case.id], [case])
    if "content" not in message:
        raise Mistake(f"O resultado não tem a chave `content`. Ele tem {listed(message)}.")
    if not _is_text(content := message["content"]):
        raise Mistake(
            f"No resultado de `{case.name}`, `content` é {kind_of(content)}, e o modelo só lê "
            "texto.",
            "É o valor certo, ainda sem converter: `str` faz dele um texto."
            if content == case.result and not case.trouble
            else "",
        )
    text = text_of(message)
    strays = (o for o in others if o.result not in (None, case.result) and not o.trouble)
    # A small number turns up by chance in an error's text: "line 1 column 9 (char 0)".
    if stray := next((o for o in strays if o.result and carries(text, o.result)), None):
        raise Mistake(
            f"Sob o id `{case.id}` veio {show(text)}, que traz o resultado do pedido `{stray.id}`."
        )
    if case.trouble:
        if not holds_message(text) or (case.result and carries(text, case.result)):
            raise Mistake(
                f"Quando o modelo {case.trouble}, esperava um texto de erro e veio {show(text)}."
            )
    elif not carries(text, case.result):
        whole = str(case.result)
        opening = f"`{case.name}`, com {show(case.arguments)}, dá"
        if isinstance(case.result, str) and len(text) < len(whole) and whole[:9] in text:
            raise Mistake(
                f"{opening} um texto de {len(whole)} caracteres, que devia seguir inteiro. O "
                f"modelo leria só {len(text)}: {show(text)}."
            )
        raise Mistake(f"{opening} {show(case.result)}, mas o modelo leria {show(text)}.")


def _is_text(content: object) -> bool:
    if isinstance(content, list) and content:
        return all(isinstance(part, dict) and part.get("type") == "text" for part in content)
    return isinstance(content, str)


def _outline(messages: Sequence[Message]) -> str:
    roles = [f"`{message['role']}`" for message in messages]
    roles[_MOST_ROLES_SHOWN:] = ["…"] * (len(roles) > _MOST_ROLES_SHOWN)
    return f"Os papéis, na ordem: {' → '.join(roles)}." if roles else "Ela está vazia."


def _call_ids(message: Message) -> list[str]:
    calls = (message.get("tool_calls") or []) if message["role"] == "assistant" else []
    for call in calls:
        if not isinstance(call.get("function", {}).get("arguments"), str):
            raise Mistake(
                "Na mensagem do modelo que ficou na conversa, `arguments` deixou de ser texto. Um "
                "servidor de verdade a recusaria: ela tem de voltar como veio."
            )
    return [call.get("id") for call in calls]


def _expect_known_ids(
    results: Sequence[Message], asked: Sequence[str], cases: Sequence[CallCase]
) -> None:
    given = [result.get("tool_call_id") for result in results]
    for result, call_id in zip(results, given, strict=True):
        if "tool_call_id" not in result:
            raise Mistake(f"Um resultado ficou sem `tool_call_id`. Ele tem {listed(result)}.")
        if str(call_id).startswith("lc_"):
            raise Mistake(
                "Um resultado leva o id da mensagem, e não o do pedido.",
                'Cada pedido tem o seu próprio id, na chave `"id"`.',
            )
        if call_id not in asked:
            raise Mistake(
                f"Um resultado tem `tool_call_id` igual a {show(call_id)}, mas nenhum pedido tem "
                f"esse id. O do primeiro é `{asked[0]}`.",
                'Isso é o nome da ferramenta. O id fica na chave `"id"` do pedido.'
                if any(call_id == case.name for case in cases)
                else "",
            )
        if given.count(call_id) > 1:
            raise Mistake(
                f"Mais de um resultado tem o mesmo id, `{call_id}`, e cada pedido recebe um só."
            )


def _expect_all_answered(
    cases: Sequence[CallCase], answered: Sequence[CallCase], messages: Sequence[Message]
) -> None:
    lost = next((case for case in cases if case not in answered), None)
    if lost is None:
        return
    opening = f"O modelo fez {len(cases)} pedidos de uma vez, e"
    if lost.trouble:
        raise Mistake(
            f"Quando o modelo {lost.trouble}, o pedido fica sem resposta. O erro também é um "
            "resultado, e volta numa mensagem `tool`."
        )
    if not answered:
        raise Mistake(
            f"O modelo pediu `{lost.name}`, e a conversa não traz o resultado numa mensagem de "
            f"papel `tool`. {_outline(messages)}"
        )
    if any(case.trouble for case in answered):
        raise Mistake(f"{opening} o que vinha depois de um erro ficou sem resposta.")
    if answered == [cases[0]]:
        raise Mistake(
            f"{opening} só o primeiro teve resposta.",
            "O `[0]` pega só o primeiro item de `tool_calls`. Um `for` passa por todos."
            if latest_call().wrote(r"""tool_calls(["'][\])])?\[0\]""")
            else "",
        )
    if answered == [cases[-1]]:
        raise Mistake(f"{opening} só o último teve resposta.")
    raise Mistake(
        f"{opening} só {len(answered)} tiveram resposta. Ficou sem resposta `{lost.id}`, que pede "
        f"`{lost.name}` com {show(lost.arguments)} e dá {show(lost.result)}."
    )


def _expect_order(messages: Sequence[Message]) -> None:
    waiting: list[str] = []
    for message in messages:
        if message["role"] == "tool" and message["tool_call_id"] in waiting:
            waiting.remove(message["tool_call_id"])
        elif message["role"] == "tool" or waiting:
            raise Mistake(
                "A conversa está fora de ordem: primeiro vem a mensagem com os pedidos e, logo "
                f"depois, todos os resultados. {_outline(messages)}"
            )
        else:
            waiting = _call_ids(message)
