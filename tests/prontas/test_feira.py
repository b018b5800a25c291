import threading
import time

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course import COURSE
from grader.prontas.feira import feira_no_ar, resumo_pronto

REFUND = {"pedido": 1001, "centavos": 5000}


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 9), max_size=9), st.lists(st.integers(0, 4), max_size=3))
def test_the_cursors_lead_through_the_whole_list(items, sizes):
    with feira_no_ar() as (feira, api):
        feira.rotas["/lista"], feira.tamanhos = items, [*sizes, 2]
        seen, cursors = [], [None]
        while len(cursors) == 1 or cursors[-1]:
            page = api.get("/lista", params={"cursor": cursors[-1]}).json()
            assert page["proxima"] not in cursors[1:]
            seen += page["itens"]
            cursors.append(page["proxima"] or "")
    assert seen == items


def outcomes(faults, requests, shortcut):
    seen = []
    with feira_no_ar(faults, atalho=shortcut) as (feira, api):
        for method, path, key in requests:
            try:
                reply = api.request(method, path, json=REFUND, headers={"Idempotency-Key": key})
                headers = [reply.headers.get(name) for name in ("Retry-After", "Content-Type")]
                seen.append((reply.status_code, reply.reason_phrase, reply.text, headers))
            except httpx.TransportError as error:
                seen.append(type(error))
            feira.dormir(1)
        return seen, feira.atendimentos, feira.estornos


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from([None, 401, 504, (429, 2), "queda", "demora"]), max_size=3),
    st.lists(
        st.tuples(
            st.sampled_from(["GET", "POST"]),
            st.sampled_from(["/estornos", "/produtos/3", "/clientes/ana/pedidos?cursor=", "/é ?"]),
            st.sampled_from(["k", "a b", "", " k", "k\n", "é".encode()]),
        ),
        max_size=4,
    ),
)
def test_the_shortcut_answers_as_the_wire_does(faults, requests):
    assert outcomes(faults, requests, True) == outcomes(faults, requests, False)


def test_a_made_up_cursor_is_refused():
    with feira_no_ar() as (_, api):
        assert api.get("/clientes/ana/pedidos?cursor=2").status_code == 400


def test_a_limit_lasts_as_long_as_it_says():
    with feira_no_ar([(429, 7)]) as (feira, api):
        assert api.get("/produtos/1").headers["Retry-After"] == "7"
        feira.dormir(6.5)
        assert api.get("/produtos/1").headers["Retry-After"] == "1"
        feira.dormir(0.5)
        assert api.get("/produtos/1").status_code == 200


@pytest.mark.parametrize(("fault", "paid"), [("demora", 1), (504, 1), ("queda", 0), (503, 0)])
def test_some_failures_come_after_paying(fault, paid):
    with feira_no_ar([fault]) as (feira, api):
        with pytest.raises(httpx.HTTPError):
            api.post("/estornos", json=REFUND).raise_for_status()
        assert len(feira.estornos) == paid


def test_a_key_pays_once_and_belongs_to_one_refund():
    with feira_no_ar() as (feira, api):
        first, again, other = (
            api.post("/estornos", json=body, headers={"Idempotency-Key": "k"})
            for body in (REFUND, REFUND, REFUND | {"centavos": 1})
        )
    assert (again.json(), other.status_code, feira.estornos) == (first.json(), 422, [REFUND])


@pytest.mark.parametrize("body", [b"", b"\xff", b"[]", b'{"pedido": 1, "centavos": -5}'])
def test_a_bad_refund_is_explained(body):
    with feira_no_ar() as (feira, api):
        reply = api.post("/estornos", content=body)
    assert reply.is_client_error and reply.json()["erro"] and feira.estornos == []


@pytest.mark.parametrize("fault", ["lenta", 999, (429,), 200])
def test_an_unknown_failure_is_named(fault):
    with pytest.raises(ValueError, match="não conhece a falha"), feira_no_ar([fault]):
        pass


def test_a_client_left_open_keeps_no_thread_alive():
    before = set(threading.enumerate())
    with httpx.Client(trust_env=False) as client:
        with feira_no_ar() as (feira, _):
            client.get(feira.url)
        deadline = time.monotonic() + 5
        while set(threading.enumerate()) - before and time.monotonic() < deadline:
            time.sleep(0.01)
        assert set(threading.enumerate()) <= before


def test_the_ready_summary_earns_no_mark():
    with feira_no_ar() as (_, api):
        assert "Chegou a Ilhéus" in resumo_pronto(api, "ana", 1002)
    assert COURSE.grade("resumir_entrega", resumo_pronto).nota == 0
