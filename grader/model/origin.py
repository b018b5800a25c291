"""Who produced a reply, as written in its `response_metadata["model_name"]`."""

from datetime import date
from typing import Literal, NamedTuple

Kind = Literal["recorded", "script", "notice", "live", "unknown"]

SCRIPT = "roteiro"
NOTICE = "aviso do curso"
_REUSED = " (resposta reaproveitada da execução interrompida)"
_RECORDED_ON = " (gravação de "


class Origin(NamedTuple):
    kind: Kind
    label: str


def recorded_label(model: str, day: date, same_descriptions: bool) -> str:
    caveat = "" if same_descriptions else "; descrições diferentes das gravadas"
    return f"{model}{_RECORDED_ON}{day:%d/%m/%Y}{caveat})"


def reused_label(model: str) -> str:
    return f"{model}{_REUSED}"


def origin(model_name: str | None) -> Origin:
    """A message that no model produced has no name: its kind is "unknown", its label empty."""
    if not model_name:
        return Origin("unknown", "")
    if model_name == SCRIPT:
        return Origin("script", SCRIPT)
    if model_name == NOTICE:
        return Origin("notice", NOTICE)
    if _RECORDED_ON in model_name:
        return Origin("recorded", model_name)
    if model_name.endswith(_REUSED):
        return Origin("live", model_name)
    return Origin("live", f"{model_name} (ao vivo)")
