"""Checks of a function that keeps conversations: what the model reads at each turn."""

from collections.abc import Sequence
from typing import Any

from grader.checking import (
    Check,
    Mistake,
    Rehearsal,
    expect,
    expect_text,
    listed,
    text_of,
    unshared,
)

# The client, the channel and the text; what the model reads, if it is called, and replies; and
# what the function returns.
Turn = tuple[str, str, str, Sequence[str] | None, str, object]


def chats(label: str, *turns: Turn) -> Check:
    """One memory for all the turns. What the model reads is written as "role: text"."""

    def run(answer: Any) -> None:
        memory: dict[object, object] = {}
        rehearsal = Rehearsal(*(reply for *_, read, reply, _ in turns if read))
        for at, (client, channel, text, read, _, result) in enumerate(turns):
            story = "; ".join(f"{who} ({where}) `{said}`" for who, where, said, *_ in turns[:at])
            context = f"Depois de {story}, na" if at else "Com a memória vazia, na"
            context += f" fala `{text}` de {client} ({channel})"
            before = len(rehearsal.requests)
            received = rehearsal.run(
                answer, rehearsal.llm, memory, *unshared((client, channel, text)), context=context
            )
            _expect_read(rehearsal.requests[before:], read, context)
            if isinstance(result, str):
                expect_text(received, result, context)
            else:
                expect(received, result, context)
        if not memory:
            raise Mistake("No fim da conversa, o dicionário `memoria` continuava vazio.")

    return Check(label, run)


def _expect_read(requests: Sequence[Any], read: Sequence[str] | None, context: str) -> None:
    if len(requests) != bool(read):
        raise Mistake(
            f"{context}, esperava {'uma' if read else 'nenhuma'} chamada ao modelo que entreguei, "
            f"e contei {len(requests)}."
        )
    for request in requests:
        sent = [f"{each['role']}: {text_of(each)}" for each in request["messages"]]
        if read and sent != list(read):
            raise Mistake(
                f"{context}, o modelo recebeu outras mensagens.\n"
                f"Devia ler: {listed(read, 16)}.\nLeu: {listed(sent, 16)}."
            )
