import os
import socket
from contextlib import ExitStack
from itertools import product
from pathlib import Path

import pytest

from grader.prontas.feira import feira_no_ar
from grader.prontas.sites import Site, dois_sites
from tests.answers import editor, graded
from tests.answers.aula08 import fetch_url


def test_a_proxy_in_the_environment_is_bypassed_and_left_as_it_was(monkeypatch):
    with Site({}) as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url)
        before = dict(os.environ)
        assert graded("fetch_url", editor("fetch_url")()).status == "correto"
        assert proxy.visitas == [] and dict(os.environ) == before


@pytest.mark.parametrize(
    "mistake", ["no list", "prefix", "suffix", "subdomains", "list as text", "follows"]
)
def test_a_wrong_answer_is_only_ever_led_to_the_two_sites(monkeypatch, mistake):
    ours, asked, look_up, activate = set(), set(), socket.getaddrinfo, Site.server_activate

    def noted(host, port, *rest, **options):
        asked.add((host, port))
        assert (host, port) in ours
        return look_up(host, port, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", noted)
    monkeypatch.setattr(
        Site, "server_activate", lambda s: (ours.add(s.server_address), activate(s))
    )
    assert not graded("fetch_url", fetch_url.wrong[mistake][0])
    assert asked and asked <= ours


def test_the_sites_close_with_the_block():
    with dois_sites() as sites:
        assert all(site.server_address[0] == "127.0.0.1" for site in sites)
    assert [site.fileno() for site in sites] == [-1, -1]


def test_link_cases_are_skipped_where_links_cannot_be_made(monkeypatch):
    def refuse(*_):
        raise OSError("A required privilege is not held by the client")

    monkeypatch.setattr(Path, "symlink_to", refuse)
    folder = Path.cwd()
    result = graded("ler_arquivo_seguro", editor("ler_arquivo_seguro")())
    assert result.status == "correto" and "sem teste" in result.mensagens[0]
    assert Path.cwd() == folder


@pytest.mark.parametrize(
    ("reading", "advised"),
    [
        ("destino.read_text()", True),
        ("open(destino).read()", True),
        ('destino.read_text("UTF8")', False),
        ('open(destino, encoding="utf-8-sig").read()', False),
        ('open(destino, "rb").read().decode()', False),
    ],
)
def test_reading_in_the_computers_own_encoding_gets_advice(reading, advised):
    source = editor("ler_arquivo_seguro")('destino.read_text(encoding="utf-8")', reading)
    said = " ".join(graded("ler_arquivo_seguro", source).mensagens)
    assert ('encoding="utf-8"' in said) == advised


@pytest.mark.parametrize("before", [None, "escola.example"])
@pytest.mark.parametrize(("first", "second"), [*product([dois_sites, feira_no_ar], repeat=2)])
def test_overlapping_uses_leave_the_environment_as_it_was(monkeypatch, before, first, second):
    monkeypatch.setenv("no_proxy", before or "")
    if before is None:
        monkeypatch.delenv("no_proxy")
    with ExitStack() as earlier:
        earlier.enter_context(first())
        with second():
            needed = os.environ["no_proxy"]
            earlier.close()
            assert os.environ.get("no_proxy") == needed
    assert os.environ.get("no_proxy") == before
