"""Search that finds "memória" from "memoria", as people type on a phone. See static/search.js."""

import re

from sphinx.search.pt import SearchPortuguese

from grader.text import without_accents


class Unaccented(SearchPortuguese):
    def stem(self, word: str) -> str:
        # The stemmer knows this plural only by its tilde.
        return super().stem(re.sub("oes$", "ao", without_accents(word.lower())))
