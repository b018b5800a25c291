"""What can be known, without running a cell, of the state that it touches."""

import ast
import functools
import re
from dataclasses import dataclass
from types import CodeType

from grader.classroom.inside import shell
from grader.engine.learner_code import nested

# With these a cell can find a variable, or a file, without being given its name.
_SEARCHING = re.compile(
    r"__(builtins|dict|globals|import|main)__|_getframe|builtins|dir|eval|exec|gc|(f_)?globals"
    r"|get_ipython|importlib|inspect|IPython|(f_)?locals|modules|vars|In|Out|_i*\d+|_[iod]h|_i+"
    r"|[ir]?glob|f?walk|(iter|list|scan)dir|copytree|make_archive|popen|subprocess|system"
    r"|create_subprocess_\w+"
)
_ONLY_INSTALLS = re.compile(rf"\s*(#|$|%%capture|%matplotlib|[!%]?\s*{shell.INSTALLER} +[-\w])")
_HARMLESS_CALLS = frozenset({"verificar", "dica", "solucao", "quiz", "print", "Field"})
_DEFERRING = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.GeneratorExp)


@dataclass(frozen=True)
class Cell:
    """The sets of names may hold too much, never too little."""

    imports: tuple[CodeType, ...] = ()
    # The names that it imports, and then leaves alone.
    only_imported: frozenset[str] = frozenset()
    mentions: frozenset[str] = frozenset()
    binds: frozenset[str] = frozenset()
    # Its globals, attributes and imported names alike.
    spelled: frozenset[str] = frozenset()
    # What it imports from the package's modules, whose functions may keep something between calls.
    ready_made: frozenset[str] = frozenset()
    searches: bool = False
    # It only defines, imports, prints and asks the grader, so all that it leaves is its names.
    contained: bool = True
    # It holds a function, which may read a name long after the cell has run.
    defers: bool = False


@functools.cache
def analysed(source: str) -> Cell:
    if all(map(_ONLY_INSTALLS.match, source.splitlines())):
        return Cell()
    try:
        tree = ast.parse(shell.install().transform_cell(source))
    except Exception:  # Then none of it runs.
        return Cell()
    try:
        whole = _compiled(tree.body)
    except Exception:  # IPython runs it as far as the statement that does not compile.
        return Cell(searches=True, contained=False)
    # The compiled code has globals and attributes, and the tree has globals and locals.
    spelled = frozenset(name for code in nested(whole) for name in code.co_names)
    effects = _Effects()
    effects.visit(tree)
    imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    imported = frozenset(each.name for node in imports for each in node.names if not each.asname)
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} | effects.quoted
    return Cell(
        tuple(_compiled([node]) for node in imports),
        imported - used,
        (spelled & effects.names) | effects.quoted,
        frozenset(effects.binds),
        spelled,
        frozenset(effects.ready_made),
        effects.searches or any(map(_SEARCHING.fullmatch, spelled)),
        all(map(_is_contained, tree.body)),
        any(isinstance(node, _DEFERRING) for node in ast.walk(tree)),
    )


def _is_contained(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef(decorator_list=given) | ast.AsyncFunctionDef(decorator_list=given):
            makers = [each.func if isinstance(each, ast.Call) else each for each in given]
            only_tool = all(ast.unparse(each) == "tool" for each in makers)
            return only_tool and _is_contained(node.args)
        case ast.Call(func) if ast.unparse(func) not in _HARMLESS_CALLS:
            return False
        case ast.Attribute(ctx=ctx) | ast.Subscript(ctx=ctx) if not isinstance(ctx, ast.Load):
            return False
        case ast.AugAssign() | ast.Await() | ast.With() | ast.For() | ast.Starred():
            return False
    return all(map(_is_contained, ast.iter_child_nodes(node)))


def _compiled(body: list[ast.stmt]) -> CodeType:
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code: CodeType = compile(ast.Module(body, []), "<célula>", "exec", flags, dont_inherit=True)
    return code


class _Effects:
    def __init__(self) -> None:
        self.names: set[str] = set()
        self.quoted: set[str] = set()
        self.binds: set[str] = set()
        self.ready_made: set[str] = set()
        self.searches = False

    def visit(self, tree: ast.Module) -> None:
        for statement in tree.body:
            is_scope = isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
            for node in ast.walk(statement):
                self._note(node, is_global=node is statement or not is_scope)
        self.names |= self.binds

    def _note(self, node: ast.AST, is_global: bool) -> None:
        if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
            # It may be in quotes, or left unevaluated until a library asks for it.
            self.quoted.update(re.findall(r"\w+", ast.unparse(annotation)))
        match node:
            case ast.Name(name, ast.Load() | ast.Del()):
                self.names.add(name)
                self.searches |= not name.strip("_")  # The value of an earlier cell.
            case ast.Constant(str(text)) if text[:1].isupper() and text.isidentifier():
                self.quoted.add(text)  # Perhaps a class, as in `Lista = list["Item"]`.
            case ast.Call(ast.Name("getattr"), [_, attribute, *_]):
                self.searches |= not isinstance(attribute, ast.Constant) or bool(
                    _SEARCHING.fullmatch(str(attribute.value))
                )
            case ast.ImportFrom(str(module), names) if module.startswith("grader."):
                self.ready_made.update(alias.name for alias in names)
            case ast.alias(name, asname):
                self.searches |= name == "*"
                self.names.add(asname or name.partition(".")[0])
            case ast.Global(names):
                self.binds.update(names)
            case _ if is_global:
                bound = (getattr(node, field, None) for field in ("id", "name", "rest"))
                self.binds.update(name for name in bound if isinstance(name, str))
