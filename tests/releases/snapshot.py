"""Has release 0.1.0 write its files, and packs them as `0.1.0.tar.xz` beside this script.

    git archive --prefix=old/ 82443b5 | tar x && make -C old .venv/.ready
    old/.venv/bin/python tests/releases/snapshot.py

Only the solutions are changed afterwards: they lose their outputs.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from grader.course.catalog import lessons

import grader
from grader import settings
from grader.notebooks.answers import published
from grader.notebooks.files import folder


def command(*arguments):
    subprocess.run([sys.executable, "-P", "-m", "grader", *arguments], check=True)


def study():
    """Everything right, but the questions of the last lesson."""
    for lesson in lessons():
        for exercise in lesson.exercises:
            assert grader.verificar(exercise.id, published(lesson.number, exercise.id)).nota == 1
        for question in lesson.questions:
            grader.quiz(question.id).on_answer(lesson.number != "13")
    settings.save_choice(settings.Choice("http://127.0.0.1:8000/v1", "modelo-x", "chave-falsa"))


def copy_solutions(target):
    target.mkdir()
    for path in folder("solutions").glob("*.ipynb"):
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            if "outputs" in cell:
                cell["outputs"] = []
        text = json.dumps(notebook, indent=1, ensure_ascii=False)
        (target / path.name).write_text(text, encoding="utf-8")


def grade_a_class(root, inbox):
    for student, edition in [("Ana Souza_1", "solucoes"), ("Bia Luz_2", "aulas")]:
        own = inbox / f"{student}_assignsubmission_file"
        own.mkdir(parents=True)
        shutil.copy(root / edition / "00_comece_aqui.ipynb", own)
    (own / "foto.png").touch()
    command("corrigir", inbox, "--saida", root / "correcao")


def anonymous(member):
    if not member.name.endswith(".lock"):
        return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)
    return None


with tempfile.TemporaryDirectory() as scratch:
    root = Path(scratch, "release")
    os.environ["GRADER_PASTA"] = str(root / "dados")
    command("iniciar", root / "aulas")
    copy_solutions(root / "solucoes")
    study()
    grade_a_class(root, Path(scratch, "entregas"))
    with tarfile.open(Path(__file__).with_name("0.1.0.tar.xz"), "w:xz") as archive:
        archive.add(root, ".", filter=anonymous)
