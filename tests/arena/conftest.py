import sys

import pytest


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Make a current folder for a user's bots, and forget its modules afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    # Python would not notice a second edit to a file within the same second.
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield tmp_path
    for name, module in list(sys.modules.items()):
        if name.startswith("my") and str(tmp_path) in repr(module):
            del sys.modules[name]
