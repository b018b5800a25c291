"""Hooks around each statement of a cell, for IPython to compile in, under a cell magic too.

They tell the teacher's process which statement is running, and let a cell go on after an error:
the student may have had the key, the package, the network or the keyboard that this machine lacks.
"""

import ast
import builtins
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

_HOOKS = "__grader_hooks__"


@dataclass(frozen=True)
class CellStep:
    # The same in every run of the notebook.
    step: str
    node: ast.stmt | None = None

    def binds(self, name: str) -> bool:
        targets = getattr(self.node, "targets", getattr(self.node, "names", [self.node]))
        fields = ("id", "name", "asname")
        return any(getattr(target, field, None) == name for target in targets for field in fields)


class Hooks(ast.NodeTransformer):
    """`begin` may raise, to keep a statement from running. `forgive` says whether to go on."""

    def __init__(
        self, begin: Callable[[CellStep], None], forgive: Callable[[BaseException], bool]
    ) -> None:
        self.current = CellStep("")
        self._begin = begin
        self._forgive = forgive
        self._statements: list[CellStep] = []
        setattr(builtins, _HOOKS, self)

    def begin(self, number: int) -> None:
        self.current = self._statements[number]
        self._begin(self.current)

    def forgive(self) -> bool:
        error = sys.exception()
        return error is not None and self._forgive(error)

    def visit_Module(self, tree: ast.Module) -> ast.Module:
        if tree.body:
            *rest, last = tree.body
            if isinstance(last, ast.Expr):  # Its value is the cell's, so it has to stay as it is.
                tree.body = [*self._guarded(rest), self._announcement(last), last]
            else:
                tree.body = list(self._guarded(tree.body))
        return tree

    def _guarded(self, body: list[ast.stmt]) -> Iterator[ast.stmt]:
        for node in (part for statement in body for part in _one_import_each(statement)):
            if isinstance(node, ast.ImportFrom) and node.module == "__future__":
                yield node
                continue
            # Not in a loop, which an error may be the only way out of, nor in the student's `try`.
            if isinstance(node, ast.If | ast.With | ast.AsyncWith):
                node.body = list(self._guarded(node.body))
            if isinstance(node, ast.If):
                node.orelse = list(self._guarded(node.orelse))
            at = _position(node)
            decision = ast.If(_hook("forgive", at), [ast.Pass(**at)], [ast.Raise(**at)], **at)
            handler = ast.ExceptHandler(None, None, [decision], **at)
            yield ast.Try([self._announcement(node), node], [handler], [], [], **at)

    def _announcement(self, node: ast.stmt) -> ast.stmt:
        step = f"{self.current.step}/{node.lineno}:{node.col_offset}"
        self._statements.append(CellStep(step, node))
        at = _position(node)
        return ast.Expr(_hook("begin", at, ast.Constant(len(self._statements) - 1, **at)), **at)


def _one_import_each(node: ast.stmt) -> list[ast.stmt]:
    if isinstance(node, ast.Import):
        return [ast.Import([alias], **_position(alias)) for alias in node.names]
    return [node]


def _position(node: ast.stmt | ast.alias) -> dict[str, Any]:
    start = node.lineno, node.col_offset
    return dict(zip(ast.stmt._attributes, start * 2, strict=True))


def _hook(name: str, at: dict[str, Any], *arguments: ast.expr) -> ast.Call:
    method = ast.Attribute(ast.Name(_HOOKS, ast.Load(), **at), name, ast.Load(), **at)
    return ast.Call(method, list(arguments), [], **at)
