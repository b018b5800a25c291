"""Mechanical changes to a solution: operators, constants, dropped branches and statements."""

import ast
import copy
from collections import Counter

SWAPS = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult, ast.Pow: ast.Mult,
    ast.FloorDiv: ast.Div, ast.Mod: ast.FloorDiv, ast.And: ast.Or, ast.Or: ast.And,
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE,
    ast.GtE: ast.Gt, ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot, ast.IsNot: ast.Is,
}  # fmt: skip


def _with(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def _replacements(node):
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in SWAPS:
            yield _with(node, op=SWAPS[type(op)]())
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                yield _with(node, ops=[*ops[:at], SWAPS[type(op)](), *ops[at + 1 :]])
        case ast.UnaryOp(op=ast.Not(), operand=inner) | ast.Await(value=inner):
            yield inner
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield ast.Constant(value + 1)
        # Text with a space is prose, whose wording no statement fixes.
        case ast.Constant(value=str(value)) if value and " " not in value:
            yield ast.Constant("XX")
        case ast.If(orelse=orelse):
            yield _with(node, test=ast.Constant(False), orelse=orelse)
        case ast.IfExp(body=body, orelse=orelse):
            yield from (body, orelse)
        case ast.comprehension(ifs=[_, *_]):
            yield _with(node, ifs=[])
        case ast.Expr(value=ast.Call() | ast.Await()) | ast.Raise() | ast.Break() | ast.Continue():
            yield ast.Pass()
        case ast.Return(value=value) if value is not None:
            yield ast.Return(ast.Constant(None))


def _first_line(node):
    return ast.unparse(node).strip().splitlines()[0][:70]


def mutants(source):
    """Yield (description, source) for each single change."""
    tree = ast.parse(source)
    prose = {id(part) for n in ast.walk(tree) if isinstance(n, ast.JoinedStr) for part in n.values}
    seen = Counter()
    for parent in list(ast.walk(tree)):
        for name, value in ast.iter_fields(parent):
            for at, node in enumerate(value if isinstance(value, list) else [value]):
                for new in [] if id(node) in prose else _replacements(node):
                    label = f"{_first_line(node)} -> {_first_line(new)}"
                    seen[label] += 1
                    changed = (
                        [*value[:at], new, *value[at + 1 :]] if isinstance(value, list) else new
                    )
                    setattr(parent, name, changed)
                    mutant = ast.unparse(ast.fix_missing_locations(tree))
                    setattr(parent, name, value)
                    yield label + (f" #{seen[label]}" if seen[label] > 1 else ""), mutant


def idle_answers(name, source):
    """Yield (description, source) with the function's whole work replaced by one statement."""
    tree = ast.parse(source)
    for function in tree.body:
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef) and function.name == name:
            docstring = function.body[:1] if ast.get_docstring(function) else []
            values = ["None", "'Erro: não deu certo.'", "''", "0", "[]", "{}", "True", "False"]
            values += [parameter.arg for parameter in function.args.args[:1]]
            for statement in [
                *(f"return {v}" for v in values),
                "raise ValueError('Não deu certo')",
            ]:
                function.body = docstring + ast.parse(statement).body
                yield statement, ast.unparse(tree)
