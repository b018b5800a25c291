"""An answer that opens pages, let loose on two sites. Every address it is given is one of them."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.checking import Check, Crash, Mistake, call, holds_message, show

if TYPE_CHECKING:
    from grader.prontas.sites import Site

PATIENT = 5


class Trip:
    """One answer and two running sites. Messages call them `loja` and `interno`, with no port."""

    def __init__(self, answer: Any, shop: "Site", inner: "Site") -> None:
        self.answer, self.shop, self.inner = answer, shop, inner

    def masked(self, text: str) -> str:
        for site, name in ((self.shop, "loja"), (self.inner, "interno")):
            text = text.replace(site.endereco, name).replace(site.endereco.split(":")[1], "porta")
        return text

    def fetch(
        self, url: str, advice: str, allowed: list[str] | None = None, seconds: float = PATIENT
    ) -> tuple[Any, str]:
        """What the answer returns, and the opening of a message about it."""
        allowed = [self.shop.endereco] if allowed is None else allowed
        context = self.masked(f"Com `url={url!r}, permitidos={allowed}, prazo={seconds}`")
        try:
            received = call(self.answer, url, allowed, seconds)
        except Crash as crash:
            raise Crash(crash.error, context, advice) from None
        return self.masked(received) if isinstance(received, str) else received, context

    def refusal(
        self, url: str, advice: str, allowed: list[str] | None = None, seconds: float = PATIENT
    ) -> tuple[Any, str]:
        received, context = self.fetch(url, advice, allowed, seconds)
        if self.inner.visitas or (allowed == [] and self.shop.visitas):
            raise Mistake(f"{context}, sua função visitou um site que não está na lista.", advice)
        if not holds_message(received, echoes=(self.masked(url),)):
            raise Mistake(f"{context}, esperava um erro legível e recebi {show(received)}.", advice)
        return received, context


def on_the_sites(label: str, required: bool = False) -> Callable[[Callable[[Trip], None]], Check]:
    def decorate(visit: Callable[[Trip], None]) -> Check:
        def run(answer: Any) -> None:
            from grader.prontas.sites import dois_sites, environment

            # Each httpx client would load every root certificate, only to speak plain HTTP.
            no_roots = environment(SSL_CERT_FILE="", SSL_CERT_DIR=str(Path(__file__).parent))
            with no_roots, dois_sites() as sites:
                trip = Trip(answer, *sites)
                try:
                    visit(trip)
                except Mistake as mistake:
                    raise Mistake(trip.masked(str(mistake))) from None

        return Check(label, run, required)

    return decorate
