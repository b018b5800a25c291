import hashlib
from typing import Any

from grader.checking import Exercise, criterion, is_function, on_one_run
from grader.course.aula20._database import SYMPTOMS, ScratchDatabase
from grader.course.aula20._refusals import ValueOrRefusal, attempt, is_sync

_DORA, _EDU, _DORA_AGAIN = "kQ7-vermelho_2", "Zp4_azul-9", "mW1-verde_5"
_WHY_REFUSED = (
    "Confira as duas pontas: o banco guarda o `.hexdigest()` do `sha256` do token, e a sessão "
    "vale enquanto o `agora` que você recebeu é menor que `expira`."
)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


_ROWS = f"""
INSERT INTO usuarios (nome, papel) VALUES ('dora', 'cliente'), ('edu', 'atendente');
INSERT INTO sessoes VALUES ('{_digest(_DORA)}', 'dora', 5000), ('{_digest(_EDU)}', 'edu', 9000),
    ('{_digest(_DORA_AGAIN)}', 'dora', 7000);
"""


class _Gate:
    def __init__(self, answer: Any) -> None:
        self._answer, self._database = answer, ScratchDatabase(_ROWS)

    def show(self, context: str, token: str, now: float) -> ValueOrRefusal:
        return attempt(context, self._answer, self._database.path, token, now)


@criterion("Reconhece o dono de uma sessão válida")
def _knows_the_owner(gate: _Gate) -> None:
    for token, now, end, name, role in [
        (_DORA, 100, 5000, "dora", "cliente"),
        (_EDU, 8999.5, 9000, "edu", "atendente"),
        (_DORA_AGAIN, 6000, 7000, "dora", "cliente"),
    ]:
        context = f"Com um token de `{name}`, `expira = {end}` e `agora = {now}`"
        outcome = gate.show(context, token, now)
        outcome.expect_value({"nome": name, "papel": role}, context, _WHY_REFUSED)


@criterion("Recusa a sessão vencida", passive=True)
def _refuses_the_expired(gate: _Gate) -> None:
    for now in (6000, 5000):
        context = f"Com um token de `dora`, `expira = 5000` e `agora = {now}`"
        gate.show(context, _DORA, now).expect_refusal(401, context)


@criterion("Recusa qualquer outro texto", passive=True)
def _refuses_the_rest(gate: _Gate) -> None:
    others = {
        "Com um token inventado": "não-sou-ninguém",
        "Com um resumo copiado do banco": _digest(_DORA),
        "Com o token vazio": "",
        "Com um token válido, passado para maiúsculas": _DORA.upper(),
        "Com um token válido, entre dois espaços": f" {_DORA} ",
        "Com um apóstrofo no token": "d'água",
    }
    for context, token in others.items():
        gate.show(context, token, 100).expect_refusal(401, context)


EXERCISE = Exercise(
    id="identificar_usuario",
    title="Descobrir de quem é o token",
    starter="""
import hashlib
import sqlite3
from contextlib import closing

from fastapi import HTTPException


def identificar_usuario(banco, token, agora):
    resumo = ...
    sql = "SELECT nome, papel, expira FROM sessoes JOIN usuarios USING (nome) WHERE resumo = ?"
    with closing(sqlite3.connect(banco)) as conexao:
        sessao = conexao.execute(sql, [resumo]).fetchone()  # uma tupla, ou None
    if ...:
        raise HTTPException(401, "Faça login de novo.")
    return {"nome": sessao[0], "papel": sessao[1]}
""",
    checks=[
        is_function("banco", "token", "agora"),
        is_sync,
        *on_one_run(_Gate, _knows_the_owner, _refuses_the_expired, _refuses_the_rest),
    ],
    symptoms={
        **SYMPTOMS,
        r"type 'ellipsis' is not supported": "Ainda há um `...` no lugar do resumo.",
        r"Strings must be encoded": "O `sha256` trabalha com bytes: `token.encode()`.",
        r"type '_hashlib.HASH' is not supported": "O texto do resumo sai de `.hexdigest()`.",
        r"'NoneType' object is not subscriptable": "Quando o banco não acha a sessão, `fetchone` "
        "devolve `None`. Esse caso precisa ser recusado antes de se olhar dentro dela.",
    },
    hints=[
        "A conta do resumo está na última linha da célula do login.",
        "São dois motivos para recusar, ligados por `or`: `sessao` é `None`, ou `agora` já "
        "alcançou `sessao[2]`. A ordem importa.",
    ],
    why="O que se procura no banco é o resumo do que chegou. Quem copia um resumo de lá acaba "
    "procurando o resumo do resumo, que não existe. E a recusa é uma só, para não contar a um "
    "estranho se aquele token já valeu um dia.",
)
