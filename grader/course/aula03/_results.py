"""What a tool gave back, as text to search in."""

import json
from contextlib import suppress

from grader.checking import plain


def as_text(value: object) -> str:
    """JSON's escaped accents are read back."""
    if isinstance(value, str):
        with suppress(ValueError):
            value = json.loads(value)
    return str(plain(value))
