import pytest


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    """The commands follow the machine's locale, and most tests read their English."""
    monkeypatch.setenv("LANGUAGE", "en")
