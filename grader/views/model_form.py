"""The form that chooses the model for every lesson."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, replace

import ipywidgets

from grader import settings
from grader.errors import CourseError
from grader.model.connect import key_for, ready_service
from grader.model.live import live
from grader.model.ollama import SIZES
from grader.model.probe import GREETING
from grader.model.refusals import LIGHT_MODEL
from grader.model.service import DEFAULT_MODEL, base_url
from grader.settings import BACK_TO_RECORDINGS, OLLAMA, RECORDED, Choice
from grader.views.cancellable import CancellableButton
from grader.views.html import Tone, View, note, prose
from grader.views.widget import WidgetView

_SERVICE = "serviço"
_OPTIONS = {"Gravações": RECORDED, "Ollama": OLLAMA, "Outro serviço": _SERVICE}
_ABOUT = {
    RECORDED: "Respostas que um modelo real deu às perguntas das aulas. Sem chave nem download.",
    OLLAMA: f"Um modelo rodando nesta máquina. O padrão, `{DEFAULT_MODEL}`, é um download de "
    f"{SIZES[DEFAULT_MODEL]}. Se o computador tem 8 GB de memória, escreva `{LIGHT_MODEL}` "
    f"({SIZES[LIGHT_MODEL]}), que é mais leve e deve errar mais. Nenhum dos dois foi testado com "
    "as aulas.",
    _SERVICE: "Qualquer serviço compatível com a API da OpenAI. A chave some do campo assim que é "
    "recebida, para não ficar no notebook.",
}
_TITLE = "Qual modelo você quer usar?"
_WITHOUT_WIDGETS = note(
    "info",
    _TITLE,
    "Se o formulário não aparecer aqui, escolha pelo código:",
    f"• Gravações (o padrão): {BACK_TO_RECORDINGS}.",
    '• Ollama neste computador: `from grader import conectar; llm = conectar("ollama")`.',
    "• Outro serviço: defina `GRADER_URL`, `GRADER_MODELO` e `GRADER_CHAVE` no ambiente ou nos "
    "segredos do Colab, e rode de novo a célula de `conectar`.",
)


class ModelForm(WidgetView):
    def __init__(self) -> None:
        current, service = _standing_choices()
        is_service = current.url not in _ABOUT
        self.source = ipywidgets.RadioButtons(
            options=list(_OPTIONS.items()), value=_SERVICE if is_service else current.url
        )
        wide = {"width": "95%"}
        self.url = ipywidgets.Text(
            service.url,
            description="Endereço",
            placeholder="https://servico.com/v1",
            layout=wide,
        )
        self.model = ipywidgets.Text(description="Modelo", layout=dict(wide))
        # Widget state may be saved in the notebook, so the key joins it only once it is whole,
        # and is taken out at once.
        self.key = ipywidgets.Password(
            description="Chave",
            placeholder=_key_hint(bool(service.key)),
            continuous_update=False,
            layout=dict(wide),
        )
        self.submit = CancellableButton(
            "Usar este modelo", self._begin, self._refresh, "O modelo não mudou"
        )
        self._about = ipywidgets.HTML()
        self._models = {_SERVICE: service.model, self.source.value: current.model}
        self._typed: _TypedKey | None = None
        title = ipywidgets.HTML(f"<strong>{_TITLE}</strong>")
        fields = [self.source, self._about, self.url, self.model, self.key]
        super().__init__([title, *fields, self.submit.box], _WITHOUT_WIDGETS)
        self._show_fields()
        self.source.observe(self._switch_source, "value")
        self.key.observe(self._take_key, "value")

    def _show_fields(self) -> None:
        source = self.source.value
        self._about.value = str(prose(_ABOUT[source]))
        self.model.value = self._models.get(source, "")
        self.model.placeholder = DEFAULT_MODEL if source == OLLAMA else "o nome que o serviço usa"
        self.model.layout.display = "none" if source == RECORDED else None
        for field in (self.url, self.key):
            field.layout.display = None if source == _SERVICE else "none"

    def _switch_source(self, change: dict[str, str]) -> None:
        self._models[change["old"]] = self.model.value
        self.submit.status.value = ""
        self._show_fields()

    def _take_key(self, _: object) -> None:
        if self.key.value:
            self._typed, self.key.value = _TypedKey(self.key.value, settings.revision()), ""
            self.key.placeholder = "✓ chave recebida"

    def _key(self, address: str) -> str:
        typed = self._typed
        # Any choice made since then, in any lesson, may have been meant to erase it.
        if typed and typed.revision == settings.revision() and typed.address in ("", address):
            self._typed = replace(typed, address=address)
            return typed.key
        self._typed = None
        return key_for(address)

    def _refresh(self) -> None:
        if self.source.value == _SERVICE:
            with suppress(CourseError):
                self.key.placeholder = _key_hint(bool(self._key(base_url(self.url.value))))

    def _begin(self) -> Awaitable[View]:
        if settings.recordings_forced():
            raise CourseError(
                "A variável de ambiente `GRADER_MODELO=gravado` força as gravações e vale mais "
                "que este formulário: apague-a e reinicie o Jupyter."
            )
        choice = Choice(self.source.value, self.model.value.strip())
        if choice.url == _SERVICE:
            address = base_url(self.url.value)
            choice = Choice(address, choice.model, self._key(address))
        return _adopt(choice)


@dataclass(frozen=True, repr=False)
class _TypedKey:
    """A key that is not yet in any choice. Once tried at an address, it follows no change of it."""

    key: str
    revision: object
    address: str = ""


def _key_hint(has_key: bool) -> str:
    if has_key:
        return "em branco, mantém a chave já dada para o mesmo endereço"
    return "cole aqui, se o serviço pedir uma"


def _standing_choices() -> tuple[Choice, Choice]:
    """The choice in force, and the first service among all that stand."""
    found: list[Choice] = []
    settings.forget_secrets()
    # This form is the remedy for a damaged choice.
    with suppress(CourseError):
        for choice in settings.choices():
            if choice.url not in _ABOUT:
                service = replace(choice, url=base_url(choice.url))
                return [*found, service][0], service
            found.append(choice)
    return [*found, Choice(RECORDED)][0], Choice("")


async def _adopt(choice: Choice) -> View:
    name = "as gravações"
    if choice.url != RECORDED:
        service = await asyncio.to_thread(ready_service, choice)
        await live(service).post_async(GREETING)
        name = f"`{service.model}`, ao vivo"
    tone, lasting = _keep(choice)
    now = "O `llm` que veio de `conectar` já segue esta escolha: é só continuar a aula."
    return note(tone, f"✓ Agora você usa {name}", now, lasting)


def _keep(choice: Choice) -> tuple[Tone, str]:
    """A key is kept in one place, so that erasing it there erases it for every lesson."""
    if settings.on_colab():
        settings.choose_for_this_process(choice)
        return "good", f"No Colab, a escolha vale só neste notebook. {_secrets_advice(choice)}"
    try:
        settings.save_choice(choice)
    except OSError:
        settings.choose_for_this_process(choice)
        left = settings.choice_file()
        return "warning", (
            f"A escolha vale só neste notebook, porque não consegui gravar em `{left.parent}`. "
            "Aponte `GRADER_PASTA` para outra pasta."
            + (f" Se havia uma chave em `{left}`, ela continua lá." if left.is_file() else "")
        )
    overruled = settings.choice_in_environment()
    settings.choose_for_this_process(choice if overruled else None)
    if overruled:
        text = (
            "Nas outras aulas continuam valendo as variáveis de ambiente `GRADER_URL`, "
            "`GRADER_MODELO` e `GRADER_CHAVE`, que este formulário não apaga."
        )
    else:
        text = "A escolha vale para todas as aulas, inclusive as que estão abertas."
    if choice.key:
        return "good", (
            f"{text} A chave ficou em `{settings.choice_file()}`; em um computador compartilhado, "
            "escolha as gravações ao sair, e ela será apagada."
        )
    return "good", f"{text} Nenhuma chave ficou salva."


def _secrets_advice(choice: Choice) -> str:
    if choice.url == RECORDED:
        return "Nos outros, valem os seus segredos, que só se apagam no ícone de chave, à esquerda."
    secrets = [f"`GRADER_URL` = `{choice.url}`"]
    secrets += [f"`GRADER_MODELO` = `{choice.model}`"] if choice.model else []
    secrets += ["`GRADER_CHAVE` = a sua chave"] if choice.key else []
    return (
        "Para valer em todas as aulas, crie estes segredos (no ícone de chave, à esquerda): "
        f"{'; '.join(secrets)}."
    )
