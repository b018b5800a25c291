"""Small operations on text that every layer needs."""

import traceback
import unicodedata


def clip(text: str, limit: int = 300) -> str:
    text = text if len(text) <= limit else text[:limit] + "…"
    # A lone surrogate could not be sent to the notebook or written to a report.
    return text.encode("utf-8", "replace").decode("utf-8")


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def summary_of(error: BaseException, limit: int = 300) -> str:
    """An exception's class and message on one line, safe to put between backticks."""
    # The indented lines of a SyntaxError come before its message, and notes come after.
    line = next(text for text in traceback.format_exception_only(error) if text[0] != " ")
    return clip(" ".join(line.replace("`", "'").split()), limit)
