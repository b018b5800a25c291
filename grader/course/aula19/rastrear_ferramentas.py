import time
from dataclasses import dataclass, field
from typing import Any

from grader.checking import (
    Crash,
    Exercise,
    Mistake,
    call,
    criterion,
    during,
    is_function,
    kind_of,
    listed,
    on_one_run,
    show,
)

_ARGUMENT = "ana.lima@cliente.example"
_IN_RESULTS = "Rua do Sol"


@dataclass(frozen=True)
class _Step:
    id: str
    tool: str
    # What follows "a chamada que", and the text that the model should get.
    story: str
    result: str
    fails: bool


_FOUND = _Step("c1", "ver_compra", "deu certo", f"{_IN_RESULTS}, 12", False)
_BOOK = _Step(
    "c2",
    "ver_compra",
    "deu certo (com a palavra `Erro` no meio do texto)",
    f"{_IN_RESULTS}, 12: livro O Erro do Alfaiate",
    False,
)
_REFUSED = _Step(
    "c3", "trocar", "devolveu um texto começado por `Erro`", f"Erro: {_IN_RESULTS} é longe.", True
)
_FLAGGED = _Step(
    "c4", "agendar", 'voltou com `status="error"`', f"Sem horário na {_IN_RESULTS}.", True
)
_RAISED = _Step("c5", "cobrar", "levantou uma exceção", "", True)
_NO_COLON = _Step(
    "c6", "trocar", "devolveu um texto começado por `Erro ao`", f"Erro ao ir à {_IN_RESULTS}.", True
)
_LOWER = _Step(
    "c7", "ver_compra", "deu certo (com `erro`, em minúsculas, no começo)", "erro corrigido", False
)
_TOGETHER = [_FOUND, _BOOK, _REFUSED, _FLAGGED, _NO_COLON, _LOWER]
_STEPS = [*_TOGETHER, _RAISED]


@dataclass
class _Run:
    # When each call's tool ran.
    moments: dict[str, list[int]] = field(default_factory=lambda: {s.id: [] for s in _STEPS})
    messages: list[Any] = field(default_factory=list)
    spans: list[Any] = field(default_factory=list)
    root: Any = None
    raised: bool = False

    def span_of(self, step: _Step) -> Any:
        """By its id or, while that is wrong, by its name and the time at which the tool ran."""
        by_id = [s for s in self.spans if s.attributes.get("gen_ai.tool.call.id") == step.id]
        named = [s for s in self.spans if s.name == f"execute_tool {step.tool}"]
        if not (found := by_id or [s for s in named if self.covers(s, step)] or named):
            names = listed(s.name for s in self.spans) if self.spans else "nenhum"
            raise _mistake(
                f"O modelo pediu `{step.tool}`, e não achei o trecho `execute_tool {step.tool}`. "
                f"Trechos terminados: {names}."
            )
        return found[0]

    def covers(self, span: Any, step: _Step) -> bool:
        return any(span.start_time <= at <= span.end_time for at in self.moments[step.id])


def _mistake(seen: str) -> Mistake:
    """The middleware ran several times, so its last line is no evidence."""
    return Mistake(seen, evidence=False)


def _agent(middleware: Any, run: _Run, outage: Exception) -> Any:
    from langchain.agents import create_agent
    from langchain_core.messages import AIMessage
    from langchain_core.tools import StructuredTool, ToolException

    from grader.prontas.modelo_de_teste import ModeloFalso

    def work(email: str, passo: int) -> str:
        step = _STEPS[passo]
        run.moments[step.id].append(time.time_ns())
        if step in (_FLAGGED, _RAISED):
            raise outage if step is _RAISED else ToolException(step.result)
        return step.result

    def asking(*steps: _Step) -> AIMessage:
        calls = [
            {"name": s.tool, "args": {"email": _ARGUMENT, "passo": _STEPS.index(s)}, "id": s.id}
            for s in steps
        ]
        return AIMessage("", tool_calls=calls)

    schema = {"type": "object", "properties": {}}
    tools = [
        StructuredTool(
            name=name, description=name, args_schema=schema, func=work, handle_tool_error=True
        )
        for name in dict.fromkeys(step.tool for step in _STEPS)
    ]
    script = [asking(*_TOGETHER), asking(_RAISED), AIMessage("Pronto.")]
    return create_agent(ModeloFalso(messages=iter(script)), tools, middleware=[middleware])


def _play(answer: Any) -> _Run:
    from langchain.agents.middleware import AgentMiddleware
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SimpleSpanProcessor
    from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
    from opentelemetry.sdk.trace.sampling import ALWAYS_ON

    exporter = InMemorySpanExporter()
    provider = TracerProvider(ALWAYS_ON, Resource.get_empty(), shutdown_on_exit=False)
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    tracer = provider.get_tracer("corretor")
    with during("Ao criar o middleware"):
        middleware = call(answer, tracer)
    if not isinstance(middleware, AgentMiddleware):
        raise Mistake(f"Esperava um middleware e recebi {kind_of(middleware)}.")
    run, outage = _Run(), ConnectionError("A maquininha não respondeu.")
    agent = _agent(middleware, run, outage)

    def converse() -> None:
        with tracer.start_as_current_span("invoke_agent loja") as root:
            run.root = root.get_span_context()
            for state in agent.stream({"messages": "Cadê minha compra?"}, stream_mode="values"):
                run.messages = state["messages"]

    try:
        with during("Com o seu middleware num agente"):
            call(converse)
    except Crash as crash:
        if crash.error is not outage:
            raise
        run.raised = True
    run.spans = [span for span in exporter.get_finished_spans() if span.context != run.root]
    return run


@criterion("Não muda o que o agente faz", passive=True)
def _transparent(run: _Run) -> None:
    for step in _STEPS:
        if (count := len(run.moments[step.id])) != 1:
            raise _mistake(f"Uma chamada a `{step.tool}` foi executada {count} vezes, e não uma.")
    read = {getattr(message, "tool_call_id", ""): message.content for message in run.messages}
    for step in _TOGETHER:
        if read.get(step.id) != step.result:
            raise _mistake(
                f"`{step.tool}` devolveu {show(step.result)}, e o modelo recebeu "
                f"{show(read.get(step.id))}."
            )
    if not run.raised:
        raise _mistake("`cobrar` levantou uma exceção, e ela não chegou a quem chamou o agente.")


@criterion("Envolve cada chamada num trecho, filho do trecho em curso")
def _wraps(run: _Run) -> None:
    for step in _STEPS:
        span = run.span_of(step)
        if run.moments[step.id] and not run.covers(span, step):
            raise _mistake(f"`{step.tool}` rodou fora do trecho dela, que assim não mede o tempo.")
        if span.parent != run.root:
            raise _mistake(f"O trecho de `{step.tool}` não é filho do trecho que estava aberto.")
    if len(run.spans) != len(_STEPS):
        raise _mistake(f"O modelo fez {len(_STEPS)} chamadas, e achei {len(run.spans)} trechos.")


@criterion("Usa o nome e os atributos da convenção")
def _conventional(run: _Run) -> None:
    for step in _STEPS:
        span = run.span_of(step)
        if span.name != f"execute_tool {step.tool}":
            raise _mistake(f"Esperava o nome `execute_tool {step.tool}` e achei {show(span.name)}.")
        owed = {"operation.name": "execute_tool", "tool.name": step.tool, "tool.call.id": step.id}
        for key, value in owed.items():
            if (found := span.attributes.get(f"gen_ai.{key}")) != value:
                raise _mistake(
                    f"No trecho da chamada que {step.story}, esperava {show(value)} em "
                    f"`gen_ai.{key}` e achei {show(found)}."
                )


@criterion("Marca as falhas, e só elas")
def _marks_failures(run: _Run) -> None:
    for step in _STEPS:
        span, subject = run.span_of(step), f"O trecho da chamada que {step.story}"
        if span.status.is_ok == step.fails:
            raise _mistake(f"{subject} ficou com o status `{span.status.status_code.name}`.")
        kind = span.attributes.get("error.type")
        if step.fails and not (isinstance(kind, str) and kind):
            raise _mistake(f"{subject} ficou sem um texto em `error.type`.")
        if not step.fails and kind is not None:
            raise _mistake(f"{subject} ficou com {show(kind)} em `error.type`.")


@criterion("Deixa os dados do cliente fora do rastro", passive=True)
def _private(run: _Run) -> None:
    for span in run.spans:
        places = {"no nome": span.name, "na descrição do status": span.status.description}
        places |= {f"em `{key}`": value for key, value in span.attributes.items()}
        places["num evento"] = [(event.name, dict(event.attributes)) for event in span.events]
        for place, value in places.items():
            for secret, source in [(_ARGUMENT, "dos argumentos"), (_IN_RESULTS, "do resultado")]:
                if secret in str(value):
                    raise _mistake(f"Achei {show(secret)}, que veio {source}, {place}.")


EXERCISE = Exercise(
    id="rastrear_ferramentas",
    title="Pôr as ferramentas no rastro",
    starter="""
from langchain.agents.middleware import wrap_tool_call
from opentelemetry.trace import StatusCode


def rastrear_ferramentas(tracer):
    @wrap_tool_call
    def rastrear(pedido, executar):
        return executar(pedido)

    return rastrear
""",
    checks=[
        is_function("tracer"),
        *on_one_run(_play, _transparent, _wraps, _conventional, _marks_failures, _private),
    ],
    symptoms={
        r"Unsupported message type: <class 'NoneType'>": (
            "O middleware devolveu `None`. Ele tem de devolver a mensagem que veio de `executar` "
            "ou, num `except`, deixar a exceção seguir com `raise`."
        ),
    },
    hints=[
        "Parta de `rastrear_modelo`. O `executar(pedido)` fica dentro do `with`, e os três "
        "atributos entram antes dele: depois de uma exceção, as linhas seguintes não rodam.",
        "Quando uma exceção o atravessa, o `with` põe o status `ERROR` sozinho, mas não o "
        "`error.type`. Use `try` e, no fim do `except`, um `raise` sem nada, que a deixa seguir.",
        "Em `error.type` vai uma categoria, como `recusa` ou `type(erro).__name__`. O texto do "
        "resultado pode trazer dados do cliente.",
    ],
    why="O trecho envolve a execução, e por isso mede o tempo e vê a exceção passar. O erro "
    "legível não levanta nada: sem a sua marca, ele ficaria no rastro como um sucesso.",
)
