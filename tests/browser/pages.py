"""What a learner does on the page, through the same menus, clicks and keys."""

import re

from playwright.sync_api import expect

from grader.course import COURSE
from grader.notebooks.files import notebook_path
from tests.environments import ROOT

PATIENCE_MS = 90_000
SCREENSHOTS = ROOT / "build" / "screenshots"

_IN_PORTUGUESE = {
    "Run": "Executar",
    "Run All Cells": "Executar todas as células",
    "Settings": "Configurações",
    "Theme": "Tema",
    "JupyterLab Dark": "JupyterLab escuro",
}


def _label(english):
    """The course's JupyterLab is in Portuguese, and one that the learner starts may not be."""
    names = map(re.escape, [english, _IN_PORTUGUESE.get(english, english)])
    return re.compile(f"^({'|'.join(names)})$")


def photograph(target, name):
    target.screenshot(path=SCREENSHOTS / f"{name}.png", animations="disabled")


class Lab:
    def __init__(self, page):
        self.page = page
        self._turn_to("00")

    def _turn_to(self, number):
        name = notebook_path("lessons", number).name
        self.notebook = self.page.get_by_role("tabpanel", name=name)
        expect(self.notebook.locator("h1").first).to_contain_text(f"{number} · ")
        expect(self.page.locator("#jp-main-statusbar")).to_contain_text(re.compile("Idle|Ocioso"))

    def menu(self, top, *items):
        self.page.get_by_role("menuitem", name=_label(top)).click()
        for item in items:
            self.page.locator(".lm-Menu").get_by_text(_label(item)).click()

    def open(self, number):
        self.page.locator(".jp-DirListing-item").get_by_text(f"{number}_").dblclick()
        self._turn_to(number)

    def run_all(self):
        self.menu("Run", "Run All Cells")
        last = self.notebook.locator(".jp-CodeCell .jp-InputPrompt").last
        expect(last).to_have_text(re.compile(r"\[\d+\]"))
        assert self.notebook.locator('[data-mime-type$="stderr"]').all_inner_texts() == []

    def restart(self):
        self.notebook.locator('[data-command="notebook:restart-kernel"]').click()
        with self.page.expect_response(lambda reply: "/restart" in reply.url):
            self.page.locator(".jp-Dialog .jp-mod-accept").click()

    def save(self):
        with self.page.expect_response(
            lambda reply: reply.request.method == "PUT" and "/api/contents/" in reply.url
        ):
            self.page.keyboard.press("ControlOrMeta+s")

    def cell(self, code):
        cell = self.notebook.locator(".jp-CodeCell").filter(
            has=self.page.locator(".cm-content", has_text=code)
        )
        cell.evaluate("cell => cell.scrollIntoView({block: 'center'})")
        return cell

    def run(self, code, new_source=None):
        """Run the cell that holds `code`, retyped if there is a new source. Returns its output."""
        cell = self.cell(code)
        cell.locator(".cm-content").click()
        if new_source:
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.insert_text(new_source)
        self.page.keyboard.press("ControlOrMeta+Enter")
        return cell.locator(".jp-OutputArea")

    def quiz(self, question_id):
        return QuizOnPage(self.cell(f'quiz("{question_id}")'), question_id)

    def use_dark_theme(self):
        self.menu("Settings", "Theme", "JupyterLab Dark")
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def narrow(self):
        self.page.locator('.lm-TabBar-tab[data-id="filebrowser"]').click()
        self.page.set_viewport_size({"width": 420, "height": 1100})


class QuizOnPage:
    def __init__(self, cell, question_id):
        self.question = COURSE.find_question(question_id)[1]
        self.box = cell.locator(".grader-quiz")
        self.inputs = self.box.locator("input")
        self.button = self.box.get_by_role("button", name="Responder")
        self.feedback = self.box.get_by_role("status")
        self.right = sorted(self.question.right_positions)
        self.wrong = [at for at in range(len(self.question.options)) if at not in self.right]
        expect(self.inputs).to_have_count(len(self.question.options))

    def answer(self, *positions):
        """Click the words of each option, and then the button."""
        for at in positions:
            self.box.locator("label:has(input)").nth(at).click()
        self.button.click()

    def answer_wrongly_then_rightly(self):
        slip = self.wrong[0]
        self.answer(slip)
        expect(self.feedback).to_contain_text("✗ Ainda não.")
        self._expect_explained(slip)
        unticked = [slip] if self.question.multiple else []
        self.answer(*unticked, *self.right)
        expect(self.feedback).to_contain_text("✓ Isso mesmo.")
        self._expect_explained(*self.right, *self.wrong)

    def _expect_explained(self, *positions):
        for at in positions:
            explanation = self.question.options[at].explanation.replace("`", "")
            expect(self.feedback).to_contain_text(explanation, use_inner_text=True)


def cut_off(widget):
    """The texts inside the widget that do not fit their box, or stick out of the widget."""
    return widget.evaluate(
        """widget => [...widget.querySelectorAll('label, button, pre, .widget-html-content')]
            .filter(part => part.innerText.trim() && (
                part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1
                || part.getBoundingClientRect().right > widget.getBoundingClientRect().right + 1))
            .map(part => part.innerText)"""
    )
