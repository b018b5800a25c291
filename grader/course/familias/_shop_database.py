"""Lesson 13's database as an argument: a new file for each call, and what the call changed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryDirectory

from grader.checking import alias
from grader.course.familias._stubs import Stub
from grader.prontas.loja import criar_banco, executar_sql

Product = tuple[str, float, int]
Order = tuple[int, str, str, float, str]


def changed(table: str, row: Sequence[object]) -> str:
    return f"{table} passa a ter {tuple(row)}"


@dataclass
class ShopDatabase(Stub):
    products: Sequence[Product]
    orders: Sequence[Order]

    @contextmanager
    def open(self, name: str, log: list[str]) -> Iterator[object]:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = criar_banco(folder, self.products, self.orders)
            alias(path, "loja.db")
            yield path
            for table, before in (("pedidos", self.orders), ("produtos", self.products)):
                after = executar_sql(path, f"SELECT * FROM {table}")
                log += [changed(table, row) for row in after if row not in before]
                if len(after) != len(before):
                    log.append(f"{table} passa de {len(before)} linhas para {len(after)}")

    def told(self, name: str) -> str:
        return f"os pedidos `{list(self.orders)}`; os produtos `{list(self.products)}`"
