import ast
from collections import Counter

from tests.environments import ROOT


def test_no_two_public_classes_share_a_name():
    nodes = (n for path in ROOT.glob("grader/**/*.py") for n in ast.parse(path.read_bytes()).body)
    names = Counter(n.name for n in nodes if isinstance(n, ast.ClassDef) and n.name[0] != "_")
    assert [name for name, count in names.items() if count > 1] == []
