"""Finding the notebooks that come with the package."""

from pathlib import Path
from typing import Literal

Edition = Literal["lessons", "solutions"]


def folder(edition: Edition) -> Path:
    """Inside the package when installed from a wheel, beside it in a checkout."""
    here = Path(__file__).parent
    return here / edition if (here / edition).is_dir() else here.parents[1] / edition


def notebook_path(edition: Edition, number: str) -> Path:
    return next(folder(edition).glob(f"{number}_*.ipynb"))
