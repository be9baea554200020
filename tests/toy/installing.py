"""Adds the toy game to a copy of the package, just as docs/adding-a-game.md says to."""

import shutil
from pathlib import Path

import chaguan


def install_the_toy(folder):
    """Return the folder to put on PYTHONPATH."""
    games = shutil.copytree(Path(chaguan.__file__).parent, folder / "chaguan") / "games"
    shutil.copytree(Path(__file__).with_name("high_tile"), games / "high_tile")
    registry = games / "__init__.py"
    text = registry.read_text(encoding="utf-8")
    registry.write_text(text.replace("GAMES = (\n", 'GAMES = (\n    "high-tile",\n'), "utf-8")
    return folder
