"""Lesson 20's folder, run by the commands of its README with the course out of reach."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import httpx

from grader.course import COURSE

PASSWORD = "cuscuz com ovo"
_AS_MODULE = (
    "import runpy, sys; sys.modules['grader'] = None; runpy.run_module('loja', run_name='__main__')"
)
LOJA = [sys.executable, "-X", "utf8", "-c", _AS_MODULE]


def published_as_own():
    return {
        each.id: COURSE.solution(each.id).defined(f"célula de {each.id}")
        for each in COURSE.lesson("20").exercises
    }


def command(folder, *arguments, typed="", **settings):
    return subprocess.run(
        [*LOJA, *arguments],
        cwd=folder,
        env=os.environ | settings,
        input=typed,
        capture_output=True,
        encoding="utf-8",
    )


@contextmanager
def customer_of(folder, url, model, key=""):
    """A client of the running service, with Ana logged in."""
    assert command(folder, "cadastrar", "ana", typed=f"{PASSWORD}\n").returncode == 0
    settings = {"MODELO_URL": url, "MODELO_NOME": model, "MODELO_CHAVE": key}
    with subprocess.Popen(
        [*LOJA, "servir", "--porta", "0"],
        cwd=folder,
        env=os.environ | settings | {"LOJA_SEGREDO": "s" * 16},
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as server:
        try:
            log = ""
            while not (address := re.search(r"http://127\.0\.0\.1:\d+", log)):
                assert (line := server.stderr.readline()), log
                log += line
            with httpx.Client(base_url=address[0], timeout=1300, trust_env=False) as http:
                token = http.post("/login", json={"nome": "ana", "senha": PASSWORD}).json()["token"]
                http.headers["Authorization"] = f"Bearer {token}"
                yield http
        finally:
            server.kill()
