"""The statements that a name needs, as they were written, from cells and from local modules.

Nothing is rebuilt from objects. What comes from the course, or from a file of the learner's, is
carried in the same way, so that the result imports only installed libraries.
"""

import ast
import functools
import inspect
import linecache
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from types import FunctionType, ModuleType
from typing import Any

from grader.course.programs.statements import Statement, statements_of
from grader.engine.learner_code import is_learners, reachable
from grader.settings import running_shell


class NotCarried(Exception):
    """Says why, and what to do, in words that follow "Seu `responder` passou, mas ..."."""


def answer_source(answer: object, name: str, shipped: dict[str, str] | None = None) -> str:
    """Source that binds `name` as the learner's cells bound the answer.

    `shipped` maps the modules that go beside it, and so stay imported, to their names there.
    """
    namespace, cells = _home_of(answer)
    statements = _that_ran(statements_of(cells), namespace)
    bound = {each for statement in statements for each in statement.binds}
    labels = [each for each, value in namespace.items() if value is answer and each in bound]
    if not labels:
        raise NotCarried("não achei a célula que o define: escreva-o com `def`, numa célula")
    label = name if name in labels else labels[0]
    future = [each for each in statements if each.text.startswith("from __future__ ")]
    needed = _Slice(statements, namespace, label, frozenset(shipped or ())).whole()
    source = _joined([*future, *needed, *_alias(name, label)])
    for ours, theirs in (shipped or {}).items():
        source = source.replace(f"from {ours} import ", f"from {theirs} import ")
    return source


def function_source(function: Any) -> str:
    """Source that binds one of the course's functions."""
    return _joined(_from_module(sys.modules[function.__module__], function.__name__))


def _home_of(answer: object) -> tuple[dict[str, Any], list[str]]:
    """The namespace that the answer was made in, and the code that has run there."""
    functions = [
        each
        for each in reachable(answer)
        if isinstance(each, FunctionType) and is_learners(each.__code__)
    ]
    shell = running_shell()
    # A program that drives the kernel, as nbval does, may ask it to keep no history.
    typed = shell.history_manager.input_hist_raw if shell else []
    if any(typed) and any(function.__globals__ is shell.user_ns for function in functions):
        # `%%time` and `%%capture` hide their cell's code in a string.
        cells = [re.sub(r"\A\s*%%(time|capture)\b.*", "", cell) for cell in typed]
        return shell.user_ns, [shell.transform_cell(cell) for cell in cells]
    if not functions:
        return {}, []
    namespace = functions[0].__globals__
    files = dict.fromkeys(f.__code__.co_filename for f in functions if f.__globals__ is namespace)
    return namespace, ["".join(linecache.getlines(name)) for name in reversed(files)]


def _that_ran(statements: list[Statement], namespace: dict[str, Any]) -> list[Statement]:
    """A cell that failed above a `def` left the earlier function in force."""
    skipped: list[Statement] = []
    for name, value in namespace.items():
        if isinstance(value, FunctionType) and is_learners(value.__code__):
            its_cell = "".join(linecache.getlines(value.__code__.co_filename))
            latest_first = [s for s in reversed(statements) if s.is_definition and name in s.binds]
            in_force = (at for at, each in enumerate(latest_first) if each.text in its_cell)
            skipped += latest_first[: next(in_force, 0)]
    return [each for each in statements if each not in skipped]


@dataclass
class _Slice:
    """The part of `statements`, which ran in that order and left `namespace`, that `goal` needs."""

    statements: list[Statement]
    namespace: dict[str, Any]
    goal: str
    shipped: frozenset[str] = frozenset()
    kept: set[int] = field(default_factory=set)
    # Each name that is needed, with the position at which its value counts.
    needed: set[tuple[str, int]] = field(default_factory=set)

    def whole(self) -> list[Statement]:
        self._need(self.goal, len(self.statements))
        self._written()
        tried: set[int] = set()
        while (at := min(set(self._changers()) - tried - self.kept, default=None)) is not None:
            tried.add(at)
            self._keep_unless_a_demonstration(at)
        return self._written()

    def _need(self, name: str, before: int) -> None:
        if (name, before) not in self.needed:
            self.needed.add((name, before))
            for at in self._bindings(name, before):
                self._keep(at, before)

    def _keep(self, at: int, used_at: int) -> None:
        self.kept.add(at)
        for name in self.statements[at].reads_now:
            self._need(name, at)
        for name in self.statements[at].reads_later:
            self._need(name, used_at)
            self._need(name, len(self.statements))

    def _bindings(self, name: str, before: int) -> list[int]:
        """Back to the last statement that surely bound the name, and the imports of its parts."""
        found: list[int] = []
        settled = False
        for at in reversed(range(before)):
            statement = self.statements[at]
            if name not in statement.binds:
                continue
            # `import concurrent` does not undo `import concurrent.futures`.
            if not settled or all(_imports_a_module(self.statements[i]) for i in (at, found[-1])):
                found.append(at)
            settled |= not isinstance(statement.node, ast.If | ast.For | ast.While)
        return found

    def _changers(self) -> Iterator[int]:
        """Statements that alter a needed value in place. A module's state stays behind."""
        for name, before in self.needed:
            bindings = self._bindings(name, before)
            if bindings and not self.statements[bindings[0]].is_import:
                yield from (at for at in range(bindings[-1] + 1, before) if self._changes(at, name))

    def _changes(self, at: int, name: str) -> bool:
        statement = self.statements[at]
        if not statement.is_definition and name in statement.changes:
            return True
        # Through a function: as a decorator, or called in a cell that is part of the answer.
        in_the_answer = any(self.statements[each].cell == statement.cell for each in self.kept)
        called = (i for read in statement.reads_now for i in self._bindings(read, at))
        return (statement.is_definition or in_the_answer) and any(
            self.statements[i].is_definition and name in self.statements[i].changes for i in called
        )

    def _keep_unless_a_demonstration(self, at: int) -> None:
        """One that runs the answer, or needs the notebook, is no part of the program."""
        trial = replace(self, kept=set(self.kept), needed=set(self.needed))
        trial._keep(at, at)
        added = [self.statements[each] for each in trial.kept - self.kept]
        if not any(self.goal in each.reads_now - each.changes for each in added):
            with suppress(NotCarried):
                trial._written()
                self.kept, self.needed = trial.kept, trial.needed

    def _written(self) -> list[Statement]:
        end = len(self.statements)
        unbound = sorted({name for name, _ in self.needed if not self._bindings(name, end)})
        for name in unbound:
            if name in self.namespace and not name.startswith("__"):
                raise NotCarried(
                    f"usa `{name}`, que só existe no notebook: tire-o ou defina-o numa célula"
                )
        written = _alias("display", "print") if "display" in unbound else []
        for at in sorted(self.kept):
            written += self._without_local_imports(self.statements[at])
        return written

    def _without_local_imports(self, statement: Statement) -> list[Statement]:
        carried, text = [], statement.text
        for node in statement.imports:
            for single in statements_of([ast.unparse(node)]):
                if instead := self._instead_of(single):
                    carried += instead
                    spelled = ast.get_source_segment(statement.text, node) or ""
                    text = text.replace(spelled, "pass  # O import virou código deste arquivo.")
        if not carried:
            return [statement]
        return carried if statement.is_import else [*carried, *statements_of([text])]

    def _instead_of(self, single: Statement) -> list[Statement]:
        """The code that an import of the course, or of the learner's own file, would bring."""
        assert isinstance(single.node, ast.Import | ast.ImportFrom)
        (name,), imported = single.binds, single.node.names[0].name
        origin = getattr(single.node, "module", None)
        module = sys.modules.get(origin or imported)
        if not module or not _is_local(module) or origin in self.shipped:
            return []
        value = getattr(module, imported, None) if origin else module
        home = value if isinstance(value, ModuleType) and _is_local(value) else module
        is_ours = self.namespace.get("__name__", "").startswith("grader.")
        if re.match(r"grader(?!\.prontas\.)\b", home.__name__) and not is_ours:
            raise NotCarried(f"usa `{name}`, que só funciona com o curso instalado: tire esse uso")
        if home is not value:
            return [*_from_module(home, imported), *_alias(name, imported)]
        used = "\n".join(self.statements[at].text for at in self.kept)
        parts = sorted(set(re.findall(rf"\b{name}\.(\w+)", used)) & vars(home).keys())
        fields = ", ".join(f"{part}={part}" for part in parts)
        return [
            *(statement for part in parts for statement in _from_module(home, part)),
            *statements_of([f"import types\n{name} = types.SimpleNamespace({fields})"]),
        ]


def _imports_a_module(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Import) and not statement.node.names[0].asname


def _is_local(module: ModuleType) -> bool:
    path = getattr(module, "__file__", None) or ""
    is_course = module.__name__.partition(".")[0] == "grader"
    return is_course or (path.endswith(".py") and is_learners(compile("", path, "exec")))


def _from_module(module: ModuleType, name: str) -> list[Statement]:
    return _Slice(_parsed(inspect.getsource(module)), vars(module), name).whole()


@functools.lru_cache(maxsize=32)
def _parsed(source: str) -> list[Statement]:
    return statements_of([source])


def _alias(name: str, original: str) -> list[Statement]:
    return statements_of([f"{name} = {original}"]) if name != original else []


def _joined(statements: list[Statement]) -> str:
    names: dict[str, dict[str, None]] = {}
    for each in statements:
        if each.is_import:
            source, _, name = each.text.partition(" import ")
            names.setdefault(source, {})[name] = None
    lines = [f"{s} import {', '.join(n)}".removesuffix(" import ") for s, n in names.items()]
    lines.sort(key=lambda line: ("__future__" not in line, line.startswith("from"), line))
    rest = [each.text for each in dict.fromkeys(statements) if not each.is_import]
    return "\n\n\n".join(filter(None, ["\n".join(lines), *rest])) + "\n"
