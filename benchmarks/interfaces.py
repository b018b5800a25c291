"""Times each function and command that a learner calls: `python -m benchmarks.interfaces`."""

import io
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from IPython.core.formatters import DisplayFormatter
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langchain_core.tools import BaseTool, StructuredTool

import grader
from benchmarks.timing import clean_environment, milliseconds, row
from grader.course import COURSE
from grader.notebooks.cells import run_source
from grader.notebooks.files import notebook_path

_formatter = DisplayFormatter()
_WORDS = notebook_path("lessons", "03").read_text(encoding="utf-8").split()

# A kernel already has IPython and ipywidgets' base loaded, and the lesson has imported LangChain.
_FIRST_CALL = """
import time, grader, IPython.core.formatters, ipykernel.ipkernel
from langchain_core.tools import tool
show = IPython.core.formatters.DisplayFormatter().format
{prepare}
start = time.perf_counter()
show({call})
print((time.perf_counter() - start) * 1000)
"""
_A_TOOL = (
    "from grader.course import COURSE; from grader.notebooks.cells import run_source; "
    "t = run_source(COURSE.solution('calculate').source, 'resposta')['calculate']"
)
_CALLS = {
    "verificar": (_A_TOOL, "grader.verificar('calculate', t)"),
    "quiz": ("", "grader.quiz('erro_legivel')"),
    "dica": ("", "grader.dica('calculate')"),
    "solucao": ("", "grader.solucao('calculate')"),
    "progresso": ("", "grader.progresso()"),
    "revisar": (_A_TOOL, "grader.revisar(t)"),
    "treinar": ("", "grader.treinar('02')"),
    "bancada": (_A_TOOL, "grader.bancada([t])"),
    "recorded reply": ("llm = grader.conectar()", "llm.invoke('Em uma frase: o que é o Pix?')"),
}


def _run(*command: str) -> str:
    return subprocess.check_output(command, encoding="utf-8")


def start_up() -> None:
    python, script = sys.executable, str(Path(sys.executable).with_name("grader"))
    commands = {
        "from langchain_core.tools import tool": (
            python,
            "-c",
            "from langchain_core.tools import tool",
        ),
        "import grader": (python, "-c", "import grader"),
        "grader --help": (script, "--help"),
        "grader listar --json": (script, "listar", "--json"),
        "grader listar --moodle": (script, "listar", "--moodle"),
    }
    row("Whole process", "ms")
    for name, command in commands.items():
        row(name, milliseconds(partial(_run, *command), runs=9))


def exam() -> None:
    row("grader prova --aulas 02-06", "ms")
    for size in (60, 600):
        with tempfile.TemporaryDirectory() as scratch:
            roster = Path(scratch, "alunos.csv")
            lines = ["Nome;Matrícula", *(f"Aluno {at};{at:07}" for at in range(1, size + 1))]
            roster.write_text("\n".join(lines), encoding="utf-8")
            options = "--aulas", "02-06", "--alunos", str(roster), "--saida", f"{scratch}/prova"
            start = time.perf_counter()
            _run(sys.executable, "-m", "grader", "prova", *options)
            row(f"{size} students", (time.perf_counter() - start) * 1000)


def site() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        command = sys.executable, "-m", "website", scratch, "https://github.com/escola/curso"
        row("make site, ms", milliseconds(partial(_run, *command), runs=1))


def functions() -> None:
    row("Call and display", "first, ms", "later, ms")
    for name, (prepare, call) in _CALLS.items():
        script = _FIRST_CALL.format(prepare=prepare, call=call)
        first = [float(_run(sys.executable, "-c", script).split()[-1]) for _ in range(3)]
        names = {"grader": grader, "show": _formatter.format}
        with redirect_stdout(io.StringIO()):  # With no notebook, a widget prints itself.
            exec(prepare, names)
            later = milliseconds(partial(eval, f"show({call})", names), runs=21)
        row(name, statistics.median(first), later)


def checks() -> None:
    times = {}
    for lesson in COURSE.lessons():
        for exercise in lesson.exercises:
            answer = run_source(COURSE.solution(exercise.id).source, "resposta")[exercise.id]
            check = partial(grader.verificar, exercise.id, answer)
            if check().status != "correto":
                sys.exit(f"{exercise.id}: the published answer does not pass")
            times[exercise.id] = milliseconds(check)
    row(f"verificar, {len(times)} exercises", "ms")
    row("median", statistics.median(times.values()))
    for name in sorted(times, key=times.__getitem__, reverse=True)[:6]:
        row(name, times[name])


def _text(chance: random.Random, words: int) -> str:
    return " ".join(chance.choices(_WORDS, k=words))


def _conversation(size: int) -> list[BaseMessage]:
    chance = random.Random(size)
    messages: list[BaseMessage] = []
    while len(messages) < size:
        call = {"name": "buscar", "args": {"q": _text(chance, 4)}, "id": f"c{len(messages)}"}
        messages += [
            HumanMessage(_text(chance, 12)),
            AIMessage("", tool_calls=[call]),
            ToolMessage(_text(chance, 60), tool_call_id=call["id"]),
            AIMessage(_text(chance, 30)),
        ]
    return messages[:size]


def _tools(size: int) -> list[BaseTool]:
    def body(consulta: str, limite: int = 5) -> str:
        return consulta

    chance = random.Random(size)
    return [
        StructuredTool.from_function(body, name=f"buscar_{n}", description=_text(chance, 25))
        for n in range(size)
    ]


def growth() -> None:
    row("Growth", "size", "ms")
    cases: list[tuple[Callable[[object], object], Callable[[int], object], int]] = [
        (grader.mostrar, _conversation, 50),
        (grader.revisar, _tools, 20),
    ]
    for function, make, smallest in cases:
        for size in (smallest, smallest * 10, smallest * 100):
            row(function.__name__, size, milliseconds(partial(_shown, function, make(size))))


def _shown(function: Callable[[object], object], argument: object) -> None:
    _formatter.format(function(argument))


def main() -> None:
    with clean_environment():
        for section in (start_up, functions, checks, growth, exam, site):
            section()
            print()


if __name__ == "__main__":
    main()
