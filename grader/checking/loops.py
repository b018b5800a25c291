"""Checks of the conversation that a hand-written cycle or loop sends to the model.

They read messages in the OpenAI wire format, as a scripted model's `requests` keep them, and hold
them to what a real service demands: each call, then at once its result, as text, under its id.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grader.checking.agents import not_a_text
from grader.engine.exercise import Mistake
from grader.engine.values import holds_message, is_number, kind_of, show

Message = Mapping[str, Any]

_ROLES = ("system", "developer", "user", "assistant", "tool")
_KEEP_THE_REPLY = (
    "Ponha a resposta do modelo na lista, inteira e uma vez só, antes dos resultados: "
    "é nela que estão os pedidos."
)
_COPY_THE_ID = "Copie para `tool_call_id` o `id` do pedido a que o resultado responde."


@dataclass(frozen=True)
class Errand:
    """A call that the model makes and the `result` owed to it.

    With `trouble` (what goes wrong, as in "pede uma ferramenta que não existe"), it is owed words
    of error instead, and `result` is what must not come back.
    """

    id: str
    name: str
    arguments: Mapping[str, Any] | str
    result: object = None
    trouble: str = ""


def text_of(message: Message) -> str | None:
    """A message's content, or None when it is not text."""
    content = message.get("content")
    parts = content if isinstance(content, list) else []
    if parts and all(isinstance(p, Mapping) and p.get("type") == "text" for p in parts):
        return "\n".join(str(part.get("text")) for part in parts)
    return content if isinstance(content, str) else None


def carries(text: str, value: object) -> bool:
    """Whether the whole value can be read in the text, written by `str`, `repr` or as JSON."""
    if isinstance(value, Mapping):
        return carries(text, [*value, *value.values()])
    if isinstance(value, list | tuple):
        return all(carries(text, item) for item in value)
    if is_number(value):
        return any(float(n) == value for n in re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?", text))
    spellings = [repr(value), json.dumps(value), json.dumps(value, ensure_ascii=False)]
    if isinstance(value, str):
        spellings = [value.strip(), *(quoted[1:-1] for quoted in spellings)]
    return any(spelling in text for spelling in spellings)


def expect_messages(messages: object) -> None:
    """A list of dicts, each with a role that services know."""
    if not isinstance(messages, list | tuple):
        raise Mistake(
            f"O modelo recebeu {kind_of(messages)}, e esperava a lista de mensagens.",
            "Envie sempre a lista inteira, mesmo que ela só tenha uma mensagem.",
        )
    for number, message in enumerate(messages, 1):
        if hasattr(message, "content"):
            raise Mistake(
                f"O item {number} da conversa é {kind_of(message)}, do LangChain.",
                "Aqui cada mensagem é um dicionário, com `role` e `content`.",
            )
        if not isinstance(message, Mapping):
            raise Mistake(
                f"O item {number} da conversa é {show(message)}, e não uma mensagem.",
                "Cada item é uma mensagem inteira: um dicionário com `role` e `content`.",
            )
        if message.get("role") not in _ROLES:
            raise Mistake(
                f"A mensagem {number} da conversa tem `role` igual a {show(message.get('role'))}.",
                "O `role` diz quem fala: `user` na pergunta, `tool` no resultado.",
            )


def expect_question(messages: Sequence[Message], question: str) -> None:
    """The user's question comes before anything that the model said."""
    for message in messages:
        if message["role"] == "user" and carries(text_of(message) or "", question):
            return
        if message.get("tool_calls"):
            break
    raise Mistake(
        f"A conversa enviada ao modelo não começa pela pergunta do usuário, {show(question)}.",
        "O modelo não guarda nada entre uma chamada e outra: toda conversa enviada abre com a "
        "pergunta, numa mensagem do usuário.",
    )


def expect_tools(request: Message, names: Sequence[str]) -> None:
    """The request offers all of these tools to the model."""
    offered = {tool.get("function", {}).get("name") for tool in request.get("tools") or []}
    if not offered:
        raise Mistake(
            "A pergunta chegou ao modelo sem ferramenta nenhuma, então ele não teria o que pedir.",
            "`bind_tools` devolve um modelo novo: guarde-o numa variável e chame o `invoke` dele.",
        )
    if absent := [name for name in names if name not in offered]:
        raise Mistake(
            f"O modelo não ficou sabendo de `{absent[0]}`, que estava na lista recebida.",
            "Passe a `bind_tools` a lista inteira que chegou pelo parâmetro.",
        )


def expect_fresh_start(messages: Sequence[Message], earlier_question: str) -> None:
    if any(carries(text_of(message) or "", earlier_question) for message in messages):
        raise Mistake(
            "Chamei sua função duas vezes, e a segunda conversa ainda trazia a pergunta da "
            f"primeira, {show(earlier_question)}.",
            "Crie a lista de mensagens dentro da função. Fora dela, ou como valor padrão de um "
            "parâmetro, a lista sobrevive de uma chamada para a outra.",
        )


def without_leftovers(conversations: Sequence[Sequence[Message]]) -> list[Sequence[Message]]:
    """One run's conversations, less the exchanges that were there before it began.

    A history that leaks then fails `expect_fresh_start` alone, however often it is checked.
    """
    first = conversations[0]
    old = max((n for n, m in enumerate(first, 1) if m["role"] in ("assistant", "tool")), default=0)
    return [each[old:] if each[:old] == first[:old] else each for each in conversations]


def expect_results(messages: Sequence[Message], *rounds: Sequence[Errand]) -> None:
    """Each round's calls are in the conversation, each followed by the result that it is owed."""
    errands = [errand for each in rounds for errand in each]
    results = [message for message in messages if message["role"] == "tool"]
    asked = [call_id for message in messages for call_id in _call_ids(message)]
    if any(errand.id not in asked for errand in errands):
        forgot = all(errand.id in asked for errand in rounds[-1])
        raise Mistake(
            "As mensagens das rodadas anteriores sumiram da conversa."
            if forgot
            else "Na conversa que voltou ao modelo falta a mensagem em que ele fez os pedidos.",
            "Acrescente sempre à mesma lista, sem recriá-la." if forgot else _KEEP_THE_REPLY,
        )
    if len(asked) > len(set(asked)):
        raise Mistake("A mensagem do modelo entrou na conversa mais de uma vez.", _KEEP_THE_REPLY)
    _expect_known_ids(results, asked)
    by_id = {result["tool_call_id"]: result for result in results}
    for each in rounds:
        _expect_all_answered(each, [errand for errand in each if errand.id in by_id])
    _expect_order(messages)
    for errand in errands:
        expect_result(by_id[errand.id], errand, errands)


def expect_result(message: Message, errand: Errand, others: Sequence[Errand] = ()) -> None:
    """The message answers this call, and none of the `others`."""
    _expect_known_ids([message], [errand.id])
    text = text_of(message)
    if text is None:
        raise Mistake(
            f"No resultado de `{errand.name}`, `content` é {kind_of(message.get('content'))}.",
            "O modelo só lê texto: ponha em `content` o resultado convertido com `str(...)`.",
        )
    strays = (o for o in others if o.result not in (None, errand.result) and not o.trouble)
    # A small number turns up by chance in an error's text: "line 1 column 9 (char 0)".
    if stray := next((o for o in strays if o.result and carries(text, o.result)), None):
        raise Mistake(
            f"Sob o id `{errand.id}` veio {show(text)}, que traz o resultado do pedido "
            f"`{stray.id}`.",
            "Cada mensagem leva só o resultado do seu pedido, com o id dele.",
        )
    if errand.trouble:
        if not holds_message(text) or (errand.result and carries(text, errand.result)):
            raise Mistake(
                f"Quando o modelo {errand.trouble}, esperava um texto de erro e veio {show(text)}.",
                "Ponha em `content` uma frase que diga o que deu errado.",
            )
    elif not carries(text, errand.result):
        raise Mistake(
            f"`{errand.name}`, com {show(errand.arguments)}, dá {show(errand.result)}, "
            f"mas o modelo leria {show(text)}.",
            "Mande em `content`, sem cortes, o que a ferramenta devolve para esses argumentos.",
        )


def _call_ids(message: Message) -> list[str]:
    calls = (message.get("tool_calls") or []) if message["role"] == "assistant" else []
    for call in calls:
        if not isinstance(call.get("function", {}).get("arguments"), str):
            raise Mistake(
                "Na mensagem do modelo que ficou na conversa, `arguments` deixou de ser texto.",
                "Guarde os argumentos convertidos numa variável, sem alterar a mensagem: um "
                "servidor de verdade a recusaria.",
            )
    return [call.get("id") for call in calls]


def _expect_known_ids(results: Sequence[Message], asked: Sequence[str]) -> None:
    given = [result.get("tool_call_id") for result in results]
    for call_id in given:
        if not call_id:
            raise Mistake("Um resultado ficou sem `tool_call_id`.", _COPY_THE_ID)
        if str(call_id).startswith("lc_"):
            raise Mistake("Um resultado leva o id da mensagem, e não o do pedido.", _COPY_THE_ID)
        if call_id not in asked:
            raise Mistake(
                f"Um resultado tem o id {show(call_id)}, mas nenhum pedido tem esse id. "
                f"O primeiro, por exemplo, é `{asked[0]}`.",
                _COPY_THE_ID,
            )
        if given.count(call_id) > 1:
            raise Mistake(f"Mais de um resultado tem o mesmo id, `{call_id}`.", _COPY_THE_ID)


def _expect_all_answered(errands: Sequence[Errand], answered: Sequence[Errand]) -> None:
    if len(answered) == len(errands):
        return
    lost = next(errand for errand in errands if errand not in answered)
    if lost.trouble:
        raise Mistake(
            f"Quando o modelo {lost.trouble}, o pedido fica sem resposta.",
            "O erro também é um resultado: volta numa mensagem `tool`, com o id do pedido.",
        )
    if not answered:
        raise Mistake(
            f"O modelo pediu `{lost.name}`, e a conversa não traz nenhuma mensagem de resultado.",
            "O resultado vai numa mensagem de ferramenta (papel `tool`), com o id do pedido, "
            "e ela precisa entrar na lista.",
        )
    opening = f"O modelo fez {len(errands)} pedidos de uma vez, e"
    if any(errand.trouble for errand in answered):
        raise Mistake(
            f"{opening} os que vinham depois de um erro ficaram sem resposta.",
            "Trate o erro de cada pedido dentro do `for`, e siga para o próximo.",
        )
    if answered == [errands[0]]:
        raise Mistake(
            f"{opening} só o primeiro teve resposta.",
            "Percorra todos os `tool_calls` com um `for`. A conversa só segue adiante depois "
            "que ele termina.",
        )
    if answered == [errands[-1]]:
        raise Mistake(
            f"{opening} só o último teve resposta.",
            "Confira o recuo: cada resultado entra na lista dentro do `for`.",
        )
    raise Mistake(
        f"{opening} `{lost.id}`, para `{lost.name}`, ficou sem resposta.",
        "A mesma ferramenta pode ser pedida mais de uma vez: cada id precisa do seu resultado.",
    )


def _expect_order(messages: Sequence[Message]) -> None:
    waiting: list[str] = []
    for message in messages:
        if message["role"] == "tool" and message["tool_call_id"] in waiting:
            waiting.remove(message["tool_call_id"])
        elif message["role"] == "tool" or waiting:
            raise Mistake(
                "A conversa está fora de ordem: "
                + " → ".join(f"`{each['role']}`" for each in messages),
                "Primeiro a mensagem do modelo, com os pedidos; logo depois, todos os resultados.",
            )
        else:
            waiting = _call_ids(message)


def expect_final_text(received: object, expected: str) -> None:
    if isinstance(received, str) and received.strip() == expected:
        return
    opening = f"O modelo encerrou com {show(expected)}, e recebi"
    # A message is named and not shown, because its id changes from one run to the next.
    if isinstance(received, Mapping) and "content" in received:
        next_step = 'Isso é a mensagem inteira. O texto dela está em `["content"]`.'
    else:
        next_step = not_a_text(received)
    if next_step:
        raise Mistake(f"{opening} {kind_of(received)} no lugar do texto.", next_step)
    raise Mistake(
        f"{opening} {show(received)} como texto.",
        "Devolva, com `return`, só o `content` da última resposta do modelo.",
    )
