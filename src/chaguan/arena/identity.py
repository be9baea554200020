"""What must be the same for a saved run to be this one."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chaguan
from chaguan.arena.contest import Contest
from chaguan.arena.entrants import Entrant, Given, Imported
from chaguan.bots import Bot
from chaguan.games import folder_of


def identify(contest: Contest) -> dict[str, Any]:
    """As JSON values. Each key has its words under `arena.differs`."""
    return {
        "game": contest.game.name,
        "options": dict(contest.game.options),
        "seed": f"{contest.seed:x}",
        "bots": [contest.names[place] for place in contest.lineup],
        "code": [digest(_makings(entrant)) for entrant in contest.entrants],
        "chaguan": digest(list(_own_files(contest.game.name))),
    }


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode(errors="replace")).hexdigest()[:16]


def _own_files(game: str) -> Iterator[bytes]:
    """The rules, bots and weights that play this game. A version would miss an edit to them."""
    package = Path(chaguan.__file__).parent
    files = [file for layer in ("core", "bots", "arena") for file in package.glob(f"{layer}/*.py")]
    for part in ("rules", "rule_sets", "bots"):
        files += (folder_of(game) / part).rglob("*")
    for file in sorted(files):
        if file.is_file() and "__pycache__" not in file.parts:
            yield hashlib.sha256(file.read_bytes()).digest()


def _makings(entrant: Entrant) -> object:
    """What a bot's name leaves unsaid. A callable cannot be read, and is known by its play."""
    if isinstance(entrant, Imported):
        return entrant.sources.digest
    if isinstance(entrant, Given) and isinstance(entrant.player, Bot):
        return entrant.player.seed
    return None
