import pytest


@pytest.fixture(autouse=True)
def on_its_own(nothing_chosen, no_recordings):
    """These tests choose their own model and make their own recordings."""
