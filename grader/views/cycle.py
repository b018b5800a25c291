"""The cycle of a tool call as a sequence diagram, walked one step at a time."""

from dataclasses import dataclass

import ipywidgets
from markupsafe import Markup

from grader.views.diagram import arrowhead, box, figure, row
from grader.views.html import RGB, Tone, View, code_block, folded, footnote, panel, paragraph, prose
from grader.views.widget import WidgetView, announced

# The program stands between the model and the tool, so no arrow joins those two.
_ACTORS: dict[str, Tone] = {"Modelo": "info", "Seu programa": "good", "Ferramenta": "warning"}
_LANES = list(_ACTORS)
_MODEL, _PROGRAM, _TOOL = _LANES
_TITLE = "O ciclo de uma chamada de ferramenta"
_CAVEAT = "Exemplo ilustrativo: o desenho não chama modelo nenhum."

_CSS = ".grader-cycle .widget-hbox { flex-wrap: wrap; padding: 2px }"


@dataclass(frozen=True)
class Step:
    sender: str
    receiver: str
    label: str
    title: str
    story: str
    cargo: str


STEPS = [
    Step(
        _PROGRAM,
        _MODEL,
        "pergunta e esquemas",
        "Seu programa envia a pergunta",
        "Com a pergunta vão o nome, a descrição e o esquema de cada ferramenta. O código fica.",
        '"Quanto é 234 vezes 987?"\n+ esquema de calculate\n+ esquema de get_word_length',
    ),
    Step(
        _MODEL,
        _PROGRAM,
        "pedido, com um id",
        "O modelo pede uma ferramenta",
        "Ele escreve um nome e os argumentos, e para. Nenhuma conta foi feita. Se não precisasse "
        "de ferramenta, pularia para o passo 6.",
        'name: calculate\nargs: a=234, b=987,\n      operation="multiply"\nid:   call_1',
    ),
    Step(
        _PROGRAM,
        _TOOL,
        "argumentos",
        "Seu programa executa o pedido",
        "Acha a ferramenta pelo nome e passa os argumentos. É aqui que você pode conferir, pedir "
        "confirmação ou recusar.",
        'calculate.invoke(\n  {"a": 234, "b": 987,\n   "operation": "multiply"})',
    ),
    Step(
        _TOOL,
        _PROGRAM,
        "resultado",
        "A ferramenta devolve o resultado",
        "É Python comum, rodando na sua máquina. O modelo ainda não sabe de nada.",
        "230958.0",
    ),
    Step(
        _PROGRAM,
        _MODEL,
        "a conversa inteira",
        "Seu programa reenvia tudo",
        "O modelo não se lembra do passo 1. Vão de novo a pergunta e o pedido dele, e agora "
        "também o resultado, com o id do pedido.",
        '"Quanto é 234 vezes 987?"\ncall_1: pedido de calculate\ncall_1: resultado "230958.0"',
    ),
    Step(
        _MODEL,
        _PROGRAM,
        "resposta em texto",
        "O modelo responde",
        "Veio texto e nenhum pedido: o ciclo acabou. Se viesse outro pedido, seu programa "
        "voltaria ao passo 3.",
        '"234 vezes 987 dá 230.958."',
    ),
]


def _arrow(number: int, step: Step, current: int | None) -> Markup:
    start, end = _LANES.index(step.sender), _LANES.index(step.receiver)
    rgb = RGB[_ACTORS[step.sender]]
    here, ahead = number == current, current is not None and number > current
    colour = f"rgb({RGB['neutral'] if ahead else rgb})"
    line = Markup('<div style="flex:1;border-top:{}px {} {}"></div>').format(
        4 if here else 2, "dashed" if ahead else "solid", colour
    )
    shaft = line + arrowhead("right", colour) if end > start else arrowhead("left", colour) + line
    return Markup(
        '<div aria-current="{state}" style="border-radius:8px;padding:4px 0;'
        'background:rgba({rgb},{tint})">'
        '<div style="margin-left:{left:.2f}%;width:33.33%;text-align:center">'
        '<div style="padding:0 3px;opacity:{opacity}">{label}</div>'
        '<div style="display:flex;align-items:center">{shaft}</div></div></div>'
    ).format(
        state="step" if here else "false",
        rgb=rgb,
        tint=0.16 if here else 0,
        left=(min(start, end) + 0.5) * 100 / 3,
        opacity=0.7 if ahead else 1,
        label=prose(f"{number}. {step.label}"),
        shaft=shaft,
    )


def _drawing(current: int | None, *below: Markup) -> Markup:
    """With no current step, all are drawn alike."""
    lifelines = [
        Markup(
            '<div style="position:absolute;top:0;bottom:0;left:{:.2f}%;margin-left:-1px;'
            'border-left:2px solid rgba({},.45)"></div>'
        ).format((at + 0.5) * 100 / 3, RGB[_ACTORS[lane]])
        for at, lane in enumerate(_LANES)
    ]
    arrows = [_arrow(number, step, current) for number, step in enumerate(STEPS, 1)]
    roles = ["propõe", "decide e executa", "faz o serviço"]
    heads = row(box(_ACTORS[lane], lane, role) for lane, role in zip(_LANES, roles, strict=True))
    body = Markup('<div style="position:relative;padding:6px 0">{}</div>')
    return figure(_TITLE, [heads, body.format(Markup().join([*lifelines, *arrows])), *below])


def _heading(number: int, step: Step) -> str:
    return f"Passo {number} de {len(STEPS)}: {step.title}"


def _details(step: Step) -> list[Markup]:
    return [paragraph(step.story), code_block(step.cargo)]


def frame(number: int) -> tuple[Markup, Markup]:
    """The drawing and the explanation at that step."""
    step = STEPS[number - 1]
    body = [*_details(step), footnote(_CAVEAT)]
    return _drawing(number), panel(_ACTORS[step.sender], _heading(number, step), body)


def without_widgets() -> View:
    numbered = list(enumerate(STEPS, 1))
    steps = [folded(_heading(number, step), _details(step)) for number, step in numbered]
    legend = panel("neutral", "Abra um passo por vez.", [*steps, footnote(_CAVEAT)])
    lines = [f"{_heading(number, step)}. {step.story}" for number, step in numbered]
    return View(_drawing(None, legend), "\n".join([_TITLE, *lines]))


class Cycle(WidgetView):
    def __init__(self) -> None:
        self.current = 1
        self.drawing = ipywidgets.HTML()
        self.explanation = ipywidgets.HTML()
        self.numbers = [self._number_button(n, step) for n, step in enumerate(STEPS, 1)]
        # Both ends wrap around: a disabled button would drop the keyboard's focus.
        self.back = ipywidgets.Button(description="Anterior", layout={"width": "auto"})
        self.back.on_click(lambda _: self._show((self.current - 2) % len(STEPS) + 1))
        self.forward = ipywidgets.Button(button_style="primary", layout={"width": "7.5em"})
        self.forward.on_click(lambda _: self._show(self.current % len(STEPS) + 1))
        groups = [ipywidgets.HBox([self.back, self.forward]), ipywidgets.HBox(self.numbers)]
        controls = ipywidgets.HBox(groups, layout={"justify_content": "space-between"})
        super().__init__([self.drawing, controls, self.explanation], without_widgets(), _CSS)
        self.layout.max_width = "46em"
        self.add_class("grader-cycle")
        self._show(1)

    def _number_button(self, number: int, step: Step) -> ipywidgets.Button:
        button = ipywidgets.Button(
            description=str(number), tooltip=step.title, layout={"width": "2.2em", "padding": "0"}
        )
        button.on_click(lambda _: self._show(number))
        return button

    def _show(self, number: int) -> None:
        self.current = number
        drawing, card = frame(number)
        self.drawing.value = str(drawing)
        self.explanation.value = announced(card)
        self.forward.description = "Recomeçar" if number == len(STEPS) else "Próximo"
        for each, button in enumerate(self.numbers, 1):
            button.button_style = "primary" if each == number else ""
