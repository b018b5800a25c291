"""The site as its workflow publishes it, here to a bare repository, read on a phone."""

import functools
import http.server
import shutil
import sys
import threading
from urllib.parse import urlsplit

import pytest
import yaml
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from grader.course import COURSE
from grader.notebooks.files import notebook_path
from tests.environments import ROOT, commit_all, copy_project, run

pytestmark = pytest.mark.browser

PHONE = {"width": 360, "height": 740}


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    project = copy_project(folder / "project")
    shutil.copytree(ROOT / "website", project / "website")
    for name in ("Makefile", "requirements.txt", "CHANGELOG.md"):
        shutil.copy(ROOT / name, project)
    commit_all(project)
    run("git", "clone", "--bare", project, folder / "origin.git")
    run("git", "remote", "add", "origin", folder / "origin.git", cwd=project)
    # In place of the environment that make would install.
    python = project / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n', encoding="utf-8")
    python.chmod(0o755)
    (project / ".venv" / ".ready").touch()

    workflow = yaml.safe_load((ROOT / ".github/workflows/site.yml").read_bytes())
    runner = {"GITHUB_REPOSITORY": "ana/curso", "GITHUB_SHA": "abc", "RUNNER_TEMP": str(folder)}
    for step in workflow["jobs"]["publish"]["steps"]:
        run("bash", "-e", "-c", step.get("run", ""), cwd=project, env=runner)
    run("git", "clone", "--branch=gh-pages", folder / "origin.git", folder / "www" / "curso")
    return folder / "www" / "curso"


@pytest.fixture(scope="module")
def address(published):
    handler = functools.partial(Quiet, directory=published.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/curso/"
        server.shutdown()


@pytest.fixture
def phone(chromium, address):
    """Afterwards, checks that the pages asked for nothing missing and nothing from elsewhere."""
    troubles = []

    def refuse(route):
        troubles.append(route.request.url)
        route.abort()

    with chromium.new_context(viewport=PHONE, base_url=address) as context:
        context.route(lambda url: not url.startswith(address), refuse)
        page = context.new_page()
        page.on("response", lambda reply: reply.status < 400 or troubles.append(reply.url))
        page.on("pageerror", lambda error: troubles.append(error))
        yield page
    assert troubles == []


def lesson_url(number):
    return f"aulas/{notebook_path('lessons', number).stem}.html"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_page_fits_a_phone_and_passes_axe(phone, published, theme):
    phone.emulate_media(color_scheme=theme)
    pages = sorted(path.relative_to(published).as_posix() for path in published.rglob("*.html"))
    assert {lesson_url(number) for number in COURSE.lesson_numbers()} < set(pages)
    found = {}
    for page in pages:
        phone.goto(page)
        violations = Axe().run(phone).response["violations"]
        found[page] = [
            (each["id"], each["nodes"][0]["html"][:200])
            for each in violations
            if each["impact"] in ("serious", "critical")
        ]
        if phone.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            found[page].append("scrolls sideways")
    assert {page: faults for page, faults in found.items() if faults} == {}


def test_a_lessons_button_opens_a_published_notebook_that_carries_the_course(phone, published):
    phone.goto(lesson_url("02"))
    link = urlsplit(phone.get_by_role("link", name="Abrir no Colab").get_attribute("href"))
    assert link.hostname == "colab.research.google.com"
    notebook = published / link.path.removeprefix("/github/ana/curso/blob/gh-pages/")
    assert "embutido = " in notebook.read_text(encoding="utf-8")


def test_the_quiz_and_the_cycle_work_with_no_kernel(phone):
    phone.goto("index.html")
    question, quiz = COURSE.lesson("01").questions[0], phone.locator(".quiz")
    [right] = question.right_positions
    for at, verdict in ((right - 1, "Ainda não"), (right, "Isso mesmo")):
        quiz.locator("label").nth(at).click()
        quiz.get_by_role("button").click()
        expect(quiz.get_by_role("status")).to_contain_text(verdict)

    cycle = phone.locator(".ciclo")
    for button, step in (("Próximo", 2), ("Passo 6", 6), ("Recomeçar", 1), ("Anterior", 6)):
        cycle.get_by_role("button", name=button).click()
        expect(cycle.get_by_role("status")).to_contain_text(f"Passo {step} de 6")


@pytest.mark.parametrize("query", ["injeção", "injecao", "INJECOES"])
def test_search_takes_portuguese_as_people_type_it(phone, query):
    phone.goto("index.html")
    phone.locator(".nav-overlay-icon").click()
    phone.locator(".sidebar-search").fill(query)
    phone.keyboard.press("Enter")
    expect(phone.locator("#search-results a", has_text="09 · Segurança").first).to_be_visible()
