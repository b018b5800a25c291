"""Small operations on text that every layer needs."""

import re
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


def unescaped(text: str) -> str:
    """`json.dumps` writes an accent as an escape, which a model reads all the same."""
    return re.sub(r"\\u([0-9a-f]{4})", lambda found: chr(int(found[1], 16)), text)


def is_error_text(value: object) -> bool:
    """Whether it opens with `Erro`, in any case and behind any signs."""
    return isinstance(value, str) and bool(re.match(r"(?i)\W*erro", value))


def summary_of(error: BaseException, limit: int = 300) -> str:
    """An exception's class and message on one line, safe to put between backticks."""
    # The indented lines of a SyntaxError come before its message, and notes come after.
    line = next(text for text in traceback.format_exception_only(error) if text[0] != " ")
    return clip(" ".join(line.replace("`", "'").split()), limit)
