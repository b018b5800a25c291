"""The published answers on generated input, and what the lesson says about its documents."""

import re
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from grader.course.aula14._index import indexed
from grader.notebooks.answers import published
from grader.prontas.documentos import PERGUNTAS, criar_documentos
from grader.prontas.pdf import escrever_pdf

seeded = settings(derandomize=True, deadline=None, max_examples=60)
ROWS = [("a", "frete grátis"), ("b", "near not and"), ("c", "frete caro"), ("d", "pix")]
SYNTAX = [*"\"'-*^:+(){},?\0\\ ", " AND ", " OR ", " NOT ", " NEAR(", " frete ", " pix ", " fre"]


@pytest.fixture(scope="module")
def search():
    with indexed(ROWS) as index:
        answer = published("14", "buscar_trechos")
        yield lambda question: answer(index, question, 9)


@seeded
@given(st.lists(st.sampled_from(SYNTAX)).map("".join))
def test_a_question_is_only_its_words(search, question):
    words = set(re.findall("[a-z]+", question.lower()))
    assert sorted(search(question)) == [row for row in ROWS if words & set(row[1].split())]


@seeded
@given(st.text(string.printable + "çÃ²\0ﬁ😀\u0303"))
def test_no_text_breaks_the_search(search, noise):
    assert ROWS[3] in search(f"{noise} pix {noise}")


WORDS = st.lists(st.sampled_from(["7", "17", "dias", "19", "19,90", "não"]), max_size=6)


@seeded
@given(WORDS, WORDS, st.integers(0, 3), st.booleans())
def test_a_quote_holds_only_if_it_is_a_run_of_the_sources_words(text, other, start, copied):
    quote = text[start:] if copied else other
    runs = [text[at : at + len(quote)] for at in range(len(text))]
    passages = [("certa", ",\n".join(text).upper()), ("outra", " ".join(quote))]
    holds = published("14", "citacao_confere")(passages, "certa", " ".join(quote))
    assert holds == (len(quote) >= 3 and quote in runs)


@seeded
@given(st.lists(st.text("filãç(\\)%", max_size=12), min_size=1, max_size=3))
def test_a_written_pdf_is_well_formed_and_reads_back(tmp_path_factory, pages):
    escrever_pdf(path := tmp_path_factory.getbasetemp() / "x.pdf", pages)
    read = [page.extract_text().strip() for page in PdfReader(path, strict=True).pages]
    assert read == [page.replace("fi", "ﬁ").replace("fl", "ﬂ") for page in pages]


def test_the_answer_key_names_only_sources_that_exist():
    folder = criar_documentos()
    sources = {source for source, _ in published("14", "trechos_do_pdf")(folder / "filtro.pdf")}
    for path in folder.glob("*.md"):
        titles = re.findall("#+ (.+)", path.read_text(encoding="utf-8"))
        sources |= {f"{path.name}, {title}" for title in titles}
    assert {source for _, right in PERGUNTAS for source in right} <= sources
