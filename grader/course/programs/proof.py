"""Running a program as its owner will, in a fresh interpreter, before calling it ready."""

import os
import tempfile
from pathlib import Path

from grader.course.programs.fresh_python import last_complaint, run_python
from grader.course.programs.program import Program
from grader.model.plain import serving
from grader.model.script import Reply, Script
from grader.model.wire import Json, excerpt

_SECONDS = 120
_LAST_WORDS = "Fim do ensaio."
# The program runs with the course out of reach. Only then is its answer graded again, since one
# conversation visits few of its branches.
_DRIVER = """
import runpy, sys
course, exercise, *sys.argv = sys.argv[1:]
sys.modules["grader"] = None
names = runpy.run_path(sys.argv[0], run_name="__main__")
del sys.modules["grader"]
sys.path.append(course)
from grader.course import COURSE
if COURSE.grade(exercise, names[exercise]).status != "correto":
    sys.exit(f"lá, `{exercise}` não passa no exercício.")
"""


def failure_of(program: Program, source: str) -> str:
    """What went wrong, or nothing. It runs on a copy of the data, against a script."""

    def respond(request: Json) -> Reply:
        answered = request["messages"][-1]["role"] == "tool"
        return Reply(_LAST_WORDS) if answered else Reply(calls=[program.rehearsed_call])

    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        serving(Script(respond=respond).model()) as url,
    ):
        path = Path(folder, program.file_name)
        path.write_text(source, encoding="utf-8")
        program.furnish(path.parent)
        course = str(Path(__file__).parents[3])
        arguments = [course, program.exercise, str(path), *program.example]
        env = os.environ | {"GRADER_URL": url, "GRADER_MODELO": "m", "GRADER_CHAVE": ""}
        done = run_python(_DRIVER, arguments, folder, env, _SECONDS)
    if done is None:
        return f"não terminou em {_SECONDS} s"
    if done.returncode:
        return excerpt(last_complaint(done), 300)
    return "" if _LAST_WORDS in done.stdout else "terminou sem mostrar a resposta do modelo"
