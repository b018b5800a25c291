"""Which part of a program with tools runs where, and what crosses between them."""

from markupsafe import Markup

from grader.views.diagram import arrowhead, box, figure, row
from grader.views.html import RGB, Tone, View, footnote, prose

_TITLE = "A arquitetura de um programa com ferramentas"
_MORAL = "Nenhuma seta liga o modelo às ferramentas: tudo passa pelo seu programa."
_TEXT = f"""{_TITLE}
No servidor do modelo: o modelo lê texto e escreve texto.
   Sobem a conversa e os esquemas; descem pedidos ou a resposta.
No seu computador: seu programa guarda a conversa, liga cada nome à sua função e executa.
   Descem os argumentos; sobe o resultado.
As ferramentas são funções Python: fazem contas, leem arquivos, consultam serviços.
{_MORAL}"""


def _zone(place: str, *parts: Markup) -> Markup:
    return Markup(
        '<div style="border:2px dashed rgba(128,128,128,.65);border-radius:12px;'
        'padding:6px 10px 10px"><div style="font-size:.88em;margin-bottom:6px">{}</div>{}</div>'
    ).format(prose(place), Markup().join(parts))


def _arrow(pointing: str, tone: Tone) -> Markup:
    colour = f"rgb({RGB[tone]})"
    line = Markup('<div style="flex:1;border-left:2px solid {}"></div>').format(colour)
    head = arrowhead(pointing, colour)
    return Markup(
        '<div style="display:flex;flex-direction:column;align-items:center">{}</div>'
    ).format(head + line if pointing == "up" else line + head)


def _traffic(sent: str, outward: str, received: str, peer: Tone) -> Markup:
    """What the program sends, on the left, and what it gets back from `peer`, on the right."""
    label = Markup('<div style="flex:1 1 0;align-self:center;padding:6px 0;text-align:{}">{}</div>')
    parts = [
        label.format("right", prose(sent)),
        _arrow(outward, "good"),
        _arrow("down" if outward == "up" else "up", peer),
        label.format("left", prose(received)),
    ]
    return Markup(
        '<div style="display:flex;gap:10px;min-height:50px;margin:3px 0">{}</div>'
    ).format(Markup().join(parts))


def architecture() -> View:
    model = _zone(
        "No servidor do modelo (o Ollama ou um serviço na nuvem)",
        row([box("info", "Modelo", "Lê texto e escreve texto. Não executa o seu código.")]),
    )
    duties = "Guarda a conversa, acha a ferramenta pelo nome e decide se executa."
    tools = [("Contas", "calculate"), ("Arquivos", "ler_arquivo"), ("Serviços", "get_weather")]
    computer = _zone(
        "No seu computador (ou no seu Colab)",
        row([box("good", "Seu programa (o host)", duties)]),
        _traffic("argumentos", "down", "resultado", "warning"),
        row(box("warning", kind, name) for kind, name in tools),
        Markup('<div style="margin-top:6px;text-align:center;font-size:.88em">{}</div>').format(
            "As ferramentas: funções Python, com as permissões do seu programa"
        ),
    )
    network = _traffic("conversa, esquemas e resultados", "up", "pedidos ou a resposta", "info")
    return View(figure(_TITLE, [model, network, computer, footnote(_MORAL)]), _TEXT)
