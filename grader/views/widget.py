"""A box of widgets that is still readable where widgets do not render."""

from collections.abc import Sequence
from typing import Any

import ipywidgets

from grader.views.html import View

WIDGET_MIME = "application/vnd.jupyter.widget-view+json"


class WidgetView(ipywidgets.VBox):  # type: ignore[misc]
    """The front end shows the widgets if it can, and `fallback` if it cannot."""

    # ipywidgets 7 would display itself through this hook, without the fallback.
    _ipython_display_ = None

    def __init__(self, children: Sequence[Any], fallback: View) -> None:
        super().__init__(children, layout={"max_width": "52em"})
        self._fallback = fallback

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return {
            WIDGET_MIME: {"version_major": 2, "version_minor": 0, "model_id": self.model_id},
            "text/html": str(self._fallback.html),
            "text/plain": self._fallback.text,
        }

    def __repr__(self) -> str:
        return self._fallback.text
