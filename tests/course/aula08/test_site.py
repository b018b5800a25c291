import os
from pathlib import Path

import pytest

from grader.course import COURSE
from grader.notebooks.answers import published
from grader.prontas.sites import Site, dois_sites
from tests.answers import editor, graded


def test_a_proxy_in_the_environment_is_bypassed_and_left_as_it_was(monkeypatch):
    with Site({}) as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url)
        before = dict(os.environ)
        assert COURSE.grade("fetch_url", published("08", "fetch_url")).status == "correto"
        assert proxy.visitas == [] and dict(os.environ) == before


def test_the_sites_close_with_the_block():
    with dois_sites() as sites:
        assert all(site.server_address[0] == "127.0.0.1" for site in sites)
    assert [site.fileno() for site in sites] == [-1, -1]


def test_link_cases_are_skipped_where_links_cannot_be_made(monkeypatch):
    def refuse(*_):
        raise OSError("A required privilege is not held by the client")

    monkeypatch.setattr(Path, "symlink_to", refuse)
    folder = Path.cwd()
    result = COURSE.grade("ler_arquivo_seguro", published("08", "ler_arquivo_seguro"))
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
