from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from grader.checking import (
    STATE_SYMPTOMS,
    Exercise,
    Mistake,
    Rehearsal,
    alias,
    as_after_a_restart,
    criterion,
    is_function,
    on_one_run,
    show,
)

_FILE = "conversas.db"


class _Line(NamedTuple):
    thread: str
    text: str
    reply: str


_FIRST = _Line("ana-1", "Quero a rede verde.", "Separei a verde.")
_OTHER = _Line("ana-12", "Tem cuscuzeira?", "Temos 17.")
_BACK = _Line("ana-1", "Que cor eu escolhi?", "Foi a que separei.")


class _Turn(NamedTuple):
    returned: object
    read: str
    wrote: bool


def _contents(folder: Path) -> dict[str, bytes]:
    """While a connection is open, SQLite keeps the latest writes in a second file."""
    files = folder / _FILE, folder / f"{_FILE}-wal"
    return {file.name: file.read_bytes() for file in files if file.exists()}


class _Restart:
    """Two conversations in one file. Then the first goes on, from a copy of that file."""

    def __init__(self, answer: Any) -> None:
        self._answer = answer
        self.rehearsal = Rehearsal(_FIRST.reply, _OTHER.reply, _BACK.reply)
        with (
            TemporaryDirectory(ignore_cleanup_errors=True) as old,
            TemporaryDirectory(ignore_cleanup_errors=True) as new,
        ):
            self.turns = {line: self._say(Path(old), line) for line in (_FIRST, _OTHER)}
            for name, data in _contents(Path(old)).items():
                Path(new, name).write_bytes(data)
            with as_after_a_restart(answer):
                self.turns[_BACK] = self._say(Path(new), _BACK)

    def _say(self, folder: Path, line: _Line) -> _Turn:
        rehearsal, path = self.rehearsal, str(folder / _FILE)
        alias(path, _FILE)
        before, calls = _contents(folder), len(rehearsal.requests)
        arguments = rehearsal.llm, path, line.thread, line.text
        returned = rehearsal.run(self._answer, *arguments, context=_opening(line))
        rehearsal.require_a_request()
        if (made := len(rehearsal.requests) - calls) != 1:
            raise Mistake(f"{_opening(line)}, o modelo foi chamado {made} vezes, e bastava uma.")
        rehearsal.require_question(line.text)
        read = "\n".join(rehearsal.sent("system", "user", "assistant"))
        after = _contents(folder)
        return _Turn(returned, read, any(after.values()) and after != before)


def _opening(line: _Line) -> str:
    return f"Com {show(line.text)} na conversa {show(line.thread)}"


@criterion("Devolve a resposta mais recente", passive=True)
def _latest_reply(run: _Restart) -> None:
    for line, turn in run.turns.items():
        run.rehearsal.expect_reply(turn.returned, line.reply, _opening(line))


@criterion("Retoma a conversa a partir do arquivo")
def _survives(run: _Restart) -> None:
    for line, turn in run.turns.items():
        if not turn.wrote:
            raise Mistake(
                f"{_opening(line)}, nada foi gravado no `arquivo` que entreguei. Depois de um "
                "reinício, é só nele que a conversa vai ser procurada.",
                evidence=False,
            )
    for said in (_FIRST.text, _FIRST.reply):
        if (times := run.turns[_BACK].read.count(said)) != 1:
            raise Mistake(
                f"Copiei o arquivo para outra pasta e continuei a conversa {show(_BACK.thread)}. "
                f"O modelo recebeu a mensagem anterior {show(said)} {times} vezes, e devia "
                "receber uma."
            )


@criterion("Não mistura conversas", passive=True)
def _keeps_apart(run: _Restart) -> None:
    for line, other in ((_OTHER, _FIRST), (_BACK, _OTHER)):
        if other.text in run.turns[line].read:
            raise Mistake(
                f"{_opening(line)}, o modelo leu também {show(other.text)}, que foi dito na "
                f"conversa {show(other.thread)}."
            )


EXERCISE = Exercise(
    id="conversar_em_disco",
    title="Uma conversa que sobrevive ao reinício",
    starter="""
from langchain.agents import create_agent
from langgraph.checkpoint.sqlite import SqliteSaver


def conversar_em_disco(llm, arquivo, conversa, texto):
    with SqliteSaver.from_conn_string(...) as memoria:
        agente = create_agent(llm, [], checkpointer=...)
        resultado = agente.invoke({"messages": texto}, ...)
    return resultado["messages"][-1].content
""",
    checks=[
        is_function("llm", "arquivo", "conversa", "texto"),
        *on_one_run(_Restart, _latest_reply, _survives, _keeps_apart),
    ],
    symptoms=STATE_SYMPTOMS
    | {
        r"ellipsis": "Ainda há um `...` para você trocar pelo seu código.",
        r"Checkpointer requires|^KeyError: 'thread_id'": "O agente não achou o `thread_id`. "
        "Ele vai no segundo argumento de `invoke`, dentro de `configurable`.",
        r"'str' object has no attribute 'items'": "Um texto chegou onde se esperava um dicionário. "
        'O segundo argumento de `invoke` tem a forma `{"configurable": {"thread_id": ...}}`.',
        r"closed database": "A conexão já estava fechada. O agente só alcança o arquivo enquanto "
        "ela está aberta, dentro do `with`.",
        r"_GeneratorContextManager": "`from_conn_string` ainda não é o checkpointer: ele é o que "
        "vem depois do `as`, num `with`.",
        r"created in a thread": "O agente grava de outra thread. Numa conexão aberta à mão, isso "
        "exige `check_same_thread=False`.",
    },
    hints=[
        "As três lacunas respondem a três perguntas: que arquivo abrir, quem guarda as mensagens "
        "e qual das conversas é esta.",
        'A última é `{"configurable": {"thread_id": conversa}}`, como na aula 10.',
    ],
    why="Entre uma fala e outra não sobra agente nem conexão: tudo o que é preciso para continuar "
    "está no arquivo, sob o `thread_id`. Por isso tanto faz qual processo atende a próxima.",
)
