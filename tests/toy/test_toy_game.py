"""A game is one folder: High Tile, added to a copy of Chaguan with one line, is a whole game."""

import re
import subprocess
import sys
from pathlib import Path

from tests.toy.installing import install_the_toy

ROOT = Path(__file__).parents[2]


def test_it_passes_the_check_that_the_docs_give(tmp_path, monkeypatch):
    page = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
    suites = re.search("run.py test (.*) -k my-game", page)[1].split()
    assert "tests/test_conformance.py" in suites
    monkeypatch.setenv("PYTHONPATH", str(install_the_toy(tmp_path)))
    command = [sys.executable, "-m", "pytest", *suites, "-k", "high-tile"]
    command += ["-q", "-p", "no:cacheprovider", "--basetemp", str(tmp_path / "tests")]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout
    assert re.search(r"\d+ passed, \d+ deselected", run.stdout)
