from typing import Any

from grader.checking import (
    STATE_SYMPTOMS,
    Exercise,
    Mistake,
    Rehearsal,
    criterion,
    is_function,
    show,
    unshared,
)

# Each shares a part of the name with the first, and all are equally long.
_ANA, _SAME_NAME, _SAME_SURNAME = "Ana Souza", "Ana Silva", "Rui Souza"


class _Service:
    """One agent with memory, and the learner's function in front of it."""

    def __init__(self, answer: Any) -> None:
        from langgraph.checkpoint.memory import InMemorySaver

        self._answer = answer
        self._memory = InMemorySaver()
        self.rehearsal = Rehearsal("Anotado.", "Sai em meia hora.", "Até logo.")
        self._agent = self.rehearsal.agent(checkpointer=self._memory)
        # Whether the latest text went to a `thread_id` that had not been used.
        self.opened_a_thread = False
        # Kept, so that no two of them ever have the same `id`.
        self._names: list[str] = []

    def say(self, customer: str, text: str) -> Any:
        threads, calls = len(self._memory.storage), len(self.rehearsal.requests)
        context = f"Quando {customer} diz {show(text)}"
        self._names.append(name := unshared(customer))
        reply = self.rehearsal.run(self._answer, self._agent, name, text, context=context)
        self.opened_a_thread = len(self._memory.storage) > threads
        self.rehearsal.require_a_request()
        if (made := len(self.rehearsal.requests) - calls) != 1:
            raise Mistake(f"{context}, o agente rodou {made} vezes, e devia rodar uma.")
        self.rehearsal.require_question(text)
        return reply

    def times_sent(self, text: str) -> int:
        return "\n".join(self.rehearsal.sent("user", "system")).count(text)


@criterion("Devolve a resposta mais recente")
def _latest_reply(answer: Any) -> None:
    service = _Service(answer)
    for turn, text, expected in (
        ("primeira", "Quero uma de atum.", "Anotado."),
        ("segunda", "Demora?", "Sai em meia hora."),
    ):
        context = f"Na {turn} fala de {_ANA}, {show(text)}"
        service.rehearsal.expect_reply(service.say(_ANA, text), expected, context)


@criterion("Lembra o que o cliente disse, sem repetir", passive=True)
def _remembers(answer: Any) -> None:
    service, first = _Service(answer), "Moro na rua do Sol."
    service.say(_ANA, first)
    service.say(_SAME_NAME, "Boa noite.")
    service.say(_ANA, "Entregam aqui?")
    if (times := service.times_sent(first)) != 1:
        raise Mistake(
            f"{_ANA} disse {show(first)}. Quando voltou a falar, o modelo recebeu essa frase "
            f"{times} vezes, e deveria receber uma."
            + (" O agente já guarda o histórico de cada conversa." if times else ""),
            "A segunda fala dela foi para um `thread_id` novo. O mesmo cliente precisa ter sempre "
            "o mesmo."
            if service.opened_a_thread and not times
            else "",
        )


@criterion("Não mistura clientes")
def _keeps_apart(answer: Any) -> None:
    service, secret = _Service(answer), "Meu portão abre com 4321."
    service.say(_ANA, secret)
    for other in (_SAME_NAME, _SAME_SURNAME):
        service.say(other, "Qual é a senha do portão?")
        if service.times_sent(secret):
            raise Mistake(
                f"{_ANA} disse {show(secret)}, e a frase apareceu na conversa de {other}.",
                ""
                if service.opened_a_thread
                else "As duas conversas caíram no mesmo `thread_id`. Cada cliente precisa de um "
                "só dele.",
            )


EXERCISE = Exercise(
    id="atender_cliente",
    title="Dar a cada cliente a sua memória",
    starter="""
def atender_cliente(agente, cliente, texto):
    conversa = {"configurable": {"thread_id": "cliente"}}
    resultado = agente.invoke({"messages": texto}, conversa)
    return resultado["messages"][1].content
""",
    checks=[is_function("agente", "cliente", "texto"), _latest_reply, _remembers, _keeps_apart],
    symptoms=STATE_SYMPTOMS
    | {
        r"Checkpointer requires|^KeyError: 'thread_id'": "O agente não achou o `thread_id`. "
        "Ele vai no segundo argumento de `invoke`, dentro de `configurable`."
    },
    hints=[
        "Na segunda fala, o resultado já tem quatro mensagens. Qual delas é a resposta nova?",
        '`"cliente"`, entre aspas, é o mesmo texto para todo mundo. Sem aspas, é o parâmetro.',
    ],
    why="O `thread_id` é a única coisa que separa uma conversa da outra. Vindo do cliente, ele se "
    "repete para a mesma pessoa e muda de uma pessoa para outra.",
)
