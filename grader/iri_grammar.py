"""Saves a second on `import jsonschema`, and so on nbformat, MCP and the review of a schema.

JupyterLab installs rfc3987-syntax, which builds dozens of parsers on import. jsonschema imports it
whenever it is there, for the `iri` formats, which nothing in the course checks.
"""

import sys
from importlib.util import find_spec, module_from_spec
from typing import Any

_NAME = "rfc3987_syntax"


def defer_iri_grammar() -> None:
    """The parsers are then built on first use. Call it before jsonschema is imported."""
    if _NAME in sys.modules or not (spec := find_spec(_NAME)) or not (loader := spec.loader):
        return
    module = module_from_spec(spec)

    def load(name: str) -> Any:
        if name.startswith("__") and name != "__all__":  # Asked by whatever lists all modules.
            raise AttributeError(name)
        if vars(module).pop("__getattr__", None):
            del module.is_valid_syntax
            loader.exec_module(module)
        return getattr(module, name)

    def is_valid_syntax(term: str, value: str) -> Any:
        return load("is_valid_syntax")(term, value)

    vars(module).update(__getattr__=load, is_valid_syntax=is_valid_syntax)
    sys.modules[_NAME] = module
