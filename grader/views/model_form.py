"""The form that chooses the model for every lesson."""

from dataclasses import replace

import ipywidgets

from grader import settings
from grader.errors import CourseError
from grader.model.connect import ready_service
from grader.model.live import live
from grader.model.ollama import DEFAULT_MODEL, DEFAULT_SIZE
from grader.model.probe import check_connection
from grader.model.service import base_url
from grader.settings import OLLAMA, RECORDED, Choice
from grader.views.html import Tone, View, note, prose
from grader.views.widget import WidgetView

_SERVICE = "serviço"
_OPTIONS = {"Gravações": RECORDED, "Ollama": OLLAMA, "Outro serviço": _SERVICE}
_ABOUT = {
    RECORDED: "Respostas que um modelo real deu às perguntas das aulas. Sem chave nem download.",
    OLLAMA: f"Um modelo rodando nesta máquina. O padrão, `{DEFAULT_MODEL}`, é um download de "
    f"{DEFAULT_SIZE}.",
    _SERVICE: "Qualquer serviço compatível com a API da OpenAI. A chave some do campo assim que é "
    "recebida, para não ficar no notebook.",
}
_TITLE = "Qual modelo você quer usar?"
_WITHOUT_WIDGETS = note(
    "info",
    _TITLE,
    "Se o formulário não aparecer aqui, escolha pelo código:",
    '• Gravações (o padrão): `conectar("gravado")`.',
    '• Ollama neste computador: `conectar("ollama")`.',
    "• Outro serviço: defina `GRADER_URL`, `GRADER_MODELO` e `GRADER_CHAVE` no ambiente ou nos "
    "segredos do Colab, e chame `conectar()`.",
)


class ModelForm(WidgetView):
    def __init__(self) -> None:
        current = _current_choice()
        is_service = current.url not in _ABOUT
        self.source = ipywidgets.RadioButtons(
            options=list(_OPTIONS.items()), value=_SERVICE if is_service else current.url
        )
        wide = {"width": "95%"}
        self.url = ipywidgets.Text(
            current.url if is_service else "",
            description="Endereço",
            placeholder="https://servico.com/v1",
            layout=wide,
        )
        self.model = ipywidgets.Text(current.model, description="Modelo", layout=dict(wide))
        # Widget state may be saved in the notebook, so the key joins it only once it is whole,
        # and is taken out at once.
        self.key = ipywidgets.Password(
            description="Chave",
            placeholder=_key_hint(current),
            continuous_update=False,
            layout=dict(wide),
        )
        self.button = ipywidgets.Button(
            description="Usar este modelo", button_style="primary", layout={"width": "12em"}
        )
        self.status = ipywidgets.HTML()
        self._about = ipywidgets.HTML()
        self._download = ipywidgets.Output()
        self._typed_key = ""
        self._last_tried = current
        title = ipywidgets.HTML(f"<strong>{_TITLE}</strong>")
        fields = [self.source, self._about, self.url, self.model, self.key]
        super().__init__(
            [title, *fields, self.button, self.status, self._download], _WITHOUT_WIDGETS
        )
        self._show_fields()
        self.source.observe(self._switch_source, "value")
        self.key.observe(self._take_key, "value")
        self.button.on_click(self._submit)

    def _show_fields(self) -> None:
        source = self.source.value
        self._about.value = f'<div style="line-height:1.5">{prose(_ABOUT[source])}</div>'
        self.model.placeholder = DEFAULT_MODEL if source == OLLAMA else "o nome que o serviço usa"
        self.model.layout.display = "none" if source == RECORDED else None
        for field in (self.url, self.key):
            field.layout.display = None if source == _SERVICE else "none"

    def _switch_source(self, _: object) -> None:
        self.model.value = self.status.value = ""
        self._show_fields()

    def _take_key(self, _: object) -> None:
        if self.key.value:
            self._typed_key, self.key.value = self.key.value, ""
            self.key.placeholder = "✓ chave recebida"

    def _submit(self, _: object) -> None:
        self.button.disabled = True
        self._download.clear_output()
        self.status.value = str(note("neutral", "Testando a conexão…").html)
        outcome = note("bad", "✗ O teste foi interrompido, e o modelo não mudou")
        # The output widget also shows any unexpected error, which a button would swallow.
        with self._download:
            try:
                outcome = _adopt(self._choice())
            except CourseError as error:
                outcome = note("bad", "✗ O modelo não mudou", str(error))
        self.status.value = str(outcome.html)
        self.button.disabled = False

    def _choice(self) -> Choice:
        if self.source.value != _SERVICE:
            return Choice(self.source.value, self.model.value.strip())
        choice = Choice(base_url(self.url.value), self.model.value.strip(), self._typed_key)
        if not choice.key and self._last_tried.url == choice.url:
            choice = replace(choice, key=self._last_tried.key)
        # From here on the key belongs to this address, and follows no change of it.
        self._typed_key, self._last_tried = "", choice
        self.key.placeholder = _key_hint(choice)
        return choice


def _key_hint(choice: Choice) -> str:
    if choice.key:
        return "em branco, mantém a chave já dada para o mesmo endereço"
    return "cole aqui, se o serviço pedir uma"


def _current_choice() -> Choice:
    try:
        choice = settings.current_choice()
        return choice if choice.url in _ABOUT else replace(choice, url=base_url(choice.url))
    except CourseError:
        # This form is the remedy for a damaged choice.
        return Choice(RECORDED)


def _adopt(choice: Choice) -> View:
    if settings.choice_is_pinned():
        raise CourseError(
            "As variáveis de ambiente `GRADER_URL` e `GRADER_MODELO` já definem o modelo e valem "
            "mais que este formulário: apague-as e reinicie o Jupyter."
        )
    name = "as gravações"
    if choice.url != RECORDED:
        service = ready_service(choice)
        check_connection(live(service))
        name = f"`{service.model}`, ao vivo"
    settings.choose_for_this_process(choice)
    tone, lasting = _make_it_last(choice)
    rerun = "Rode de novo a célula que chama `conectar()`."
    return note(tone, f"✓ Agora você usa {name}", rerun, lasting)


def _make_it_last(choice: Choice) -> tuple[Tone, str]:
    if settings.on_colab():
        return "good", f"No Colab, a escolha vale só neste notebook. {_secrets_advice(choice)}"
    try:
        settings.save_choice(choice)
    except OSError:
        return "warning", (
            f"A escolha vale só neste notebook, porque não consegui gravar em "
            f"`{settings.data_folder()}`. Aponte `GRADER_PASTA` para outra pasta."
        )
    if choice.key:
        return "good", (
            f"A escolha vale para todas as aulas. A chave ficou em `{settings.choice_file()}`; "
            "em um computador compartilhado, escolha as gravações ao sair, e ela será apagada."
        )
    return "good", "A escolha vale para todas as aulas."


def _secrets_advice(choice: Choice) -> str:
    if choice.url == RECORDED:
        return "Nos outros, vale o segredo `GRADER_URL`, se você o criou."
    secrets = [f"`GRADER_URL` = `{choice.url}`"]
    secrets += [f"`GRADER_MODELO` = `{choice.model}`"] if choice.model else []
    secrets += ["`GRADER_CHAVE` = a sua chave"] if choice.key else []
    return (
        "Para valer em todas as aulas, crie estes segredos (no ícone de chave, à esquerda): "
        f"{'; '.join(secrets)}."
    )
