import subprocess
import sys

PROGRAM = """
import sys
from grader.notebooks.preparo import conferir
conferir("0.1")
import jsonschema
assert "lark" not in sys.modules
conforms = jsonschema.FormatChecker().conforms
conforms("https://exemplo.example/maçã", "iri")
assert "lark" in sys.modules
from rfc3987_syntax import is_valid_syntax, is_valid_syntax_iri
assert is_valid_syntax("iri", "https://exemplo.example/maçã") and not is_valid_syntax_iri("a b")
"""


def test_after_the_setup_cell_the_grammar_is_built_only_when_it_is_used():
    subprocess.run([sys.executable, "-c", PROGRAM], check=True)
