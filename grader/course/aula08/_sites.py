"""An answer that opens pages, tried on two sites. Every URL that it is given leads to one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from grader.checking import Check, Mistake, alias, call, during, holds_message, show, wrong_kind

if TYPE_CHECKING:
    from grader.prontas.sites import Site

PATIENT = 5


def port_of(site: "Site") -> str:
    return site.endereco.split(":")[1]


@dataclass(frozen=True)
class Sites:
    """Cards call them `loja` and `interno`."""

    answer: Any
    shop: "Site"
    inner: "Site"

    def fetch(
        self, url: str, note: str = "", allowed: list[str] | None = None, seconds: float = PATIENT
    ) -> tuple[Any, str]:
        """What the answer returns, and the opening of a message, which ends in `note`."""
        allowed = [self.shop.endereco] if allowed is None else allowed
        context = f"Com `url={url!r}, permitidos={allowed}, prazo={seconds}`"
        context += f" ({note})" if note else ""
        with during(context):
            return call(self.answer, url, list(allowed), seconds), context

    def expect_error(self, url: str, note: str, seconds: float = PATIENT) -> tuple[Any, str]:
        received, context = self.fetch(url, f"{note}, então é caso de erro legível", None, seconds)
        if self.inner.visitas:
            raise Mistake(f"{context}, sua função visitou `interno`.")
        if not holds_message(received, echoes=(url,)):
            cause = wrong_kind(None, "") if received is None else ""
            raise Mistake(f"{context}, recebi {show(received)}.", cause)
        return received, context


def on_the_sites(
    label: str, *, required: bool = False, seconds: float = Check.seconds
) -> Callable[[Callable[[Sites], None]], Check]:
    def decorate(visit: Callable[[Sites], None]) -> Check:
        def run(answer: Any) -> None:
            from grader.prontas.sites import dois_sites, without_root_certificates

            with without_root_certificates(), dois_sites() as (shop, inner):
                for site, name in ((shop, "loja"), (inner, "interno")):
                    alias(site.endereco, name)
                    alias(port_of(site), f"porta_{name}")
                visit(Sites(answer, shop, inner))

        return Check(label, run, required, seconds)

    return decorate
