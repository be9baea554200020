"""A game is one folder: High Tile, added to a copy of Chaguan with one line, is a whole game."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.toy.installing import install_the_toy

ROOT = Path(__file__).parents[2]
SUITES = ["test_conformance.py", "coach/test_every_game.py", "envs/test_every_game.py"]


@pytest.mark.parametrize("suite", SUITES)
def test_it_passes_what_every_game_must(tmp_path, monkeypatch, suite):
    monkeypatch.setenv("PYTHONPATH", str(install_the_toy(tmp_path)))
    command = [sys.executable, "-m", "pytest", f"tests/{suite}", "-k", "high-tile"]
    command += ["-q", "-p", "no:cacheprovider", "--basetemp", str(tmp_path / "tests")]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout
    assert re.search(r"\d+ passed, \d+ deselected", run.stdout)
