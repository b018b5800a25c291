"""Pressing the controls of a bench or an approval widget, without a browser."""

import ipywidgets
from markupsafe import Markup


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def find(view, kind, label):
    matching = [w for w in parts(view) if isinstance(w, kind) and label in w.description]
    assert matching, f"No {label!r} in: {text(view)}"
    return matching[0]


def text(view):
    pages = (w.value for w in parts(view) if isinstance(w, ipywidgets.HTML))
    return " ".join(
        Markup(p.replace("<div", " <div")).striptags() for p in pages if "<style" not in p
    )


def press(view, label, settle=True):
    find(view, ipywidgets.Button, label).click()
    if settle:
        view.run.wait(60)
        view.refresh()


def fill(view, label, value):
    find(view, ipywidgets.Text | ipywidgets.Textarea | ipywidgets.Dropdown, label).value = value


def pick(view, label):
    find(view, ipywidgets.ToggleButtons, "").label = label


def ask(view, question="Pode me ajudar?"):
    fill(view, "pergunta", question)
    press(view, "Perguntar")


def call(view, tool, /, button="Pedir a ferramenta", settle=True, **typed):
    pick(view, tool)
    for name, value in typed.items():
        fill(view, f"<strong>{name}</strong>", value)
    press(view, button, settle)


def reply(view, words="Pronto."):
    if any(isinstance(w, ipywidgets.ToggleButtons) for w in parts(view)):
        pick(view, "✎ Responder")
    fill(view, "Sua resposta", words)
    press(view, "Enviar a resposta")
