"""Makes pytest's own process quicker. Loaded before the installed plugins and their imports."""

import gc

from grader.iri_grammar import defer_iri_grammar

defer_iri_grammar()


def pytest_collection_finish():
    gc.freeze()
